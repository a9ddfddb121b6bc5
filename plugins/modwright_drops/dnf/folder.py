"""A text export: a folder of scripts, or a table on its own."""

from pathlib import Path

from modwright import Refusal, SourceFile
from modwright.files import recover_saves

from ..wording import messages
from .disk import Contents, reading
from .store import (
    COMPILED_MARK,
    TABLE_NAME,
    TABLE_PATH,
    Location,
    Texts,
    WritableStore,
    changed_on_disk,
    read_bytes,
)

_BYTE_ORDER_MARK = "\ufeff"


class FolderStore(WritableStore):
    """Names are matched without regard to case, as the game does."""

    def __init__(
        self, root: Location, encoding: str | None, table: Location | None = None, *, in_etc: bool = False
    ) -> None:
        super().__init__(str(root), encoding or "utf-8")
        self._root = root
        self._listings: dict[str, dict[str, Location]] = {}
        self._files: dict[str, Location | None] = {}
        self._stored: dict[str, bytes | None] = {}
        self._forms: dict[str, tuple[str, str]] = {}
        """For each file read, its byte order mark and the codec that gives its bytes back."""
        if table is not None:
            self._recover_in(table.parent)
            self.table_path = f"{'etc/' if in_etc else ''}{table.name.lower()}"
            self._files[self.table_path] = table
        elif not self._find(TABLE_PATH) and self._find(TABLE_NAME):
            self.table_path = TABLE_NAME

    def label(self, path: str) -> str:
        return str(self._find(path) or self._root / path)

    def _find(self, path: str) -> Location | None:
        if path not in self._files:
            folder, _, name = path.rpartition("/")
            file = self._listing(folder).get(name)
            self._files[path] = file if file is not None and file.is_file() else None
        return self._files[path]

    def _listing(self, path: str) -> dict[str, Location]:
        if path not in self._listings:
            folder = self._folder(path)
            self._recover_in(folder)
            with reading(folder):
                children: list[Location] = list(folder.iterdir()) if folder.is_dir() else []
            self._listings[path] = {child.name.lower(): child for child in sorted(children, key=str)}
        return self._listings[path]

    def _recover_in(self, folder: Location) -> None:
        """Folder by folder, as each is first read: a whole export may hold a million files."""
        if isinstance(folder, Path):
            self.recovered += recover_saves(folder / TABLE_NAME)

    def _folder(self, path: str) -> Location:
        folder, walked = self._root, ""
        for name in path.split("/") if path else ():
            known = self._listings.get(walked) or (self._listing(walked) if folder.is_dir() else {})
            folder, walked = known.get(name) or folder / name, f"{walked}/{name}".lstrip("/")
        return folder

    def read(self, path: str) -> str | None:
        with reading(self.name):
            file = self._find(path)
        if file is None:
            return None
        place = SourceFile(str(file)).whole()
        with reading(file):
            if path != self.table_path and self._leaves_root(file):
                raise Refusal(messages.finding("drop-path-escapes.link", place))
        stored = self._stored[path] = read_bytes(file)
        if stored.startswith(COMPILED_MARK) and b"\0" in stored:
            raise Refusal(messages.finding("no-drop-table.compiled", place))
        codec = self.encoding
        try:
            text = stored.decode(codec, "surrogateescape")
            faithful = text.encode(codec, "surrogateescape") == stored
        except UnicodeError:
            faithful = False
        if not faithful:
            # Code page 950 has characters with two spellings. Ids are ASCII, so the rest can stay as bytes.
            codec = "ascii"
            text = stored.decode(codec, "surrogateescape")
        mark = next((mark for mark in (_BYTE_ORDER_MARK, "\udcef\udcbb\udcbf") if text.startswith(mark)), "")
        self._forms[path] = mark, codec
        return text.removeprefix(mark)

    def _leaves_root(self, file: Location) -> bool:
        root = self._root
        return (
            isinstance(file, Path)
            and isinstance(root, Path)
            and not file.resolve().is_relative_to(root.resolve())
        )

    def _encode(self, path: str, text: str) -> bytes:
        mark, codec = self._forms.get(path, ("", self.encoding))
        try:
            return (mark + text).encode(codec, "surrogateescape")
        except UnicodeEncodeError as error:
            place = SourceFile(self.label(path), text).at(text.count("\n", 0, error.start - len(mark)) + 1)
            token = ascii(error.object[error.start : error.end])
            raise Refusal(
                messages.finding("undecodable-name.write", place, token=token, encoding=codec)
            ) from None

    def _encode_all(self, texts: Texts) -> dict[str, bytes | None]:
        return {path: None if text is None else self._encode(path, text) for path, text in texts.items()}

    def in_place(self, changes: Texts) -> Contents:
        files = {}
        for path, data in self._encode_all(changes).items():
            target = self.location(path)
            with reading(target):
                if (target.read_bytes() if target.exists() else None) != self._stored.get(path):
                    raise changed_on_disk(str(target))
                if path != self.table_path and self._leaves_root(target):
                    raise Refusal(messages.finding("drop-path-escapes.link", SourceFile(str(target)).whole()))
            files[target] = data
        return files

    def saved_in_place(self, changes: Texts) -> None:
        self._stored |= self._encode_all(changes)
        self._files |= {path: self.location(path) for path in changes}

    def location(self, path: str) -> Path:
        folder, _, name = path.rpartition("/")
        return Path(str(self._find(path) or self._folder(folder) / name))

    def exported(self, texts: Texts) -> dict[str, bytes | None]:
        prefix = "" if "/" in self.table_path else "etc/"
        names = {path: TABLE_PATH if path == self.table_path else prefix + path for path in texts}
        return {names[path]: data for path, data in self._encode_all(texts).items()}

    def as_one_file(self, changes: Texts, output: Path) -> tuple[str, bytes]:
        if output.suffix.lower() == ".pvf":
            raise Refusal(messages.text("text_to_archive", path=output))
        if len(changes) > 1:
            raise Refusal(messages.text("several_files", count=len(changes), path=output))
        if not changes:
            return "table", self._stored[self.table_path] or b""
        [(path, text)] = changes.items()
        return "table" if path == self.table_path else "list", self._encode(path, text or "")
