"""Declarations to named numbers. Does no I/O."""

# Raise this whenever a metric is added, removed or gives other values: models, tables and caches carry it.
EXTRACTOR_VERSION = 2
