"""Makes text safe to show, and counts things in words."""


def printable(text: str) -> str:
    """Shows control characters as escapes, so that names in the user's code cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"
