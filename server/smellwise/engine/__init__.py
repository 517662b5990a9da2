"""Analyses files, with a cache and workers, and applies settings and answers."""
