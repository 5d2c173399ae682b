"""Where work, results and the cache are kept: `interface`, and its two forms, in memory and on Redis."""
