"""The Loot page: exact odds, a simulator, an item's sources and the class tree."""
