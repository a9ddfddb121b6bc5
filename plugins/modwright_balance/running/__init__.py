"""Getting games played: in this process, in a pool of processes, or on a Dask cluster."""
