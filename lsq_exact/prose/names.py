"""Recognising a variable by part of its name, a form of it, a synonym, a typo or its initials."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from lsq_exact.prose.units import numerator, units_of
from lsq_exact.prose.units import spellings as unit_spellings
from lsq_exact.prose.vocabulary import Phrases, alike, concepts, entries, everyday, table
from lsq_exact.prose.word_forms import Token, is_typo, tokenise
from lsq_exact.regression.variable import Variable

_LINKS = frozenset(["of", "in", "on", "per", "to", "the", "for", "at", "from", "by", "a", "and"])


class Match(NamedTuple):
    """Matches compare by length, then by how surely they name the variable."""

    length: int = 0
    whole: bool = False  # every word of the name, in order
    literal: bool = False  # one of the name's own words, not only a synonym


class Name(NamedTuple):
    """All the ways in which one variable may be named."""

    spellings: tuple[tuple[Token, ...], ...]  # the name, then each alias
    words: tuple[Token, ...]
    synonyms: frozenset[str]
    initials: frozenset[str]
    units: frozenset[str]
    unit: tuple[Token, ...]
    zeros: Phrases  # ways to say that it is zero: "brand new" for an age
    ups: frozenset[str]  # words that mean more of it, though not of everything: "faster"
    downs: frozenset[str]

    @property
    def has_owner(self) -> bool:
        """Whether the name says whose measurement it is, as "car age" does."""
        return any(map(is_individual, self.words))

    def is_told_by(self, tokens: Sequence[Token]) -> bool:
        """Whether these words of the name are more than a bare measure, such as "size"."""
        telling = [word for word in self.words if _identifies(word) and not is_measure(word)]
        own = any(map(self._has_literally, tokens))
        *modifiers, head = self.spellings[0] or tokens
        heads = {*head.forms, *(other for form in head.forms for other in alike().get(form, ()))}
        if len(tokens) == 1 and modifiers and not heads.isdisjoint(tokens[0].forms):
            return False  # the "bill" of "heating bill"
        own_word = any(_akin(token, word) for token in tokens for word in telling)
        return (
            own_word
            or (own and not telling)
            or any(_identifies(t) and not is_measure(t) for t in tokens)
        )

    def unit_length(self, tokens: Sequence[Token], start: int) -> int:
        """A compound unit, such as L/100 km, holds no number and no "per" of the writer's own."""
        compound = any(token.text in ("per", "/") for token in self.unit[1:])
        return len(self.unit) if compound and _spells(tokens, start, self.unit) else 0

    def match(self, tokens: Sequence[Token], start: int) -> Match:
        """The longest mention of the variable that starts at a token."""
        return max(
            self._whole(tokens, start), self._part(tokens, start), self._spelt(tokens, start)
        )

    def _whole(self, tokens: Sequence[Token], start: int) -> Match:
        if tokens[start].capitals and tokens[start].text in self.initials:
            return Match(1, whole=True, literal=True)  # DO for dissolved oxygen
        if any(tokens[start].text == "".join(t.text for t in words) for words in self.spellings):
            return Match(1, whole=True, literal=True)  # "homeruns" for home runs
        lengths = (len(spelling) for spelling in self.spellings if _spells(tokens, start, spelling))
        length = max(lengths, default=0)
        return Match(length, bool(length), bool(length))

    def _part(self, tokens: Sequence[Token], start: int) -> Match:
        """A run of the name's words in any order, perhaps with one small word between two."""
        run: list[Token] = []
        end = start
        for index in range(start, len(tokens)):
            token = tokens[index]
            if self._has(token) and not any(_same_word(token, seen) for seen in run):
                run.append(token)
                end = index + 1
            elif not (run and index == end and self._is_link(token)):
                break
        measured = any(_identifies(word) and not is_individual(word) for word in self.words)
        if not any(_identifies(word) and not (measured and is_individual(word)) for word in run):
            return Match()
        return Match(end - start, literal=any(map(self._has_literally, run)))

    def _spelt(self, tokens: Sequence[Token], start: int) -> Match:
        """An abbreviated name written out: "miles per gallon" for mpg."""
        for word in self.words:
            run = tokens[start : start + len(word.text)]
            is_long = len(run) >= 3 or (len(run) == 2 and len(self.words) > 1)
            spelt = is_long and "".join(token.text[0] for token in run) == word.text
            if spelt and not (_is_known(run[0]) or _is_known(run[-1])):
                return Match(len(run), literal=True)
        return Match()

    def _is_link(self, token: Token) -> bool:
        return token.text == "of" or any(
            token.text == word.text for spelling in self.spellings for word in spelling
        )

    def _has(self, token: Token) -> bool:
        return self._has_literally(token) or not self.synonyms.isdisjoint(token.forms)

    def _has_literally(self, token: Token) -> bool:
        if token.text in _LINKS or token.kind not in ("word", "numeral"):
            return False
        if any(_same_word(token, word) for word in self.words):
            return True
        return not (_is_known(token) or _is_unit(token)) and (
            token.text in self.initials or any(_akin(token, word) for word in self.words)
        )


@lru_cache(maxsize=64)
def name_of(variable: Variable) -> Name:
    """The ways to name a variable, from its name, its aliases and its unit."""
    spellings = tuple(tuple(tokenise(text)) for text in (variable.name, *variable.aliases))
    words = [w for s in spellings for w in s if w.kind in ("word", "numeral")]
    words = [word for word in words if word.text not in _LINKS]
    forms = {form for word in words for form in word.forms}
    synonyms = frozenset().union(*(alike().get(form, ()) for form in forms))
    own = units_of(variable)
    synonyms |= {"duration"} if any(unit.measures == "time" for unit in own) else set()
    units = {word for word, senses in unit_spellings().items() if not own.isdisjoint(senses)}
    units.update(*(token.forms for token in numerator(variable.unit) if _is_unit_word(token)))
    free = (f"{word} free, free of {word}, {word}less" for word in forms | synonyms)
    return Name(
        spellings=spellings,
        words=tuple(words),
        unit=tuple(tokenise(variable.unit)),
        synonyms=synonyms,
        initials=frozenset().union(*map(_initials, (*spellings, tokenise(variable.unit)))),
        units=frozenset(units),
        zeros=Phrases.of({"ZERO": ", ".join([_said_of("zero", forms | synonyms | units), *free])}),
        ups=frozenset(entries(_said_of("more", forms | synonyms))),
        downs=frozenset(entries(_said_of("less", forms | synonyms))),
    )


def is_individual(token: Token) -> bool:
    """Whether the word is for a kind of thing that gets measured: a student, a car."""
    return not _listed("individuals").isdisjoint(token.forms)


def is_measure(token: Token) -> bool:
    """Whether the word is for a measurement that many things have: a size, a time."""
    return not _listed("measures").isdisjoint(token.forms) or any(
        form in unit_spellings() for form in token.forms
    )


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(everyday(key))


def _said_of(sense: str, words: Collection[str]) -> str:
    """The phrases that have this sense for a variable with one of the words in its name."""
    listings = table("everyday")[sense].items()
    return ", ".join(phrases for of, phrases in listings if any(w in words for w in entries(of)))


def _initials(words: Sequence[Token]) -> set[str]:
    letters = "".join(word.text[0] for word in words if word.text.isalpha())[:12]
    return {letters[i:j] for i in range(len(letters)) for j in range(i + 2, len(letters) + 1)}


def _is_unit_word(token: Token) -> bool:
    return token.kind == "word" and token.text not in _LINKS and "unit" not in token.forms


def _identifies(token: Token) -> bool:
    return token.text[0].isalpha() and token.text not in everyday("vague")


def _is_unit(token: Token) -> bool:
    return any(form in unit_spellings() and len(form) > 3 for form in token.forms)


def _is_known(token: Token) -> bool:
    return bool(concepts().longest([token.forms], 0)[0])


def _spells(tokens: Sequence[Token], start: int, spelling: Sequence[Token]) -> bool:
    run = tokens[start : start + len(spelling)]
    return len(run) == len(spelling) and all(map(_same_word, run, spelling))


def _same_word(token: Token, word: Token) -> bool:
    return any(form in word.forms for form in token.forms)


@lru_cache(maxsize=8192)
def _akin_words(written: str, word: str) -> bool:
    short, long = sorted((written, word), key=len)
    shared = len(list(takewhile(bool, map(str.__eq__, written, word))))
    abbreviated = len(short) >= 3 and shared == len(short)
    derived = shared >= 5 and shared >= len(short) - 3
    compound = len(short) >= 4 and long.endswith(short)
    return abbreviated or derived or compound or is_typo(written, word) or _skeleton(short, long)


def _akin(token: Token, word: Token) -> bool:
    return token.text.isalpha() and any(
        _akin_words(written, form) for written in token.forms for form in word.forms
    )


def _skeleton(short: str, long: str) -> bool:
    """A word with its vowels left out: hwy for highway."""
    letters = iter(long)
    return (
        len(short) >= 3
        and set(short).isdisjoint("aeiou")
        and short[0] == long[0]
        and all(letter in letters for letter in short)
    )
