"""HTTP: a thin route for each operation, and what belongs to HTTP alone."""
