"""What a frozen program needs and no import statement shows: plugins, modules named in strings, and data."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from PyInstaller.utils.hooks import copy_metadata

from modwright._pyinstaller import packages


def hook(api: Any) -> None:
    for package, home in packages().items():
        # An editable install may keep a package in a folder of another name, where PyInstaller cannot look.
        is_findable = home.stem == package
        if is_findable:
            api.add_imports(package)
            # With the source, where schemas find what each field means.
            api.set_module_collection_mode(package, "pyz+py")
            if str(home.parent) not in api.module_graph.path:
                api.module_graph.path.append(str(home.parent))
        for file in _files(home):
            inside = Path(package, file.relative_to(home))
            if file.suffix == ".py" and is_findable:
                api.add_imports(".".join(inside.with_suffix("").parts).removesuffix(".__init__"))
            else:
                api.add_datas([(str(file), str(inside.parent))])
    api.add_datas(list(_entry_points()))
    api.add_datas(list(_catalogues(api.module_graph)))


def _files(home: Path) -> Iterator[Path]:
    """Listed from the disk: `collect_submodules` would import every module."""
    for file in home.rglob("*"):
        if file.is_file() and not {"_pyinstaller", "__pycache__"} & set(file.relative_to(home).parts):
            yield file


def _entry_points() -> Iterator[tuple[str, str]]:
    """Only these two files of each distribution: others hold paths of the developer's machine."""
    for name in {point.dist.name for point in entry_points(group="modwright") if point.dist}:
        for source, target in copy_metadata(name):
            for file in (Path(source, each) for each in ("METADATA", "PKG-INFO", "entry_points.txt")):
                if file.is_file():
                    yield str(file), target


def _catalogues(graph: Any) -> Iterator[tuple[str, str]]:
    """The `messages/` of the game's own packages, which `Messages` reads."""
    for node in graph.iter_graph():
        for home in node.packagepath or ():
            if Path(home, "messages", "en.toml").is_file():
                yield str(Path(home, "messages")), f"{node.identifier.replace('.', '/')}/messages"
