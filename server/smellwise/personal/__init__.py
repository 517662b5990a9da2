"""The answers, the personal model and the choice of what to ask."""
