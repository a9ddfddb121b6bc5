"""The talent tree, the camp that it stands for, and the player's profile."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .camp import Camp
    from .model import VEINS, Talent
    from .profile import Profile, ProfileFile, open_profile
    from .projection import Projection, project

_HOMES = {
    ".camp": ("Camp",),
    ".model": ("VEINS", "Talent"),
    ".profile": ("Profile", "ProfileFile", "open_profile"),
    ".projection": ("Projection", "project"),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = ["VEINS", "Camp", "Profile", "ProfileFile", "Projection", "Talent", "open_profile", "project"]
