"""The adventure that the Talents page shows beside the tree."""

from modwright_talents import Camp, Projection

from .. import from_camp


def projection(camp: Camp) -> Projection:
    """With Delve's hero, if base has one."""
    return from_camp(camp) if camp.content.get("delve", "base:rules") else camp.project()
