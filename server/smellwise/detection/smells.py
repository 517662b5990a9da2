"""The four smells."""

from typing import Literal, get_args

from msgspec import Struct

from smellwise.metrics.table import KINDS, Kind

SmellName = Literal["god-class", "data-class", "long-method", "feature-envy"]
Level = Literal["warning", "info"]
SMELL_NAMES: tuple[SmellName, ...] = get_args(SmellName)


class Smell(Struct, frozen=True):
    name: SmellName
    title: str
    kind: Kind
    column: int  # among the scores of its kind
    meaning: str
    remedy: str

    @property
    def verb(self) -> str:
        return "has" if self.name == "feature-envy" else "is"

    @property
    def with_article(self) -> str:
        return self.title if self.name == "feature-envy" else f"a {self.title}"


GOD_CLASS = Smell(
    "god-class", "God Class", "class", 0,
    "A class that has taken on too many jobs.",
    "Move each group of methods and fields that belong together into a class of its own.",
)  # fmt: skip
DATA_CLASS = Smell(
    "data-class", "Data Class", "class", 1,
    "A class that hands out its state and leaves the work to others.",
    "Move the code that uses this state into the class, or make it a record.",
)  # fmt: skip
LONG_METHOD = Smell(
    "long-method", "Long Method", "method", 0,
    "A method too long to take in at once.",
    "Extract its larger blocks into methods named after what they do.",
)  # fmt: skip
FEATURE_ENVY = Smell(
    "feature-envy", "Feature Envy", "method", 1,
    "A method more interested in another object's data than in its own class's.",
    "Move the method, or the part that uses this data, to the type that has the data.",
)  # fmt: skip

SMELLS: dict[SmellName, Smell] = {smell.name: smell for smell in (GOD_CLASS, DATA_CLASS, LONG_METHOD, FEATURE_ENVY)}
SMELLS_OF: dict[Kind, list[Smell]] = {kind: [s for s in SMELLS.values() if s.kind == kind] for kind in KINDS}
