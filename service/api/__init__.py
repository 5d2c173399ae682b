"""The HTTP API: a thin route for each operation, and everything that is specific to HTTP."""
