"""What a gate asks of the game, and which of its questions and faults are the mods' concern."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self

from modwright import Text

from ..bench import Bench, Sample
from ..methods.intervals import Estimate, differences, gap_change
from ..wording import messages

Status = Literal["pass", "fail", "warning", "undecided", "not-measured", "inherited", "not-played"]
FAULTS = ("fail", "warning")


class Outcome(NamedTuple):
    gate: str
    subject: str
    status: Status
    words: Text
    figures: Mapping[str, Any]


class Question(ABC):
    """One thing that a gate asks of one version of the game, such as whether a certain fork is even."""

    gate: ClassVar[str]
    subject: str

    @property
    def key(self) -> Hashable:
        """Finds the same question in another version."""
        return type(self), self.subject

    @abstractmethod
    def reads(self) -> object:
        """All that its answer depends on: the identity of every bench that it may play, and its limits."""

    @abstractmethod
    def answer(self) -> list[Outcome]:
        """Play, and judge."""

    def inherits(self, fault: Outcome, old: Self) -> bool:
        """Whether the unmodded game shows this fault too, and the mods have not surely made it worse."""
        return False

    def outcome(self, status: Status, words: Text, **figures: object) -> Outcome:
        return Outcome(self.gate, self.subject, status, words, figures)


def answers(questions: Iterable[Question], unmodded: Iterable[Question]) -> Iterator[Outcome]:
    """A question is left out only if the unmodded game has it too, and would play the very same runs."""
    by_key = {question.key: question for question in unmodded}
    for question in questions:
        old = by_key.get(question.key)
        if old and old.reads() == question.reads():
            yield not_played(question.gate, question.subject)
            continue
        for outcome in question.answer():
            if old and outcome.status in FAULTS and question.inherits(outcome, old):
                words = messages.text("gate.inherited", words=outcome.words)
                yield outcome._replace(status="inherited", words=words)
            else:
                yield outcome


def not_played(gate: str, subject: str) -> Outcome:
    return Outcome(gate, subject, "not-played", messages.text("gate.not_played"), {})


def identities(benches: Iterable[Bench]) -> list[Hashable]:
    return [bench.identity for bench in benches]


def exceeds(gap: Estimate, margin: int) -> bool:
    """Surely above 0, and estimated to be above the margin."""
    return gap.low > 0 and gap.value > margin


def lead_grew(bench: Bench, new: Sequence[Bench], old: Sequence[Bench], margin: int) -> bool:
    """Whether the first of the new two leads the second by more than the first of the old two does."""
    if identities(new) == identities(old):
        return False
    for look in bench.looks():
        growth = gap_change(_leads(look.measure(new)), _leads(look.measure(old)), look.z)
        if growth.low > margin or growth.high <= margin:
            break
    return exceeds(growth, margin)


def _leads(two: Sequence[Sample]) -> list[int]:
    first, second = two
    return differences(first.wins, second.wins)
