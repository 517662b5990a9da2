"""Names without their package."""

from smellwise.detection.marks import local_name


def unqualified(symbol: str, with_parameters: bool) -> str:
    return local_name(symbol)
