"""This plugin's own red line: a torch never pays for the next one without limit."""

from collections.abc import Iterator

from modwright import Content, Finding

from .terms import TORCH, TORCH_LIT
from .wording import messages


def endless_torches(content: Content) -> Iterator[Finding]:
    # Judging what an effect writes, not its name, also covers the effects of other plugins.
    giving = {name for name, kind in content.vocabulary.effects.items() if TORCH in kind.writes}
    for entry in content.entries("treasure").values():
        if entry.value.charges:
            continue
        for index, rule in enumerate(entry.value.rules):
            for position, effect in enumerate(rule.do):
                if rule.on == TORCH_LIT and effect.effect in giving:
                    # If a patch brought the fault about, `blame` points at the patch.
                    effect_path = ("rules", index, "do", position, "effect")
                    place = entry.blame(effect_path, ("rules", index, "on"), ("charges",))
                    yield messages.finding("acme-endless-torch", place, id=entry.id)
