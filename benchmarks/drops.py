"""Independent drops: listing the real table, parsing a long one, and editing a large archive."""

import os
import shutil
import struct
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import modwright
from harness import MODWRIGHT, Result, processes, timings
from modwright_drops import Editor
from modwright_drops.dnf.pvf import Archive, name_hash, seal

REAL = Path(__file__).resolve().parents[2] / "shared" / "dnf"
FILES, ARCHIVE_BYTES = 200_000, 500 * 2**20


def run() -> Iterator[Result]:
    if not REAL.is_dir():
        print("drops: skipped, needs the reference data in ../shared", file=sys.stderr)
        return
    check, listing = processes([*MODWRIGHT, "check"], [*MODWRIGHT, "drops", "list", REAL / "real"])
    yield Result(
        "drops list of the real table / check with no mods", listing.seconds / check.seconds, at_most=2
    )
    with tempfile.TemporaryDirectory() as folder:
        yield _scaling(Path(folder))
        yield from _archive_edit(Path(folder))


def _scaling(folder: Path) -> Result:
    text = (REAL / "real/etc/independent_drop.etc").read_text("ascii")
    start, stop = text.index("]") + 1, text.index("[/independent drop]")
    for times in (1, 10):
        (folder / f"{times}.etc").write_text(text[:start] + text[start:stop] * times + text[stop:], "ascii")
    plugins = modwright.Plugins(["drops"])

    def parse(times: int, repeat: int) -> None:
        for _ in range(repeat):
            Editor(folder / f"{times}.etc", plugins=plugins).records()

    # Ten short parses take as long as one long one, so noise has the same chance at both.
    ten_short, long = timings(lambda: parse(1, 10), lambda: parse(10, 1))
    return Result("parsing a drop table ten times as long", 10 * long / ten_short, at_most=12)


def _archive_edit(folder: Path) -> Iterator[Result]:
    archive = folder / "Script.pvf"
    _generate(archive)
    os.sync()
    edit = [*MODWRIGHT, "drops", "set", archive, "--index", "0", "--rate"]
    copies, edits = [], []
    for rate in range(3):
        copies += timings(lambda: shutil.copyfile(archive, folder / "copy"), repeat=1)
        (folder / "copy").unlink()
        edits += processes([*edit, f"0={rate}"], repeat=1)
        (folder / "Script.pvf.bak").unlink()
    seconds, megabytes = min(usage.seconds for usage in edits), max(usage.megabytes for usage in edits)
    yield Result("one edit in a 500 MB archive / a plain copy", seconds / min(copies), at_most=10)
    yield Result("peak memory of that edit", megabytes, "MB", at_most=300)


def _generate(target: Path) -> None:
    """The real table's archive, among enough other files."""
    real = Archive(REAL / "archives/real-table.pvf", "")
    files = {real.path(entry): real.read(real.path(entry)) for entry in range(real.count)}
    filler = os.urandom(ARCHIVE_BYTES // FILES)
    paths = [
        *files,
        *(
            b"equipment/character/common/set_%d/piece_%d.equ" % divmod(n, 9)
            for n in range(FILES - len(files))
        ),
    ]
    tree, offset = [], 0
    with target.open("wb") as stream:
        stream.seek(len(real.header) + (sum(20 + len(path) for path in paths) + 3) // 4 * 4)
        for hashed, path in sorted((name_hash(path), path) for path in paths):
            content = files.get(path, filler) or b""
            stored, checksum = seal(content, hashed)
            tree += [
                struct.pack("<2I", hashed, len(path)),
                path,
                struct.pack("<3I", len(content), checksum, offset),
            ]
            offset += stream.write(stored)
        stored, checksum = seal(b"".join(tree), FILES)
        stream.seek(0)
        stream.write(real.header[:-12] + struct.pack("<3I", len(stored), checksum, FILES) + stored)
