"""What this plugin gives the author's tools: its part of `new`, and its wording in `diff`."""
