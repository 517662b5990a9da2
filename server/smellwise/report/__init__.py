"""Findings as text, data and pages."""
