"""The most that any legal loadout can give, worked out before play and without listing the loadouts."""
