"""Data sets, learners, export and studies. Only scripts import this package."""
