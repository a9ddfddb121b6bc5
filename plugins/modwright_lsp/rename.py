"""Giving an entry another id."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from modwright import Refusal, bundled_mods
from modwright.files import TomlFile

from .document import Document, identity
from .mentions import Mention, mentions_in
from .modfile import ModFile
from .navigation import references
from .session import Session, file_of
from .symbols import Symbol
from .wording import messages

_ID = re.compile(r"[a-z][a-z0-9_]{0,99}")


def require_renamable(file: ModFile, mention: Mention | None) -> Mention:
    """Raises Refusal unless it names an entry that stands in a file of the user's."""
    if mention is None or mention.symbol.table != "entry":
        raise Refusal(messages.text("rename.not_an_entry"))
    entry = file.entry(mention.symbol.owner, mention.symbol.name)
    if entry is None or not file.outline.is_valid:
        raise Refusal(messages.text("rename.unreadable", path=file.document.path.name))
    path = file_of(entry.place())
    if entry.imported or path is None or _is_installed(file, path):
        raise Refusal(messages.text("rename.not_yours", id=entry.id))
    return mention


def rename(session: Session, file: ModFile, symbol: Symbol, wanted: str) -> dict[Document, str]:
    """The new text of each file that changes. Raises Refusal."""
    file, kind = session.with_every_mod(file), symbol.owner
    owner, _, old = symbol.name.partition(":")
    new = wanted.strip().removeprefix(f"{owner}:")
    if new == old:
        return {}
    if not _ID.fullmatch(new):
        raise Refusal(messages.text("rename.invalid", name=new))
    holder = file.content.current_id(kind, f"{owner}:{new}")
    if holder != symbol.name and file.entry(kind, holder):
        raise Refusal(messages.text("rename.taken", name=new, id=holder))

    changes: dict[str, tuple[ModFile, list[tuple[Mention, str]]]] = {}
    for other, mention in references(session, file, symbol):
        is_bare = ":" not in mention.text
        # In another mod, a bare id means that mod's own entry if it has one.
        is_hidden = other.mod_id != owner and (other.resolve(kind, new) or symbol.name) != symbol.name
        spelling = new if is_bare and not is_hidden else f"{owner}:{new}"
        changes.setdefault(other.document.uri, (other, []))[1].append((mention, spelling))
    for other, mention in _captured(session, file, kind, owner, new):
        if mention.symbol != symbol:
            changes.setdefault(other.document.uri, (other, []))[1].append((mention, mention.symbol.name))

    texts = {}
    for other, respellings in changes.values():
        if not other.outline.is_valid:
            raise Refusal(messages.text("rename.unreadable", path=other.document.path.name))
        text = _respelled(other.document.text, respellings)
        if any(mention.declares for mention, _ in respellings):
            text = _with_old_name(TomlFile(other.document.path, None, text), kind, owner, old, new)
        texts[other.document] = text
    return texts


def _captured(
    session: Session, file: ModFile, kind: str, owner: str, new: str
) -> Iterable[tuple[ModFile, Mention]]:
    """The bare ids in the entry's own mod that mean base's entry today, and would come to mean this one."""
    for other in session.files_with(file.project, [new]):
        tokens = (
            [token for token in other.outline.tokens if new in token.text] if other.mod_id == owner else []
        )
        for token in tokens:
            for mention in mentions_in(other, token):
                if mention.text == new and (mention.symbol.table, mention.symbol.owner) == ("entry", kind):
                    yield other, mention


def _respelled(text: str, respellings: list[tuple[Mention, str]]) -> str:
    for mention, spelling in sorted(respellings, key=lambda pair: pair[0].span, reverse=True):
        start, end = mention.span
        needs_quotes = ":" in spelling and not mention.token.quote
        text = text[:start] + (f'"{spelling}"' if needs_quotes else spelling) + text[end:]
    return text


def _with_old_name(file: TomlFile, kind: str, owner: str, old: str, new: str) -> str:
    """Saved games, and the mods that are not at hand, still use it."""
    at = (kind, new, "renamed_from")
    listed = file.get(at)
    earlier = (
        [name for name in listed if name not in (new, f"{owner}:{new}")] if isinstance(listed, list) else []
    )
    return file.with_value(at, [*earlier, old]).text


def _is_installed(file: ModFile, path: Path) -> bool:
    """Whether it is the base that came with Modwright, rather than one that the project names."""
    return file.project.sources.base is None and Path(identity(path)).is_relative_to(
        identity(bundled_mods() / "base")
    )
