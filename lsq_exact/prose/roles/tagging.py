"""What every kind of role-finder shares."""

from collections.abc import Callable, Iterable, Iterator

from lsq_exact.prose.clauses import Run, by_clause, has
from lsq_exact.prose.context import Context
from lsq_exact.prose.numbers import Number

Roles = Iterator[tuple[int, str]]  # the index of a mention, and a tag to give it
_LABELS = ("R2", "R", "CORRELATION", "SLOPE", "INTERCEPT", "S", "OTHER_STATISTIC")
_BETWEEN_LABEL_AND_NUMBER = (
    "EQUALS",
    "BE",
    "of",
    "value",
    "coefficient",
    "score",
    "<",
    "get",
    "exactly",
)


def with_roles(runs: Iterable[Run], finder: Callable[[Run], Iterable[tuple[int, str]]]) -> Run:
    """Apply `finder` to each run, and join the runs again."""
    read: Run = []
    for run in runs:
        tagged = list(run)
        for index, tag in finder(run):
            tagged[index] = tagged[index].tagged(tag)
        read += tagged
    return read


def numbers(run: Run) -> Iterator[tuple[int, Number]]:
    """The numbers that are asserted."""
    for index, mention in enumerate(run):
        if mention.number is not None and mention.is_a("NUMBER"):
            yield index, mention.number


def quoted(clause: Run) -> Roles:
    """A number that is only reported ("r = 0.8") is QUOTED, and IS_R or whatever it is called."""
    for index, _ in numbers(clause):
        before = [m for m in clause[:index] if not m.is_a(*_BETWEEN_LABEL_AND_NUMBER)]
        labels = [label for label in _LABELS if has(before[-1:], label)] or _far_labels(
            clause, index
        )
        if _is_in_equation(clause, index) or _is_incidental(clause, index):
            yield index, "QUOTED"
        elif labels and not has(clause[index + 1 : index + 3], "VARIATION"):
            yield from ((index, tag) for tag in ("QUOTED", f"IS_{labels[0]}"))


def _far_labels(clause: Run, index: int) -> list[str]:
    """The label in "the correlation between x and y is 0.8" and in "r(30) = 0.8"."""
    if not has(clause[max(0, index - 1) : index], "BE", "EQUALS"):
        return []
    pairs = zip(clause[: index - 1], clause[1:index], strict=True)
    heads = [head for head, after in pairs if after.is_a("between", "for", "of", "NUMBER")]
    plain = not has(clause[: index - 1], "BE", "SAY", "EXPLAIN", "when", "VARIATION")
    return [label for label in _LABELS if plain and has(heads, label)]


def tangents(clause: Run) -> Roles:
    """A clause with unfamiliar words that does not name both variables may be about others."""
    named = [mention for mention in clause if not mention.is_a("SYNONYM")]
    if has(clause, "UNKNOWN") and not (has(named, "X") and has(named, "Y")):
        yield from ((index, "TANGENT") for index in range(len(clause)))


def _is_in_equation(clause: Run, index: int) -> bool:
    neighbours = clause[max(0, index - 1) : index + 2]
    return has(clause[:index], "=") and has(neighbours, "+", "−", "*", "×") and _has_terms(clause)


def _is_incidental(clause: Run, index: int) -> bool:
    """The 30 of "r(30) = 0.8", or the 95% of an interval."""
    after = clause[index + 1 : index + 2]
    level = clause[index].is_a("PERCENT") and has(after, "OTHER_STATISTIC", "level")
    return level or (has(after, "=") and has(clause[max(0, index - 1) : index], *_LABELS))


def _has_terms(clause: Run) -> bool:
    return sum(mention.is_a("NUMBER") for mention in clause) > 1


def with_wrong_value(
    mentions: Run, own_label: str | None, right: tuple[str, ...] = ("VALUE",)
) -> Run:
    """A number CLAIMED for the quantity is wrong, unless another claim gives the right one."""
    claims = [mention for mention in mentions if mention.is_a("CLAIMED")]
    if own_label and not claims and not has(mentions, *right):
        claims = [mention for mention in mentions if mention.is_a(own_label)]
    if has(claims, *right):
        return mentions
    return [m.tagged("WRONG_VALUE") if m in claims else m for m in mentions]


def with_paraphrases(mentions: Run, context: Context, slots: dict[str, str]) -> Run:
    """Take unfamiliar words in a variable's slot as its name, if the other variable is named.

    No list holds every way to say "pitch speed"; but where x belongs, "velocity" can only be x.
    """
    for side, other, variable in (("X", "Y", context.x), ("Y", "X", context.y)):
        if len(variable.name) > 1 and has(mentions, other) and not has(mentions, side):
            mentions = [
                m.tagged(side, "PARAPHRASE")
                if m.is_a(slots[side]) and m.is_a("UNKNOWN", "EITHER_NAME", f"{side}_UNIT")
                else m
                for m in mentions
            ]
    return mentions


def clausewise(mentions: Run, *finders: Callable[[Run], Iterable[tuple[int, str]]]) -> Run:
    for finder in finders:
        mentions = with_roles(by_clause(mentions), finder)
    return mentions
