"""Recognising the two groups of a 0/1 predictor: "men", "non-smokers", "who do not smoke"."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lsq_exact.prose.vocabulary import alike
from lsq_exact.prose.word_forms import Token, is_typo, tokenise

_NEGATIONS = frozenset(["not", "non", "no", "without", "never"])
_ANSWERS = {"yes": "", "true": "", "1": "", "no": "not ", "false": "not ", "0": "not "}
_SMALL_WORDS = frozenset(["a", "an", "the", "any", "be", "have", "group"])
_STEM = 4  # letters that "smoker" and "smoking" share


class Groups(NamedTuple):
    """The words that tell each group from the other."""

    words: tuple[tuple[Token, ...], ...]
    negated: int | None  # the group that is named as the other's negation, if one is

    def match(self, tokens: Sequence[Token], start: int) -> tuple[int, int]:
        """The group named at `start`, and in how many words; no words if none is."""
        at = start + (tokens[start].text in _NEGATIONS)
        at += at > start and at < len(tokens) and tokens[at].text in _SMALL_WORDS
        for group, words in enumerate(self.words):
            end = at
            while end < len(tokens) and self._is_among(tokens[end], words):
                end += 1
            if end > at:
                is_own = any(
                    _is_form_of(tokens[at], word) for word in words
                )  # "union" is no "un-ion"
                prefixed = self.negated is not None and _bare(tokens[at].text) != tokens[at].text
                prefixed = prefixed and not is_own
                return 1 - group if at > start or prefixed else group, end - start
        return 0, 0

    def _is_among(self, token: Token, words: Sequence[Token]) -> bool:
        text = token.text if self.negated is None else _bare(token.text)
        return text == "".join(word.text for word in words) or any(
            _is_form_of(token, word) or (self.negated is not None and _share_stem(text, word.text))
            for word in words
        )


@lru_cache(maxsize=64)
def groups_of(names: tuple[str, ...], variable: str) -> Groups:
    """The groups with these names. Those called "no" and "yes" take the variable's name."""
    spelt = (_ANSWERS[n.lower()] + variable if n.lower() in _ANSWERS else n for n in names)
    words = [[t for t in tokenise(name) if t.text not in _SMALL_WORDS] for name in spelt]
    for group, (own, other) in enumerate(zip(words, reversed(words), strict=True)):
        prefixed = own and other and _share_stem(_bare(own[0].text), other[0].text)
        if own and (own[0].text in _NEGATIONS or (prefixed and _bare(own[0].text) != own[0].text)):
            named = tuple(token for token in other if token.text != "with")
            return Groups(((), named) if group == 0 else (named, ()), group)
    distinct = (
        tuple(token for token in own if token.text not in [word.text for word in other])
        for own, other in zip(words, reversed(words), strict=True)
    )
    return Groups(tuple(distinct), None)


def _bare(word: str) -> str:
    return word.removeprefix("non").removeprefix("un")


def _share_stem(one: str, other: str) -> bool:
    return len(one) >= _STEM and one[:_STEM] == other[:_STEM]


def _is_form_of(token: Token, word: Token) -> bool:
    forms = {*word.forms, *(other for form in word.forms for other in alike().get(form, ()))}
    return not forms.isdisjoint(token.forms) or is_typo(token.text, word.text)
