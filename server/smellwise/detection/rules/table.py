"""The table of rules, and how a file's analysis keeps the ones that need its code."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.rules import data_class, feature_envy, god_class, long_method, project
from smellwise.detection.rules.rule import Matches, Rule
from smellwise.detection.smells import SMELLS, Smell, SmellName

# Where several with the same effect match, the first is named as the one that decided.
RULES: tuple[Rule, ...] = (*project.RULES, *god_class.RULES, *data_class.RULES, *long_method.RULES, *feature_envy.RULES)
RULE_NAMED = {rule.name: rule for rule in RULES}
RULES_OF: dict[SmellName, list[Rule]] = {
    name: [rule for rule in RULES if rule.smell in (None, smell)] for name, smell in SMELLS.items()
}

# A set of one smell's rules is kept as the bits of a number. They change with the table, so store names for long.
RuleSets = NDArray[np.uint32]
_BITS = {name: {rule: 1 << place for place, rule in enumerate(rules)} for name, rules in RULES_OF.items()}


def packed(smell: Smell, rules: Iterable[Rule]) -> int:
    bits = _BITS[smell.name]
    return sum({bits[rule] for rule in rules})


def unpacked(smell: Smell, sets: RuleSets) -> Matches:
    anywhere = int(np.bitwise_or.reduce(sets))
    return {rule: (sets & bit) != 0 for rule, bit in _BITS[smell.name].items() if anywhere & bit}
