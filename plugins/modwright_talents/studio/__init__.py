"""The Talents page: the tree, bought with play money, and the adventure that it would start."""
