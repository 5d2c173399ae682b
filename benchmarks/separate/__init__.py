"""Runs that need hours or outside files. Each prints its result, and `results.toml` records the last one."""
