"""Text as words, numerals and marks, each knowing its place and its dictionary forms."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from lsq_exact.exact.numerals import NUMERAL
from lsq_exact.prose.vocabulary import alike, concepts, entries, everyday, sort_of, table

_TOKEN = re.compile(
    r"""
      (?P<r2>      \$? (?<![^\W\d_]) [rR] (?:_?value)? \s?
                   (?: ² | (?:\^|\*\*|<sup>) \s? [{(]?2[})]? (?:\^|</sup>)? ) \$?
                 | (?<![^\W_]) [rR]2 (?![.,]?\d) )
    | (?P<markup>  \\ (?: hat | text\w* | math\w+ | left | right ) \b
                 | \b one['’]s \b | \[1\] | \*\* )
    | (?P<power>   (?<=[0-9]) (?<![eE]-[0-9]) \s? (?:[x×*]|\\times)
                   \s? 10 \s? \^? [{(]? [-−] [0-9]{1,3} [})]? )
    | (?P<symbol>  (?<![^\W\d_]) (?: [Hh] _?\{? [0oO₀1₁aA] | (?:[bBβß]|[Bb]eta) _?\{? [01₀₁] )
                   (?![^\W_]) )
    | (?P<negated> (?i: (?:do|does|did|is|are|was|were|ca|could|would|should|wo|has|have|ai|need)
                   n['’`]?t ) \b )
    | (?P<suffix>  (?<=\w) ['’] (?i:s|d|ll|re|ve|m) \b | (?<=[^\W\d_]) [0-9]+ (?:\.[0-9]+)? )
    | (?P<minus>   (?<=[0-9]) \s* [-−–] (?=\s*[0-9.(]) )
    | (?P<numeral> (?: (?<![\w%)]) [-−–] [$£€]? )?
                   (?: (?=[0-9]) | (?<![^\W\d_]) (?=\.) ) (?-x:NUMERAL) (?<!\.) )
    | (?P<word>    [A-Z]?[a-z]{2,} (?=[A-Z][a-z]) | [^\W\d_]+ )
    | (?P<stop>    [.!?] (?![^\W\d_]|\)\s*[a-z]) | \n\s*\n | \n(?=\s*[-*•A-Z])
                 | (?<=[a-z]{3})\.(?=[A-Z]) )
    | (?P<pause>   ; | \s[-–]+\s | — | [-=]+> | [→⇒] )
    | (?P<mark>    [,:()\[\]%=/&~≈$£€°±+<>≤≥≠*×] )
    """.replace("NUMERAL", NUMERAL.pattern),
    re.VERBOSE,
)
_RESPELLINGS = (
    (r"\$([^$]*[\\^_=][^$]*|-?[0-9.,]+)\$(?![0-9])", r" \1 "),  # these dollars are LaTeX's
    (r"(?<!\w)\+ve\b", "pos"),
    (r"(?<!\w)[-−]ve\b", "neg"),
    (r"(?<=[0-9])·(?=[0-9])", "."),
    (r"(?<=[0-9][eE])−", "-"),
    (r"(\.[0-9]+|[(\[]0),(?=[0-9]+\.[0-9]|[0-9]+[)\]])", r"\1 "),  # a pair, as in (2.1,4.7)
)
_SUBSCRIPTS = str.maketrans("₀₁o", "010")
_CONTRACTED = {"ca": "can", "wo": "will", "ai": "is"}
_AUXILIARIES = {"d": "would", "ll": "will", "re": "are", "ve": "have", "m": "am"}
_TAKE_IS = {"it", "that", "there", "what", "he", "she", "who"}
_ABBREVIATIONS = "approx vs e g avg est sq adj ie eg pop temp var lin reg".split()
_SHORTEST_TYPO = 4
_ENDINGS = (
    ("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"),
    ("ing", ""),
)  # fmt: skip
# These only look like forms of another word.
_INVARIABLE = "its his this thing being means meaning given using times ones".split()


class Token(NamedTuple):
    """A word as it was written, then the words that it may be a form of; or a numeral or mark."""

    kind: str  # word, numeral, stop, pause or mark
    forms: tuple[str, ...]
    start: int
    end: int
    capitals: bool

    @property
    def text(self) -> str:
        """The token as it was written, in lower case."""
        return self.forms[0]


def tokenise(text: str) -> list[Token]:
    """The words, numerals and marks of a text, with contractions spelt out."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(_respelt(text)):
        previous = tokens[-1].text if tokens else ""
        if match.lastgroup == "power":  # 2.2 × 10^-16 is one numeral
            exponent = re.findall("[0-9]+", match[0])[-1]
            tokens[-1] = tokens[-1]._replace(forms=(f"{previous}e-{exponent}",), end=match.end())
            continue
        for kind, word in _spelt_out(match.lastgroup or "", _plain(match[0]), previous):
            forms = _forms(word) if kind == "word" else (word,)
            tokens.append(Token(kind, forms, *match.span(), match[0].isupper()))
    return tokens


def _respelt(text: str) -> str:
    """The text at the same length, with its numerals as NUMERAL expects them."""
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _plain(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii() or text in ("ŷ", "≠"):
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spelt_out(kind: str, text: str, previous: str) -> Iterator[tuple[str, str]]:
    if kind == "r2":
        yield "word", "r2"
    elif kind == "symbol":
        yield "word", text[0].replace("β", "b").replace("s", "b") + text[-1].translate(_SUBSCRIPTS)
    elif kind == "markup":
        return
    elif kind == "minus":
        yield "mark", "−"
    elif kind == "negated":
        verb = text[: text.rindex("n")]
        yield from (("word", _CONTRACTED.get(verb, verb)), ("word", "not"))
    elif kind == "suffix":
        yield from (("word", word) for word in _suffix(text, previous))
    elif kind == "word":
        words = table("everyday")["misspellings"].get(text, text)
        yield from (("word", word) for word in words.split())
    elif not (text == "." and previous in _ABBREVIATIONS):
        yield kind, text


def _suffix(text: str, previous: str) -> list[str]:
    """Digits joined to a word (CO2) are part of it, and a possessive 's is nothing."""
    if text[0].isdigit():
        return [text]
    if text[1:] == "s":
        return ["is"] if previous in _TAKE_IS else []
    return [_AUXILIARIES.get(text[1:], text[1:])]


@lru_cache(maxsize=4096)
def _forms(word: str) -> tuple[str, ...]:
    forms = (word, *_bases(word))
    if any(form in _known() for form in forms):
        return forms
    meant = next((known for known in everyday("spelling") if _is_meant(word, known)), None)
    if not sort_of(forms):
        meant = meant or _mistyped(forms)
    elif meant and OSA.distance(word, meant) > 1:
        return forms  # "confidant" is a slip for "confident", but "interest" is no "intercept"
    return (*forms, meant, *_bases(meant)) if meant else forms


def _mistyped(forms: tuple[str, ...]) -> str | None:
    """The one known word that is a slip away from something that is no word at all."""
    for form in forms if len(forms[0]) >= _SHORTEST_TYPO else ():
        like = (known for known in _known() if known[0] == form[0] and len(known) > 3)
        near = [known for known in like if OSA.distance(form, known, score_cutoff=1) == 1]
        near = [known for known in near if sorted(known) == sorted(form)] or near
        if near:
            return near[0] if len(near) == 1 else None
    return None


@cache
def _known() -> frozenset[str]:
    units = (entries(listing) for sizes in table("units").values() for listing in sizes)
    return frozenset().union(concepts().branches, alike(), everyday("measures"), *units)


def _is_meant(word: str, known: str) -> bool:
    """By a slip, or with vowels left out as on a phone."""
    shortened = len(word) >= 4 and word[0] == known[0] and _without_vowels(known).fullmatch(word)
    return bool(shortened) or is_typo(word, known)


@cache
def _without_vowels(word: str) -> re.Pattern[str]:
    return re.compile(word[0] + re.sub("[aeiou]", r"\g<0>?", word[1:]))


def _bases(word: str) -> Iterator[str]:
    if word in _INVARIABLE or word.endswith(("ss", "eed")):
        return
    for ending, restored in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem + restored) >= 3:
            yield stem + restored
            if ending in ("ed", "ing") and not restored and stem[-1] == stem[-2]:
                yield stem[:-1]


def is_typo(word: str, meant: str) -> bool:
    """One slip in a word of five letters or more, or two in a long word that starts well."""
    if len(word) < 5 or word[0] != meant[0]:
        return False
    allowed = 2 if len(meant) >= 9 and word[:4] == meant[:4] else 1
    return OSA.distance(word, meant, score_cutoff=allowed) <= allowed
