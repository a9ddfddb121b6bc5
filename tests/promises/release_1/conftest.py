# The frozen plugin and mods have tests of their own, which run in a copy.
collect_ignore = ["fixtures"]
