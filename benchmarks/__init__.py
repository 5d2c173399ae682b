"""Speed and memory, as ratios to peers timed in the same run. Run with `make bench`."""
