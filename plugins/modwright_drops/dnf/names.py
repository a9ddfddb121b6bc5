"""The names of items and monsters. A name that cannot be found is empty, and never an error."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from modwright import Finding, Refusal, SourceFile

from ..wording import messages
from .name_sheet import read_name_sheet
from .script import Script
from .store import Store
from .table import read_index, resolve_path

_INDEXES = {"item": ("stackable", "equipment"), "monster": ("monster",), "apc": ("aicharacter",)}


class Names:
    """Reads each index and script the first time a name needs it."""

    def __init__(self, store: Store, sheets: Iterable[Path] = ()) -> None:
        self._store = store
        self._names = {key: name for sheet in sheets for key, name in read_name_sheet(sheet).items()}
        self._indexes: dict[str, dict[int, str]] = {}
        self._texts: dict[int, dict[str, str]] = {}
        self.findings: list[Finding] = []
        """A warning, once a name was met that the chosen encoding cannot decode."""

    def get(self, kind: str, number: int) -> str:
        """The name of an `item`, a `monster` or an `apc`."""
        if (kind, number) not in self._names:
            self._names[kind, number] = self._look_up(kind, number)
        return self._names[kind, number]

    def ids(self, kind: str) -> list[int]:
        """Every id of a kind that the sheet or an index holds."""
        listed = {number for index in self._indexes_of(kind) for number in index}
        return sorted(
            listed | {number for (its_kind, number), name in self._names.items() if its_kind == kind and name}
        )

    def _indexes_of(self, kind: str) -> Iterator[dict[int, str]]:
        for name in _INDEXES.get(kind, ()):
            yield self._index(f"{name}/{name}.lst", name)
            yield self._index(f"list/{name}.lst", "")

    def _look_up(self, kind: str, number: int) -> str:
        for index in self._indexes_of(kind):
            if path := index.get(number):
                return self._decodable(self._name_in(path), path)
        return ""

    def _text(self, path: str) -> str:
        try:
            return self._store.read(path) or ""
        except Refusal:
            return ""

    def _index(self, path: str, folder: str) -> dict[int, str]:
        if path not in self._indexes:
            index = self._indexes[path] = {}
            try:
                for number, written, _ in read_index(Script(path, self._text(path))):
                    index.setdefault(number, (resolve_path(folder, written) or "").lower())
            except Refusal:
                pass  # The entries before the fault still name things.
        return self._indexes[path]

    def _name_in(self, path: str) -> str:
        text = self._text(path)
        try:
            script = Script(path, text)
            token = script.texts.index("[name]") + 1
            kind, name = script.kinds[token], script.texts[token]
        except (Refusal, ValueError, IndexError):
            # In the wrong encoding, half a character may pass for a backtick.
            self._decodable(text, path)
            return ""
        if kind == "link":
            target, _, cached = name[1:-1].partition("`")
            table, key = target.split("::", 1)
            return self._strings(int(table)).get(key) or cached[:-1] or key
        return name[1:-1] if kind == "string" else ""

    def _strings(self, table: int) -> dict[str, str]:
        if table not in self._texts:
            path = self._index("n_string.lst", "").get(table)
            lines = self._text(path).split("\n") if path else []
            pairs = (line.partition(">") for line in reversed(lines) if not line.startswith("//"))
            self._texts[table] = {key.strip(): text.strip() for key, _, text in pairs}
        return self._texts[table]

    def _decodable(self, name: str, path: str) -> str:
        if not any("\udc80" <= letter <= "\udcff" for letter in name):
            return name
        if not self.findings:
            place = SourceFile(self._store.label(path)).whole()
            self.findings.append(messages.finding("undecodable-name", place, encoding=self._store.encoding))
        return ""
