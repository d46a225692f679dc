"""The grammar of typed maths. Nothing typed is ever executed, and its size is bounded first.

sum     = [sign] product {sign product}
product = factor {("*" | "/" | nothing) factor}       3/5x is (3/5)x
factor  = sign factor | atom ["%"] ["^" factor]
atom    = number | name | "(" sum ")" | ("√" | "ln") atom | "Σ" product | "\\frac" atom atom
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import NoReturn

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import constant
from lsq_exact.exact.tokens import LARGEST_EXPONENT, Comma, Token, tokenise
from lsq_exact.exact.tree import (
    Call,
    Node,
    Number,
    Operation,
    Symbol,
    call,
    children,
    references,
    sqrt,
    total,
)
from lsq_exact.exact.typography import clean
from lsq_exact.exact.values import Undefined, to_fraction

MOST_CHARACTERS = 3000
MOST_TOKENS = 300
DEEPEST_NESTING = 30
MOST_DIGITS_WORKED = 4000
HIGHEST_POWER_OF_LETTERS = 6

# Among the names, these allow logarithms, e, and letters in a power, as in y = 4e^(0.1x).
CURVES: Mapping[str, Node] = {
    **{name: Symbol(name) for name in ("ln", "log10", "exp")},
    "e": call("exp", 1),
}

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STARTS_ATOM = ("name", "√", "Σ", "sum", "abs", "frac", *_CLOSERS)


def parse_chain(
    text: str, names: Mapping[str, Node] | None = None, comma: Comma = "decimal"
) -> tuple[Node, ...]:
    """The expressions between the = signs. `names` gives the meaning of each word allowed."""
    return _Parser(cleaned(text), names or {}, comma).chain()


def parse(text: str, names: Mapping[str, Node] | None = None, comma: Comma = "decimal") -> Node:
    """One expression, as a tree."""
    first, *rest = parse_chain(text, names, comma)
    if rest:
        raise UnreadableError("One expression is wanted here, without an = sign.")
    return first


def cleaned(text: str, longest: int = MOST_CHARACTERS) -> str:
    """Typed text in the grammar's own signs, once its length has been checked."""
    if len(text) > longest:
        raise UnreadableError(f"That is too long: the limit is {longest:,} characters.")
    return clean(text)


def degree(node: Node) -> int:
    """At least the highest power of the letters. A root of one, or dividing by one, counts 2."""
    if isinstance(node, Symbol):
        return 1
    degrees = [degree(child) for child in children(node)]
    if not any(degrees):
        return 0
    if isinstance(node, Operation):
        if node.operator == "^":
            return degrees[0] * (1 if _exponent(node.right) == 1 else max(2, _size(node.right)))
        if node.operator == "/" and degrees[1]:
            return max(2, *degrees)
        return max(degrees) if node.operator in ("+", "-") else sum(degrees)
    return (
        max(degrees)
        if isinstance(node, Call) and node.function in ("neg", "sum")
        else max(2, *degrees)
    )


def _digits_worked(node: Node) -> int:
    """A bound on the length of the numbers that evaluating it can make."""
    if isinstance(node, Number):
        return len(node.decimal.as_tuple().digits) + abs(int(node.decimal.as_tuple().exponent))
    if isinstance(node, Operation) and node.operator == "^":
        return _digits_worked(node.left) * max(1, _size(node.right))
    return max(1, sum(map(_digits_worked, children(node))))


def _exponent(node: Node) -> Fraction:
    value = constant(node)
    return Fraction(0) if isinstance(value, Undefined) else to_fraction(value)


def _size(exponent: Node) -> int:
    return ceil(abs(_exponent(exponent)))


class _Parser:
    def __init__(self, text: str, names: Mapping[str, Node], comma: Comma) -> None:
        self.text = text
        self.tokens = list(islice(tokenise(text, names, comma), MOST_TOKENS + 1))
        self.index = self.depth = 0
        self.takes_curves = "exp" in names
        if self.tokens[-1].kind != "end":
            self.fail(
                f"That is too long: the limit is {MOST_TOKENS} numbers and signs.", self.tokens[-1]
            )

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.index += 1
        return self.tokens[self.index - 1]

    def fail(self, reason: str, token: Token | None = None) -> NoReturn:
        raise UnreadableError(reason, self.text, (token or self.next).position)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            self.fail(f"That is nested too deeply: the limit is {DEEPEST_NESTING} levels.")
        yield
        self.depth -= 1

    def bounded(self, node: Node, token: Token) -> Node:
        if _digits_worked(node) > MOST_DIGITS_WORKED:
            self.fail(
                f"That is too large to work out: the limit is {MOST_DIGITS_WORKED} digits.", token
            )
        if degree(node) > HIGHEST_POWER_OF_LETTERS:
            self.fail(
                f"Letters may be raised to at most the power {HIGHEST_POWER_OF_LETTERS}.", token
            )
        return node

    def chain(self) -> tuple[Node, ...]:
        sides = [self.sum()]
        while self.take("=", "≈"):
            sides.append(self.sum())
        if self.next.kind == "number":
            self.fail("This number follows another value with no sign between them.")
        if self.next.kind in _CLOSERS.values():
            self.fail("This bracket closes nothing.")
        if self.next.kind != "end":
            self.fail(f"“{self.next.kind}” cannot stand here.")
        return tuple(self.bounded(side, self.tokens[0]) for side in sides)

    def sum(self) -> Node:
        node = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            node = node + self.product() if sign.kind == "+" else node - self.product()
        return node

    def product(self, under_sum: bool = False) -> Node:
        """Under a Σ it ends at a division or at the next Σ, as in ΣxΣy/n."""
        node, divided = self.factor(), False
        while not (under_sum and self.leaves_sum()):
            if sign := self.take("*", "/"):
                divided = sign.kind == "/"
                node = node / self.factor() if divided else node * self.factor()
            elif self.stands_beside():
                if divided and self.next.kind == "√":
                    self.fail("Is this root on top of the fraction or underneath? Add brackets.")
                node, divided = node @ self.factor(), False
            else:
                break
        return node

    def leaves_sum(self) -> bool:
        after_times = self.tokens[self.index + (self.next.kind == "*")]
        return self.next.kind == "/" or after_times.kind in ("Σ", "sum")

    def stands_beside(self) -> bool:
        after_bracket = self.tokens[self.index - 1].kind == ")" and self.next.kind == "number"
        return after_bracket or self.next.kind in _STARTS_ATOM

    def factor(self) -> Node:
        with self.nested():
            if sign := self.take("+", "-"):
                return -self.factor() if sign.kind == "-" else self.factor()
            node = self.atom()
            return self.raised(node / 100 if self.take("%") else node)

    def raised(self, base: Node) -> Node:
        if not (sign := self.take("^")):
            return base
        exponent = self.bounded(self.factor(), sign)
        if base == CURVES["e"]:
            return call("exp", exponent)
        if references(exponent) and not self.takes_curves:
            self.fail("A power must be a number, not a letter.", sign)
        if _size(exponent) > LARGEST_EXPONENT:
            self.fail(f"A power may be at most {LARGEST_EXPONENT}.", sign)
        return self.bounded(base**exponent, sign)

    def atom(self) -> Node:
        token = self.take("number", *_STARTS_ATOM)
        if token is None:
            if self.next.kind != "end":
                self.fail(f"A number is missing before “{self.next.kind}”.")
            self.fail(
                "Something is missing at the end." if self.index else "There is nothing to read."
            )
        if isinstance(token.node, Symbol) and self.takes_curves and token.node.name in CURVES:
            with self.nested():
                return call(token.node.name, self.atom())
        if token.node:
            return token.node
        if token.kind in _CLOSERS:
            return self.bracketed(token)
        if token.kind in ("Σ", "sum"):
            return self.summed(token)
        with self.nested():
            inside = self.atom()
            if token.kind == "frac":
                return inside / self.atom()
            return sqrt(inside) if token.kind == "√" else call("abs", inside)

    def bracketed(self, opener: Token) -> Node:
        inside = self.sum()
        if self.next.kind == "number":
            self.fail("This number follows another value with no sign between them.")
        if not self.take(_CLOSERS[opener.kind]):
            self.fail("This bracket is never closed.", opener)
        return inside

    def summed(self, token: Token) -> Node:
        ahead = [later.kind for later in self.tokens[self.index : self.index + 4]]
        as_call = token.kind == "sum" and ahead == ["(", "name", ")", "^"]
        term = self.product(under_sum=True)
        # sum(x)^2 squares the sum, as in a program, but sum(y - a)^2 is how people type Σ(y − a)².
        match term:
            case Operation("^", Symbol() as letter, exponent) if as_call:
                return total(letter) ** exponent
        return total(term)
