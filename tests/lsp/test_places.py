from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from smellwise.lsp.drift import Drift
from smellwise.lsp.positions import Positions

UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
lines = st.lists(st.sampled_from(["a", "b", "c", "d", "}", ""]), min_size=1, max_size=12)


@given(st.lists(st.text("aé€😀\f\u2028", min_size=1), min_size=1), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_position_counts_the_units_before_it(texts, line_end):
    for encoding, (codec, width) in UNITS.items():
        positions = Positions(line_end.join(texts), encoding)
        for index, text in enumerate(texts):
            place = index + 1, len(text) // 2
            expected = Position(index, len(text[: place[1]].encode(codec)) // width)
            assert positions.range(place, place).start == expected
            assert positions.offset((index + 1, 999)) == positions.offset((index + 1, len(text)))


@given(lines, lines)
def test_a_line_drifts_only_to_a_line_like_it_and_shares_it_with_no_other(old, new):
    drift = Drift("\n".join(old), "\n".join(new))
    moved = {line: now for line in range(1, len(old) + 1) if (now := drift.line(line))}
    assert all(old[line - 1] == new[now - 1] for line, now in moved.items())
    assert len(set(moved.values())) == len(moved)
    assert all(old.index(text) + 1 in moved for text in old if old.count(text) == new.count(text) == 1)
