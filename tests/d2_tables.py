"""Edited copies of the sample Diablo II tables."""

from pathlib import Path

import modwright_diablo2

SAMPLE = Path(modwright_diablo2.__file__).parent / "samples" / "excel"


def read(name, folder=SAMPLE):
    """A table as a list of dicts."""
    header, *lines = (folder / f"{name}.txt").read_text("latin-1").splitlines()
    return [dict(zip(header.split("\t"), line.split("\t"), strict=False)) for line in lines]


def write(folder, name, rows, ending="\n"):
    """Save rows under every column that any of them has."""
    header = list(dict.fromkeys(column for row in rows for column in row))
    lines = [header, *([str(row.get(column, "")) for column in header] for row in rows)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_bytes(
        "".join("\t".join(line) + ending for line in lines).encode("latin-1")
    )
    return folder


def edit(folder, name, key, source=SAMPLE, **cells):
    """Change the row whose first cell is `key`, building on the folder's own copy if it has one."""
    rows = read(name, folder if (folder / f"{name}.txt").exists() else source)
    next(row for row in rows if next(iter(row.values())) == key).update(cells)
    return write(folder, name, rows)


def treasure_class(name, *entries, picks=1, **cells):
    row = {"Treasure Class": name, "Picks": picks, **cells}
    for number, (item, weight) in enumerate(entries, start=1):
        row |= {f"Item{number}": item, f"Prob{number}": weight}
    return row


def with_queen(folder, *classes):
    """Add classes to the sample's, and give the last of them to its boss."""
    write(folder, "TreasureClassEx", [*read("TreasureClassEx"), *classes])
    columns = {f"TreasureClass1{suffix}": classes[-1]["Treasure Class"] for suffix in ("", "(N)", "(H)")}
    return edit(folder, "MonStats", "queen", **columns)


def kill_of(game, *asked, **more):
    """The kill of a monster, a kind, a difficulty and an area, as many of them as are given."""
    return game.kill(**dict(zip(("monster", "kind", "difficulty", "area"), asked, strict=False)), **more)
