"""Whether two declarations are the same one, and whether it has become better or worse.

Answers, team files, baselines and `--since` all ask here.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal

from msgspec import Struct

from smellwise.detection.hashes import likeness, share_within
from smellwise.detection.marks import Mark, Present, Trace, is_numbered, local_name, own_name, signature
from smellwise.detection.smells import Level

Known = Mark | Present
Trend = Literal["worse", "better", "same"]

# Likeness of code that makes a declaration the same one: under its old symbol beyond doubt, under any name, and what
# comes near enough to that to be confused with it after some edits.
_SURE, _ALIKE, _CONFUSABLE = 0.8, 0.6, 0.35
_KINDRED = 0.3  # of the smaller one's code, for a declaration that kept its name
_NAME_BONUS, _SYMBOL_BONUS = 0.15, 0.25
_CLEAR_LEAD = 0.1
_MOST_COMPARISONS = 100_000
_MOST_LOOKALIKES = 8
TINY = 3  # statements and members
_CLEARLY = 1.2  # times as severe
_LEAST_STEP, _LARGE_STEP = 0.1, 1.0  # of severity: a small edit adds less, and a whole warning's worth is never small
_OUTGROWN, _CUT_DOWN = 1.5, 0.8  # times the size
_LEVELS: tuple[Level | None, ...] = (None, "info", "warning")


def match(old: Sequence[Known], new: Sequence[Known], is_same_file: bool = True) -> dict[int, int]:
    """The new index of each old declaration that is still there, one to one.

    Unchanged code pairs up first, then the rest by name and likeness. What could be either of two stays unpaired.
    Between files a name alone counts for nothing.
    """
    pairs = _Pairs(old, new)
    pairs.by_key(lambda each: (each.symbol, each.digest))
    pairs.by_key(lambda each: (signature(each.symbol), each.digest))
    pairs.by_key(lambda each: (own_name(each.symbol), each.digest))
    pairs.by_key(lambda each: each.digest, lambda _, now: is_same_file or (now.size or 0) > TINY)
    pairs.by_key(lambda each: each.symbol, lambda then, now: not is_numbered(now.symbol) and _like(then, now) >= _SURE)
    pairs.by_affinity(is_same_file)
    return pairs.found


def trace_of(row: int, file: Sequence[Present]) -> Trace:
    """What to record so that `follow` finds the declaration later."""
    own, name = file[row], local_name(file[row].symbol)
    last_name = own_name(own.symbol).rstrip("$")
    lookalikes = []
    for other in file:
        is_namesake = last_name in other.symbol and local_name(other.symbol) == name
        if other is not own and (is_namesake or (_sizes_agree(own, other, 2) and _like(own, other) >= _CONFUSABLE)):
            lookalikes.append(other)
        if len(lookalikes) > _MOST_COMPARISONS**0.5:
            break
    lookalikes.sort(key=lambda other: (other.digest != own.digest, -_like(own, other)))
    kept = tuple(each.mark() for each in lookalikes[:_MOST_LOOKALIKES])
    return Trace(own.mark(), kept, len(lookalikes) > len(kept))


def follow(trace: Trace, file: Sequence[Known], is_same_file: bool = True) -> int | None:
    """The row of a recorded declaration among a file's."""
    then = trace.mark
    row = match([then, *trace.lookalikes], file, is_same_file).get(0)
    if row is None or not trace.is_crowded:
        return row
    is_its_own_code = file[row].digest == then.digest and all(each.digest != then.digest for each in trace.lookalikes)
    return row if is_its_own_code or signature(file[row].symbol) == signature(then.symbol) else None


def is_part_of(part: Known, whole: Known) -> bool:
    """Whether most of a declaration's code was in another, as after a split."""
    return share_within(part.sketch, whole.sketch) >= _ALIKE


def are_akin(then: Known, now: Known) -> bool:
    """Whether either holds most of the other's code. Without a sketch, only the name can tell."""
    if not then.sketch:
        return then.digest == now.digest or own_name(then.symbol) == own_name(now.symbol)
    return is_part_of(then, now) or is_part_of(now, then)


class Gauge(Struct, frozen=True, gc=False):
    """How bad a declaration is for one smell. Records of format 1 have no severity."""

    size: int
    severity: float | None = None
    level: Level | None = None


def trend(then: Gauge, now: Gauge) -> Trend:
    """For a finding: another level, or else a clear change of severity."""
    if now.level != then.level:
        return "worse" if _LEVELS.index(now.level) > _LEVELS.index(then.level) else "better"
    if then.severity and now.severity:
        if _is_clearly_above(now.severity, then.severity):
            return "worse"
        if _is_clearly_above(then.severity, now.severity):
            return "better"
    return "same"


def _is_clearly_above(higher: float, lower: float) -> bool:
    step = higher - lower
    return step >= _LARGE_STEP or (step >= _LEAST_STEP and higher >= _CLEARLY * lower)


def has_outgrown(then: Gauge, now: Gauge) -> bool:
    """So much worse that a dismissal no longer speaks of it."""
    return now.size >= max(_OUTGROWN * then.size, then.size + TINY)


def is_mended(then: Gauge, now: Gauge) -> bool:
    """So much better that an accept no longer speaks of it."""
    has_shrunk = now.size <= min(_CUT_DOWN * then.size, then.size - TINY)
    return has_shrunk or bool(then.severity and now.severity is not None and now.severity <= then.severity / 2)


class _Pairs:
    def __init__(self, old: Sequence[Known], new: Sequence[Known]) -> None:
        self.found: dict[int, int] = {}
        self._old, self._new = dict(enumerate(old)), dict(enumerate(new))  # those that are left

    def by_key(self, key: Callable[[Known], Hashable], agree: Callable[[Known, Known], bool] | None = None) -> None:
        """Pairs those that alone have a key on their side."""
        if self._old and self._new:
            new = _grouped(self._new, key)
            for shared, (before, *others) in _grouped(self._old, key).items():
                after = new.get(shared, [])
                if not others and len(after) == 1 and (not agree or agree(self._old[before], self._new[after[0]])):
                    self.found[before] = after[0]
                    del self._old[before], self._new[after[0]]

    def by_affinity(self, is_same_file: bool) -> None:
        """The strongest pair first, unless one of its two fits another about as well."""
        scored = [(_affinity(self._old[b], self._new[a], is_same_file), b, a) for b, a in self._candidates()]
        waiting = sorted((each for each in scored if each[0]), reverse=True)
        while waiting:
            (best, before, after), *waiting = waiting
            if all(best - score >= _CLEAR_LEAD for score, b, a in waiting if b == before or a == after):
                self.found[before] = after
            waiting = [(score, b, a) for score, b, a in waiting if b != before and a != after]

    def _candidates(self) -> Iterable[tuple[int, int]]:
        if len(self._old) * len(self._new) <= _MOST_COMPARISONS:
            return [(before, after) for before in self._old for after in self._new]
        self.by_key(lambda each: signature(each.symbol), lambda then, now: _affinity(then, now, False) > 0)
        return []


def _grouped(declarations: dict[int, Known], key: Callable[[Known], Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for index, each in declarations.items():
        groups[key(each)].append(index)
    return groups


def _affinity(then: Known, now: Known, is_same_file: bool) -> float:
    """0 for two that cannot be the same one."""
    has_its_name = local_name(then.symbol) == local_name(now.symbol)
    has_its_symbol = then.symbol == now.symbol and not is_numbered(now.symbol)
    if not has_its_name and not _sizes_agree(then, now, 2):
        return 0
    like = _like(then, now)
    if like >= _ALIKE:
        is_plausible = is_same_file or has_its_name or (like >= _SURE and (now.size or 0) > TINY)
    elif not (is_same_file and has_its_name):
        is_plausible = False
    elif not then.sketch:
        is_plausible = has_its_symbol or _sizes_agree(then, now, 1.25)
    else:
        shared = max(share_within(then.sketch, now.sketch), share_within(now.sketch, then.sketch))
        is_tiny = min(then.size or 0, now.size or 0) <= TINY
        is_plausible = (has_its_symbol and is_tiny) or shared >= (_ALIKE if is_numbered(now.symbol) else _KINDRED)
    return like + _NAME_BONUS * has_its_name + _SYMBOL_BONUS * has_its_symbol if is_plausible else 0


def _like(then: Known, now: Known) -> float:
    if then.digest == now.digest:
        return 1
    return likeness(then.sketch, now.sketch) if then.sketch else 0


def _sizes_agree(one: Known, other: Known, factor: float) -> bool:
    if one.size is None or other.size is None:
        return True
    return max(one.size, other.size) <= factor * min(one.size, other.size) + 1
