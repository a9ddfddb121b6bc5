"""Rules in play: one machine, with `Runtime` and `Engine` as its two faces."""
