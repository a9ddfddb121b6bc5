"""The game's texts: chains of `.tbl` files, and Resurrected's JSON lists.

They are looked for in each `--tables` and `--strings` folder, below it in `data/local/lng`, `tbl`, `strings`,
`ENG` and `CHI`, and in the `data/local` beside a `data/global/excel`. JSON lists come before `.tbl` files,
and a later file replaces an earlier one of the same name. With no strings at all, a tooltip shows stats by
their names in ItemStatCost, and a runeword cannot be encoded.
"""

import json
import re
import struct
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources.abc import Traversable
from os import PathLike
from pathlib import Path

from modwright import Refusal, SourceFile

from .folders import data_folder_above, is_mpq
from .table import ENCODING
from .tables import read_limited
from .wording import messages

# In look-up order, each with the number that its ids start from.
_CHAIN = {"patchstring.tbl": 10000, "expansionstring.tbl": 20000, "string.tbl": 0}

# By language: the folder of its .tbl files, and its JSON fields, best first.
_LANGUAGES = {
    "en": ("eng", ("enUS",)),
    "zh-cn": ("chi", ("zhCN", "zhTW")),
    "zh-tw": ("chi", ("zhTW", "zhCN")),
}
_LANGUAGE_FOLDERS = {folder for folder, _ in _LANGUAGES.values()}
_FOLDERS_ON_THE_WAY = {"data", "local", "lng", "tbl", "strings", *_LANGUAGE_FOLDERS}

_HEADER = struct.Struct("<HHIBIII")
_SLOT = struct.Struct("<BHIIIH")
# Slots are numbered in 16 bits.
_MOST_SLOTS = 1 << 16
_LONGEST_KEY = 1024
# A file that is not UTF-8 shows its colour codes with a replacement character.
_COLOUR = re.compile("[ÿ\ufffd]c.")
# Tools that go through a spreadsheet write an id as "7" or as 7.0.
_WHOLE_NUMBER = re.compile(r"([0-9]{1,10})(?:\.0)?")
_LANGUAGE_FIELD = re.compile(r"[a-z]{2}[A-Z]{2}")
_GENDER = re.compile(r"\[(?:[mfn][spl]|pl)\]")


class TblFile:
    """A `.tbl` file. Its hash table is full, so a miss would probe most of it: an index is quicker."""

    def __init__(self, file: Traversable, first_id: int = 0) -> None:
        self._file = file
        self._first_id = first_id

    def find(self, key: str) -> tuple[int, str] | None:
        """The id and the raw text of a key."""
        data, numbers, texts_at = self._index
        raw_key = key.encode(ENCODING, "replace")
        if raw_key not in numbers:
            return None
        text = data[texts_at[raw_key] : data.find(0, texts_at[raw_key])]
        return self._first_id + numbers[raw_key], text.decode("utf-8", "replace")

    @cached_property
    def _index(self) -> tuple[bytes, dict[bytes, int], dict[bytes, int]]:
        """The file; and by key, the entry's number and where its text starts."""
        data = _read(self._file)
        _, entries, slots, version, _, _, size = _HEADER.unpack_from(data.ljust(_HEADER.size))
        start = _HEADER.size + 2 * entries
        end = start + slots * _SLOT.size
        if version > 1 or slots > _MOST_SLOTS or not end <= size <= len(data):
            raise Refusal(messages.finding("d2-unreadable-strings", SourceFile(str(self._file)).whole()))
        numbers: dict[bytes, int] = {}
        texts_at: dict[bytes, int] = {}
        for used, number, _, key_at, text_at, _ in _SLOT.iter_unpack(data[start:end]):
            key = data[key_at : key_at + _LONGEST_KEY].partition(b"\0")[0]
            # Of a repeated key, the lowest entry stays.
            if used and number <= numbers.get(key, number):
                numbers[key], texts_at[key] = number, text_at
        return data, numbers, texts_at


class JsonFile:
    """One of Resurrected's string lists, in one language."""

    def __init__(self, file: Traversable) -> None:
        self._file = file

    def find(self, key: str, fields: tuple[str, ...]) -> tuple[int | None, str] | None:
        entry = self._entries.get(key, {})
        texts = [text for text in map(entry.get, fields) if isinstance(text, str)]
        if not texts:
            return None
        number = _WHOLE_NUMBER.fullmatch(str(entry.get("id")))
        return (int(number[1]) if number else None), next(filter(None, texts), "")

    @property
    def has_texts(self) -> bool:
        return bool(self._entries)

    @cached_property
    def _entries(self) -> dict[str, dict[str, object]]:
        path, data = str(self._file), _read(self._file)
        # Other JSON lies about in a mod's folders, and its faults are not ours to report.
        narrow = data.replace(b"\0", b"")
        if b'"Key"' not in narrow or narrow.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{"):
            return {}
        try:
            listed = json.loads(data, strict=False)
        except json.JSONDecodeError as error:
            place = SourceFile(path, error.doc).at(error.lineno, error.colno, 1)
            raise Refusal(messages.finding("d2-unreadable-strings.json", place, cause=error.msg)) from None
        except UnicodeDecodeError:
            raise Refusal(
                messages.finding("d2-unreadable-strings.encoding", SourceFile(path).whole())
            ) from None
        except (ValueError, RecursionError) as error:
            whole = SourceFile(path).whole()
            raise Refusal(messages.finding("d2-unreadable-strings.json", whole, cause=str(error))) from None
        return {
            # Tables are read a byte to a character, so their keys are too.
            entry["Key"].encode("utf-8", "replace").decode(ENCODING): entry
            for entry in reversed(listed if isinstance(listed, list) else [])
            if _is_text(entry)
        }


def _is_text(entry: object) -> bool:
    if not isinstance(entry, dict) or not isinstance(entry.get("Key"), str):
        return False
    return "enUS" in entry or any(map(_LANGUAGE_FIELD.fullmatch, entry))


def folded(name: str) -> str:
    """A name as it is compared, whether it was typed with an input method or copied from a web page."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


class Strings:
    """Texts by key in one language, falling back to English. Files are read when first searched."""

    def __init__(self, folders: Iterable[str | PathLike[str] | Traversable], lang: str = "en") -> None:
        """Search the folders, and the game's usual places below them. A later file replaces its namesake."""
        self.lang = lang
        self._folders = [Path(each) if isinstance(each, str | PathLike) else each for each in folders]
        self._language = _LANGUAGES.get(lang.lower().replace("_", "-"), _LANGUAGES["en"])
        self._texts: dict[str, str | None] = {}

    def __bool__(self) -> bool:
        return bool(self._tbl_files) or any(file.has_texts for file in self._json_files)

    def unknown(self, kind: str, name: str, near: Iterable[str]) -> Refusal:
        """For a name that a user typed, which may be a display name that was never loaded."""
        hint = "" if self else messages.text("no_names_loaded")
        return Refusal(
            messages.finding(f"d2-no-such-name.{kind}", None, name=name, near=list(near), hint=hint)
        )

    def get(self, key: str) -> str | None:
        """The text as it is read: top line first, without colour codes or gender tags.

        It may be blank, which is how mods hide a name or a line. None if no file has the key.
        """
        if key not in self._texts:
            found = self._find(key, self._language)
            if not found or not found[1]:
                found = self._find(key, _LANGUAGES["en"]) or found
            self._texts[key] = _as_read(found[1]) if found else None
        return self._texts[key]

    def has(self, key: str) -> bool:
        return self.get(key) is not None

    def name(self, key: str) -> str:
        """The text on one line, or the key itself if it has none."""
        text = self.get(key)
        if text is None:
            text = key.encode(ENCODING, "replace").decode("utf-8", "replace")
        return " ".join(text.split())

    def is_called(self, key: str, wanted: str) -> bool:
        """Whether a name that a user typed, once `folded`, is this key or its text."""
        return wanted in (folded(key), folded(self.name(key)))

    def id(self, key: str) -> int | None:
        """The number by which saves refer to a text."""
        found = self._find(key, _LANGUAGES["en"]) or self._find(key, self._language)
        return found[0] if found else None

    def _find(self, key: str, language: tuple[str, tuple[str, ...]]) -> tuple[int | None, str] | None:
        folder, fields = language
        if not key:
            return None
        for listed in self._json_files:
            if found := listed.find(key, fields):
                return found
        for name in _CHAIN:
            if (table := self._tbl_files.get((folder, name))) and (found := table.find(key)):
                return found
        return None

    @cached_property
    def _files(self) -> list[tuple[str, Traversable]]:
        """Each candidate file, lowest first, with its language's folder name."""
        wanted = self._language[0]
        # A folder that the user points at is in the language that they want, unless another one is named so.
        by_name = any(folder.name.lower() == wanted for folder in self._folders)
        files: list[tuple[str, Traversable]] = []
        for folder in self._folders:
            name = folder.name.lower()
            with _reading(folder):
                for start in (*_beside_excel(folder), folder):
                    files += _walk(start, name if by_name and name in _LANGUAGE_FOLDERS else wanted)
        return files

    @cached_property
    def _tbl_files(self) -> dict[tuple[str, str], TblFile]:
        return {
            (language, name): TblFile(file, _CHAIN[name])
            for language, file in self._files
            if (name := file.name.lower()) in _CHAIN
        }

    @cached_property
    def _json_files(self) -> list[JsonFile]:
        latest = {file.name.lower(): at for at, (_, file) in enumerate(self._files)}
        kept = sorted((at for name, at in latest.items() if name.endswith(".json")), reverse=True)
        return [JsonFile(self._files[at][1]) for at in kept]


@contextmanager
def _reading(location: Traversable) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = SourceFile(str(location)).whole()
        raise Refusal(messages.finding("d2-unreadable-strings.file", place, cause=error.strerror)) from None


def _read(file: Traversable) -> bytes:
    with _reading(file):
        return read_limited(file)


def _walk(folder: Traversable, language: str, depth: int = 5) -> Iterator[tuple[str, Traversable]]:
    """The string files in and below a folder; or the file itself, if that is what was given."""
    for child in sorted(folder.iterdir(), key=lambda child: child.name) if folder.is_dir() else [folder]:
        name = child.name.lower()
        if (name in _FOLDERS_ON_THE_WAY or is_mpq(child)) and depth and child.is_dir():
            yield from _walk(child, name if name in _LANGUAGE_FOLDERS else language, depth - 1)
        elif name.endswith((".tbl", ".json")) and not child.is_dir():
            yield language, child


def _beside_excel(folder: Traversable) -> list[Path]:
    """The game keeps its tables in data/global/excel and its texts in data/local."""
    data = data_folder_above(folder)
    return [child for child in data.iterdir() if child.name.lower() == "local"] if data else []


def _as_read(stored: str) -> str:
    forms = _GENDER.split(_COLOUR.sub("", stored))
    text = next(filter(None, forms), "")
    return "\n".join(reversed(text.strip("\n").split("\n")))
