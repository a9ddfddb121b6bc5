"""The mistakes in a definition's terms and kinds that its model cannot see."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from .._diagnostics.text import as_toml
from .._load.manifest import ID, MAX_ID_LENGTH
from .._load.validate import MERGE_KEYS, invalid_id, unknown_word, wrong_type
from .._toml.spans import KeyPath
from .._vocabulary.terms import COUNTER_EFFECTS
from ..rules._expressions.tree import KEYWORDS
from ._format import Described, EffectTable, KindTable, Renamable, Typed
from ._review import Review
from ._terms import kinds_given
from ._wording import messages

_TYPE_KEYS = ("range", "words", "bool", "ref", "string", "asset")
_ENTRY_KEYS = ("name", "desc", *MERGE_KEYS)
_RULE_KEYS = ("tags", "counters", "modifiers", "rules")
_RESERVED: Mapping[str, Collection[str]] = {
    "fact": (*KEYWORDS, "self", "setting"),
    "effect": COUNTER_EFFECTS,
    "kind": ("patch", "setting"),
}
# `{amount}`, or one with alternatives such as `{amount|card|cards}`.
_PLACEHOLDER = re.compile(r"\{([^{}|]*)[^{}]*\}")


def check_terms(review: Review) -> None:
    game = review.game
    _check_names(review)
    _check_periods(review)
    for name, event in game.event.items():
        for period in event.at_most:
            review.known(("event", name, "at_most", period), period, "period", on_key=True)
        _check_placeholders(review, ("event", name), event, review.words["fact"])
    for name, fact in game.fact.items():
        _check_type(review, ("fact", name), fact)
        review.all_known(("fact", name, "on"), fact.on, "event")
    for name, effect in game.effect.items():
        _check_effect(review, ("effect", name), effect)
    for name, stat in game.stat.items():
        if _check_range(review, ("stat", name), stat.range):
            _check_within(review, ("stat", name, "start"), stat.start, stat.range)
    for name, kind in game.kind.items():
        _check_kind(review, ("kind", name), kind)


def _check_names(review: Review) -> None:
    game = review.game
    tables: dict[str, Mapping[str, Described]] = {"period": game.period_tables(), "kind": game.kind}
    tables |= {"event": game.event, "fact": game.fact, "effect": game.effect, "stat": game.stat}
    for what, table in tables.items():
        taken = set(review.words[what])
        for name, term in table.items():
            path = ("periods" if what == "period" else what, name)
            _check_name(review, path, _RESERVED.get(what, ()))
            if review.words[what].count(name) > 1:
                review.report("taken", path, on_key=True, name=name)
            for index, old in enumerate(term.renamed_from if isinstance(term, Renamable) else ()):
                if old in taken or old in _RESERVED.get(what, ()):
                    review.report("renamed", (*path, "renamed_from", index), name=old)
                taken.add(old)


def _check_name(review: Review, path: KeyPath, reserved: Collection[str]) -> None:
    name = str(path[-1])
    if not ID.fullmatch(name) or len(name) > MAX_ID_LENGTH:
        review.findings.append(invalid_id(review.file.toml(*path).key(), name))
    elif name in reserved:
        review.report("reserved", path, on_key=True, name=name)


def _check_periods(review: Review) -> None:
    started = {period.starts: name for name, period in review.plugins.vocabulary.periods.items()}
    for name, period in review.game.period_tables().items():
        path = (
            ("periods", name) if isinstance(review.game.periods[name], str) else ("periods", name, "starts")
        )
        if review.known(path, period.starts, "event") and started.setdefault(period.starts, name) != name:
            review.report("same_start", path, event=period.starts, other=started[period.starts])
    order = [*review.plugins.vocabulary.periods, *review.game.periods]
    for event, name in started.items():
        table = review.game.event.get(event)
        for per in table.at_most if table else ():
            # Within its own period it comes once, whatever is said; within an inner one it cannot come.
            if per in order and order.index(per) > order.index(name):
                review.report("order", ("event", event, "at_most", per), on_key=True, name=name, other=per)


def _check_effect(review: Review, path: KeyPath, effect: EffectTable) -> None:
    review.all_known((*path, "causes"), effect.causes, "event")
    for name, typed in effect.args.items():
        _check_name(review, (*path, "args", name), ("effect",))
        is_sound = _check_type(review, (*path, "args", name), typed)
        if is_sound and name == "amount" and (typed.range is None or typed.is_list):
            review.report("amount", (*path, "args", name), on_key=True)
    _check_placeholders(review, path, effect, effect.args)


def _check_kind(review: Review, path: KeyPath, kind: KindTable) -> None:
    for key, value in (("carried", kind.carried), ("every_resets", kind.every_resets)):
        if value is not None and not kind.rules:
            review.report("needs_rules", (*path, key), on_key=True, name=key)
    if kind.every_resets is not None:
        review.known((*path, "every_resets"), kind.every_resets, "period")
    reserved = (*KEYWORDS, *_ENTRY_KEYS, *(_RULE_KEYS if kind.rules else ()))
    for name, typed in kind.fields.items():
        _check_name(review, (*path, "fields", name), reserved)
        _check_type(review, (*path, "fields", name), typed)


def _check_type(review: Review, path: KeyPath, typed: Typed) -> bool:
    given = kinds_given(typed)
    if len(given) != 1:
        at = (*path, given[1]) if given else path
        review.report(
            "two_types" if given else "no_type", at, on_key=True, name=path[-1], valid=given or _TYPE_KEYS
        )
        return False
    if typed.range and not _check_range(review, path, typed.range):
        return False
    if typed.ref is not None:
        review.known((*path, "ref"), typed.ref, "kind")
    words = typed.words or ()
    for index, word in enumerate(words):
        if word in words[:index]:
            review.report("repeated", (*path, "words", index), name=word)
    for word in typed.labels:
        valid = ("true", "false") if typed.is_bool else words
        review.known((*path, "labels", word), word, "choice", valid, on_key=True)
    if typed.default is not None:
        _check_default(review, (*path, "default"), typed)
    # Rules pass entries on to the game, so only a field may name none.
    if typed.ref and typed.default == "" and path[0] != "kind":
        review.report("empty_ref", (*path, "default"))
    return True


def _check_range(review: Review, path: KeyPath, ends: tuple[int, ...]) -> bool:
    if ends[0] > ends[1]:
        place = review.file.toml(*path, "range")
        review.findings.append(messages.finding("invalid-value.range", place, name=path[-1]))
    return ends[0] <= ends[1]


def _check_within(review: Review, path: KeyPath, value: int, ends: tuple[int, ...]) -> None:
    if not ends[0] <= value <= ends[1]:
        name = next(step for step in reversed(path) if isinstance(step, str))
        place, low, high = review.file.toml(*path), *ends
        review.findings.append(
            messages.finding("out-of-range", place, name=name, value=as_toml(value), low=low, high=high)
        )


def _check_default(review: Review, path: KeyPath, typed: Typed) -> None:
    if typed.is_list and not isinstance(typed.default, list):
        review.findings.append(wrong_type(review.file.toml(*path), "default", "array", typed.default))
        return
    wanted, expected = (
        (int, "integer") if typed.range else (bool, "boolean") if typed.is_bool else (str, "string")
    )
    for index, value in enumerate(typed.default if typed.is_list else [typed.default]):
        at = (*path, index) if typed.is_list else path
        if type(value) is not wanted:
            review.findings.append(wrong_type(review.file.toml(*at), "default", expected, value))
        elif typed.range:
            _check_within(review, at, int(value), typed.range)
        elif typed.words and value not in typed.words:
            review.findings.append(unknown_word(review.file.toml(*at), str(value), typed.words))


def _check_placeholders(review: Review, path: KeyPath, term: Described, valid: Collection[str]) -> None:
    texts: dict[KeyPath, str | None] = {}
    if isinstance(term.text, str):
        texts = {(): term.text}
    elif term.text:
        texts = {("en",): term.text.en, ("zh-CN",): term.text.zh_cn}
    for language, text in texts.items():
        if not set(_PLACEHOLDER.sub("", text or "")).isdisjoint("{}"):
            review.report("brace", (*path, "text", *language))
        for name in _PLACEHOLDER.findall(text or ""):
            if name not in valid:
                variant = "placeholder" if valid else "no_placeholder"
                review.report(variant, (*path, "text", *language), name=name, valid=list(valid), near=valid)
