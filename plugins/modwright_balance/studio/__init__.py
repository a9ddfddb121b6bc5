"""The Balance page: the lab's comparisons and sweeps, as jobs."""
