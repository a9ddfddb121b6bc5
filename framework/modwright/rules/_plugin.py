"""What the rule language registers with the kernel."""

from .._diagnostics.messages import Messages
from ..hookspecs import hookimpl
from ._wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages
