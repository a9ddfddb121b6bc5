"""The keys that a scenario may hold, read from its schema."""

import modwright


def scenario_keys(content):
    """By table: `ScenarioFile`, `Script`, `Step`, `Expected`, and those of the game's plugin."""
    definitions = modwright.schemas(content)["scenario"]["definitions"]
    return {name: list(table.get("properties", ())) for name, table in definitions.items()}
