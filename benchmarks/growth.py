"""Mod sets of awkward shapes: ten times the size should cost about ten times as much, or be refused."""

from __future__ import annotations

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from pathlib import Path

import modwright
from check import open_ended_base, varied, write_set
from harness import MODWRIGHT, Result, processes, timings

Mods = dict[str, tuple[str, str]]
"""By id: the rest of the manifest, and the content."""

IN_STEP = 15
CLASS = '[item.rag]\n[treasure_class.pile]\nentries = [{ item = "rag" }]\n'


def needs(*numbers: int) -> str:
    return "[depends]\n" + "".join(f'm{number} = "*"\n' for number in numbers if number >= 0)


def patch(kind: str, entry: str, operation: str) -> str:
    return f'[[patch]]\nkind = "{kind}"\nid = "{entry}"\n{operation}\n'


def chain_of_dependencies(size: int) -> Mods:
    return {f"m{n}": (needs(n - 1), "[item.a]") for n in range(size)}


def chain_of_extends(size: int) -> Mods:
    heirs = (f'[item.a{n + 1}]\nextends = "a{n}"\ndesc = "{n}"\n' for n in range(size - 1))
    return {"m": ("", "[item.a0]\n" + "".join(heirs))}


def chain_of_broken_heirs(size: int) -> Mods:
    heirs = {f"m{n}": (needs(n - 1), f'[item.a]\nextends = "m{n - 1}:a"\nslip = 1') for n in range(1, size)}
    return {"m0": ("", "[item.a]"), **heirs}


def all_depend_on_all(size: int) -> Mods:
    count = isqrt(size * 10)
    return {f"m{n}": (needs(*(other for other in range(count) if other != n)), "") for n in range(count)}


def all_patch_one_field(size: int) -> Mods:
    return {f"m{n}": ("", patch("treasure", "sky_eye", f'set = {{ name = "{n}" }}')) for n in range(size)}


def dangling_references(size: int) -> Mods:
    return {"m": ("", "".join(f'[item.a{n}]\nelite = "b{n}"\n' for n in range(size * 4)))}


def heirs_of_a_long_list(size: int) -> Mods:
    """The content grows with the square of the file."""
    long = "[item.rag]\n[treasure_class.pile]\nentries = [" + '{ item = "rag" },' * size + "]\n"
    return {"m": ("", long + "".join(f'[treasure_class.c{n}]\nextends = "pile"\n' for n in range(size)))}


def appends_to_one_list(size: int) -> Mods:
    return {
        "m": ("", CLASS + patch("treasure_class", "pile", 'append.entries = [{ item = "rag" }]') * size * 4)
    }


SHAPES = (
    chain_of_dependencies,
    chain_of_extends,
    chain_of_broken_heirs,
    all_depend_on_all,
    all_patch_one_field,
    dangling_references,
    heirs_of_a_long_list,
    appends_to_one_list,
)


def write(folder: Path, mods: Mods) -> Path:
    for name, (manifest, content) in mods.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "mod.toml").write_text(f'id = "{name}"\nversion = "1"\n{manifest}', "utf-8")
        (folder / name / "content.toml").write_text(content, "utf-8")
    return folder


def peak(call: Callable[[], object]) -> int:
    tracemalloc.start()
    call()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def run() -> Iterator[Result]:
    yield from many_items()
    yield from awkward_shapes()


def many_items() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        sets = (write_set(Path(scratch, str(mods)), varied, mods) for mods in (200, 2000))
        base = open_ended_base(Path(scratch, "base"))
        few, many = processes(*([*MODWRIGHT, "check", "--base", base, path] for path in sets), repeat=2)
    yield Result("check of 100,000 / 10,000 varied items: time", many.seconds / few.seconds, at_most=IN_STEP)
    yield Result(
        "check of 100,000 / 10,000 varied items: memory", many.megabytes / few.megabytes, at_most=IN_STEP
    )


def awkward_shapes() -> Iterator[Result]:
    load = partial(modwright.load, on_error="skip", plugins=modwright.Plugins())
    for shape in SHAPES:
        with tempfile.TemporaryDirectory() as scratch:
            small, large = (partial(load, write(Path(scratch, str(n)), shape(n))) for n in (200, 2000))
            few, many = timings(small, large, repeat=3)
            name = shape.__name__.replace("_", " ")
            yield Result(f"{name}, ten times the size: time", many / few, at_most=IN_STEP)
            yield Result(f"{name}, ten times the size: memory", peak(large) / peak(small), at_most=IN_STEP)
