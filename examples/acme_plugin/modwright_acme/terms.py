"""The words that this plugin adds. Each name starts with `acme:`."""

from collections.abc import Iterator

from modwright import Category, Command, EffectKind, Event, Fact, Firing, Resource, Term, Trigger

from .wording import messages

TORCH = "acme:torch"
TORCH_LIT = "acme:torch_lit"


def gather_kindling(firing: Firing) -> Iterator[Command]:
    """A torch for every `per` open tiles. A handler reads the firing and nothing else."""
    opened = sum(map(firing.board.is_open, firing.tiles))
    if torches := opened // firing.args["per"]:
        yield Command(TORCH, torches)


TERMS: list[Term] = [
    # The category is what the game's red lines judge.
    Resource(TORCH, Category.INFORMATION, messages.text("torch")),
    # The game emits the event, and supplies the fact with it.
    Event(TORCH_LIT, messages.text("torch_lit")),
    Fact("acme:torches_left", messages.text("torches_left"), on=(TORCH_LIT,), high=99),
    # With no handler, an effect writes its amount to its resource.
    EffectKind("acme:grant_torch", (TORCH,), messages.text("grant_torch"), args={"amount": (1, 3)}),
    EffectKind(
        "acme:gather_kindling",
        (TORCH,),
        messages.text("gather_kindling"),
        args={"per": (2, 99)},
        spatial=True,
        handler=gather_kindling,
    ),
    # A rule key for the sides of a fork.
    EffectKind(
        "acme:opening_torches",
        (TORCH,),
        messages.text("opening_torches"),
        used_in=("fork",),
        range=(1, 3),
        trigger=Trigger("battle_start"),
    ),
]
