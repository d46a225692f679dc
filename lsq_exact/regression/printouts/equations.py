"""The equation in a printout: in a calculator's letters, or with its numbers written in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.printouts.entries import entries
from lsq_exact.regression.printouts.printed_values import Found

LETTERS = set("abcdem")
_TERM = r"\b([a-em]) ?[*·]? ?(x(?:\^?\d)?|ln ?\(?x\)?)?"
_IN_LETTERS = re.compile(rf"(?<![a-z]){_TERM}(?: ?\+ ?{_TERM})+(?![\w^*])")
_NUMBER = r"\d*[.,]?\d+(?:[eE][-+]?\d+)?"
_PRODUCT = re.compile(rf"([-+]?) *({_NUMBER}) *\*? *([^\W\d](?:(?! *[-+] *{_NUMBER}).)*)?")
_IN_NUMBERS = re.compile(rf"= *(-? *{_NUMBER}[^=\n+-]*(?:[-+] *{_NUMBER}[^=\n+-]*)+)$", re.M)


def form_in(text: str) -> str:
    """A calculator's form of equation, such as "ax+b", or nothing."""
    match = _IN_LETTERS.search(text.lower())
    return re.sub(r"[ *·]", "", match[0]) if match and "x" in match[0] else ""


def lettered(found: list[Found], form: str) -> Iterator[Found]:
    """The figures called a, b and so on, as the coefficients that the form makes them."""
    if not form and {"a", "b"} <= {each.role for each in found}:
        raise InputError(
            "The output gives a and b, but not which is the slope. "
            "Add the calculator's own line y=ax+b or y=a+bx above them."
        )
    terms = {letter: term or "intercept" for letter, term in re.findall(_TERM, form)}
    for each in sorted(
        (f for f in found if f.role in terms), key=lambda f: terms[f.role][-1:].replace("x", "1")
    ):
        term = re.sub(r"ln\(?x\)?", "ln(x)", terms[each.role])
        yield replace(each, role="estimate", term=re.sub(r"x(\d)", r"x^\1", term))


def written_in(text: str) -> Iterator[Found]:
    """The coefficients of a line such as "Price = 172 - 3.31 Age"."""
    equation = _IN_NUMBERS.search(text)
    products = list(_PRODUCT.finditer(text, *equation.span(1))) if equation else []
    for product in products if any(product[3] for product in products) else []:
        printed = replace(next(entries(product[1] + product[2])).numbers[0], start=product.start(2))
        term = (product[3] or "intercept").strip()
        yield Found("estimate", f"{term}, in the equation", printed, term)
