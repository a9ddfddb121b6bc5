"""What this plugin gives the author's tools: its wording in `diff`."""
