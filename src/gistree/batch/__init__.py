"""Many documents, streamed through this process, a pool of processes or a Dask cluster."""

from gistree.batch.many import summarize_many

__all__ = ["summarize_many"]
