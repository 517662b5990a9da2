"""Answering, teaching and sharing answers."""
