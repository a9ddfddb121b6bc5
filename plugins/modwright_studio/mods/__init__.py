"""The Mods page: load order, diagnostics, conflicts and each field's history."""
