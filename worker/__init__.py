"""Running work: tasks, the cache, jobs and batches."""
