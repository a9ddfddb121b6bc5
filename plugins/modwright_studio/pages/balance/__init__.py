"""The Balance page: the lab's comparisons and sweeps, as jobs."""

from modwright_studio import Page

page = Page("balance", __name__, f"{__name__}.api:api", order=60, needs=("balance",))
