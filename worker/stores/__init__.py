"""Where work, results and the cache are kept. `interface` defines a store; one is in memory, one on Redis."""
