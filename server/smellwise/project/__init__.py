"""Settings, file discovery, the cache, the worker pool, and the checker that joins them."""
