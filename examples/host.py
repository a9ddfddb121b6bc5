"""A complete, tiny game on Modwright: one row of tiles, dug from left to right.

Run it as `python examples/host.py [MOD_PATH...]`.
"""

import sys

import modwright
from modwright import Command, Facts, Tile
from modwright_treasures import Kit

LOADOUT = ["base:morning_order", "base:incense_stick", "base:nest_forecast"]


class Corridor:
    """The board. The engine only ever reads it."""

    def __init__(self, row: str) -> None:
        self.row, self.width, self.height = row, len(row), 1
        self.opened: set[Tile] = set()

    def is_open(self, tile: Tile) -> bool:
        return tile in self.opened

    def is_hazard(self, tile: Tile) -> bool:
        return self.row[tile[0]] == "*"

    def reward(self, tile: Tile) -> str | None:
        return None


class Game:
    """The host: a `board`, and `apply`."""

    def __init__(self, content: modwright.Content) -> None:
        self.board, self.round, self.ap = Corridor("..*..."), 1, 0
        self.kit = Kit(content, LOADOUT, self)

    def apply(self, command: Command) -> None:
        if command.resource == "ap":
            self.ap += command.amount
            print(f"{command.source} gives {command.amount} AP")

    def facts(self) -> Facts:
        fixed = {"level": 1, "battle": 1, "hp_percent": 100, "reserve_ap": 0, "is_boss": False}
        return {**fixed, "round": self.round, "ap": self.ap}

    def emit(self, *events: str) -> None:
        for event in events:
            self.kit.emit(event, self.facts())

    def play(self) -> None:
        self.emit("adventure_start", "level_start", "battle_start", "board_installed")
        print(f"hazard tiles: {self.kit.overlay.hazard_count}")
        ahead = [(x, 0) for x in range(self.board.width)]
        while ahead:
            self.ap = 2
            self.emit("round_start")
            if not self.kit.why_not_use("base:incense_stick", self.facts()):
                self.kit.use("base:incense_stick", self.facts(), target=(2, 0))
            while self.ap and ahead:
                tile = ahead.pop(0)
                if tile in self.kit.overlay.vision and self.board.is_hazard(tile):
                    print(f"stepping round the hazard at {tile}")
                    continue
                self.board.opened.add(tile)
                self.emit("hazard_hit" if self.board.is_hazard(tile) else "safe_opened")
                self.ap -= 1
                self.emit("ap_spent")
            self.emit("round_end")
            self.round += 1
        print(f"through in {self.round - 1} rounds")


if __name__ == "__main__":
    loaded = modwright.load(sys.argv[1:], on_error="skip")
    for diagnostic in loaded.diagnostics:
        print(diagnostic, file=sys.stderr)
    Game(loaded).play()
