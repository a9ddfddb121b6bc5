"""Small mods for the tests of the author's commands."""

from kit import tidy

LAMP = tidy("""
    [treasure.lamp]
    name = "Lamp"
    tier = "common"
    unlock = { keystones = 10 }
    rules = [{ on = "hazard_hit", every = 2, do = [{ effect = "grant_ap", amount = 1 }] }]
""")

# The 5 on line 5, in column 20, crosses the vision line.
TOO_WIDE = tidy("""
    [treasure.big_eye]
    tier = "rare"
    unlock = { keystones = 10 }
    charges = { count = 1, per = "level" }
    target = { width = 5, height = 1 }
    rules = [{ on = "item_used", do = [{ effect = "reveal_tiles" }] }]
""")

# Gives one warning, `unused-translation`.
STALE_LOCALE = {"locale/zh-CN.toml": '[treasure.gone]\nname = "旧"\n'}
