"""Steps of reasoning as plain data. Importing this does not load SymPy."""

from collections.abc import Iterable
from dataclasses import dataclass

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, call
from lsq_exact.regression.notation import Notation

# A model with more than this is too long to read when it is written out.
MOST_COEFFICIENTS = 11


@dataclass(frozen=True)
class Explained:
    """`why` is one plain sentence. Lessons pick steps by `key`, which neighbours may share."""

    key: str
    why: str
    lines: tuple[Chain, ...]


@dataclass(frozen=True)
class Derivation:
    """A titled argument, step by step."""

    title: str
    steps: tuple[Explained, ...]


def step(key: str, why: str, *lines: Chain) -> Explained:
    """One step of an argument: a sentence and its lines."""
    return Explained(key, why, lines)


def derivative(function: Node, variable: Node) -> Node:
    """The formula ∂f/∂v."""
    return call("partial", function) / call("partial", variable)


def worded(template: str, notation: Notation) -> str:
    """With the notation's letters for the quantities named in braces, such as {slope}."""
    return template.format_map({name: show(node) for name, node in notation.symbols.items()})


def in_notation(title: str, steps: Iterable[Explained], notation: Notation) -> Derivation:
    """An argument with its quantities in a course's letters."""

    def written(each: Explained) -> Explained:
        lines = tuple(line.map(notation.written) for line in each.lines)
        return Explained(each.key, worded(each.why, notation), lines)

    return Derivation(worded(title, notation), tuple(map(written, steps)))
