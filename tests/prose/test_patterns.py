import pytest

from lsq_exact.prose.patterns import Passage

PASSAGE = Passage([{"a"}, {"b", "B"}, {"b"}, {"c"}, {"a", "B"}])


@pytest.mark.parametrize(
    ("pattern", "shown"),
    [
        ("a b", True), ("a c", False), ("a c|b", True), ("a b+!B", False), ("c b? a", True),
        ("a b? c", False), ("a b* c", True), ("a ~1 c", False), ("a ~2 c", True),
        ("b ... a", True), ("c ... b", False), ("^ b", False), ("^ a", True), ("c $", False),
        ("B $", True), ("c & a b", True), ("c & !a b", False), ("c & !a c", True),
    ],
)  # fmt: skip
def test_matching(pattern, shown):
    assert PASSAGE.shows(pattern) == shown


@pytest.mark.parametrize(
    ("pattern", "positions"),
    [("[b]", [1, 2]), ("[b] c", [2]), ("b ... [B]", [4]), ("[b] & d", []), ("c", [0, 1, 2, 3, 4])],
)
def test_marking(pattern, positions):
    assert list(PASSAGE.marked(pattern)) == positions
