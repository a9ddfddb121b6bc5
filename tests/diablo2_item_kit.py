"""What the tests of Diablo II items share."""

from functools import cache

from modwright_diablo2 import Game
from modwright_diablo2.drop import Drop
from modwright_diablo2.game import SAMPLES
from modwright_loot import kill_starts


@cache
def real_game(shared, lang="en"):
    return Game.open([shared / "d2" / "1.13c"], lang=lang)


def edit_sample(folder, table, *, add=(), change=None, keep=None):
    """Write a sample table into `folder`: `change` is cells by row, `keep` a test of the rows that stay."""
    name = f"{table}.txt"
    source = folder / name if (folder / name).exists() else SAMPLES / "excel" / name
    header, *lines = (line.split("\t") for line in source.read_text("latin-1").splitlines())
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    for index, cells in (change or {}).items():
        rows[index] |= cells
    rows = [*filter(keep, rows), *add]
    header = list(dict.fromkeys([*header, *(column for row in rows for column in row)]))
    cells = [header, *([str(row.get(column, "")) for column in header] for row in rows)]
    (folder / name).write_text("".join("\t".join(line) + "\n" for line in cells), "latin-1")


def over_sample(folder, **options):
    return Game.open([SAMPLES, folder], **options)


def drop_of(game, code, quality, level=85, seed=0, **fields):
    base_start, item_start = kill_starts(seed, 0)
    usual = {"monster": 0}
    starts = {"base_start": base_start, "item_start": item_start}
    return Drop(base=game._world.bases[code], level=level, quality=quality, **usual | starts | fields)


def finish(game, code, quality, level=85, seed=0, **fields):
    return game.items._generator.finish([drop_of(game, code, quality, level, seed, **fields)])[0]


def many(game, code, quality, level=85, count=400, **fields):
    return [finish(game, code, quality, level, seed, **fields) for seed in range(count)]


def values(stats):
    """Stats by name, or by name and parameter where they have one."""
    return {(stat.stat, stat.param) if stat.param else stat.stat: stat.value for stat in stats}


def texts(game, item, wearer=None):
    return [line.text for line in game.items.tooltip(item, wearer=wearer)]


def is_about(hits, tries, chance):
    """Whether a count is within four standard deviations of its expectation."""
    return abs(hits - tries * chance) <= 4 * (tries * chance * (1 - chance)) ** 0.5
