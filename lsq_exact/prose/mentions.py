"""Step 1: what each stretch of the text refers to: a variable, a number or a concept."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from lsq_exact.prose.context import Context
from lsq_exact.prose.groups import Groups, groups_of
from lsq_exact.prose.mention_runs import Mention, Run
from lsq_exact.prose.names import Match, Name, is_individual, name_of
from lsq_exact.prose.other_variables import with_strangers
from lsq_exact.prose.units import spellings
from lsq_exact.prose.vocabulary import Forms, concepts, everyday, sort_of, table
from lsq_exact.prose.word_forms import Token, tokenise
from lsq_exact.prose.written_numbers import Number, number_at
from lsq_exact.regression.variable import Variable

_MARKS = {",": "COMMA", "(": "OPEN", "[": "OPEN", ")": "CLOSE", "]": "CLOSE"}


def find_mentions(text: str, context: Context) -> Run:
    """Every stretch of the text, tagged with what it may refer to."""
    return list(_mentions(text, context.x, context.y, context.groups))


@lru_cache(maxsize=1024)  # a class repeats its sentences, whatever each variant's numbers are
def _mentions(text: str, x: Variable, y: Variable, group_names: tuple[str, ...]) -> Run:
    names = {"X": name_of(x), "Y": name_of(y)}
    groups = groups_of(group_names, x.name) if group_names else None
    return with_strangers(list(_scan(tokenise(text), names, groups)), text, names)


def _scan(
    tokens: Sequence[Token], names: dict[str, Name], groups: Groups | None
) -> Iterator[Mention]:
    forms = [token.forms for token in tokens]
    start = 0
    while start < len(tokens):
        tags, length, number = _longest_reading(tokens, forms, start, names)
        group, naming = groups.match(tokens, start) if groups else (0, 0)
        zero, implied = names["X"].zeros.longest(forms, start)
        if naming and (naming >= length or "FULL_NAME" not in tags):
            tags, length, number = {"X", "GROUP", f"GROUP_{group}"}, naming, None
        elif implied and zero >= length and "FULL_NAME" not in tags:
            tags, length, number = {"X", "IMPLIED_ZERO"}, zero, None
        yield Mention(frozenset(tags), tokens[start].start, tokens[start + length - 1].end, number)
        start += length


def _longest_reading(
    tokens: Sequence[Token], forms: Sequence[Forms], start: int, names: dict[str, Name]
) -> tuple[set[str], int, Number | None]:
    length, senses = concepts().longest(forms, start)
    if _cuts_into_a_name(tokens, range(start, start + length), names):
        length, senses = concepts().longest(forms[start : start + 1], 0)
    match, sides = _best_name(tokens, start, names)
    number, end = number_at(tokens, start) or (None, start)
    if number and (end - start > match.length or _is_bare(match)) and end - start >= length:
        return _number_tags(number, tokens[start:end], names), end - start, number
    for side, name in names.items():
        if (unit := name.unit_length(tokens, start)) > max(length, match.length):
            words = tokens[start].forms
            return {"UNIT", f"{side}_UNIT", *words} | (sides if match.length else set()), unit, None
    tags = set(_name_or_senses(match, sides, length, senses))
    length = max(length, match.length, 1)
    for side in tags.intersection(names):
        if not match.whole and not names[side].is_told_by(tokens[start : start + length]):
            tags = tags | {"MEASURE"}
    if length == 1:
        tags |= _word_tags(tokens[start], names, known=bool(tags))
    elif not tags.isdisjoint(names):
        tags |= _direction_tags(tokens[start : start + length], names)
    return tags, length, None


def _cuts_into_a_name(tokens: Sequence[Token], phrase: range, names: dict[str, Name]) -> bool:
    """There is no "in average" in "the variation in average temperature"."""
    matches = ((index, _best_name(tokens, index, names)[0]) for index in phrase[1:])
    return any(match.whole and index + match.length > phrase.stop for index, match in matches)


def _is_bare(match: Match) -> bool:
    return match.length <= 1 and not match.whole


def _best_name(
    tokens: Sequence[Token], start: int, names: dict[str, Name]
) -> tuple[Match, set[str]]:
    """A word that both names share decides nothing."""
    x, y = (name.match(tokens, start) for name in names.values())
    if x == y:
        return x, {"X", "Y"} if x.whole else {"EITHER_NAME"}
    return max(x, y), {"X" if x > y else "Y"}


def _name_or_senses(match: Match, sides: set[str], length: int, senses: set[str]) -> set[str]:
    """The longer reading wins. A single word may be both a name and something else."""
    if match.length < max(length, 1):
        return senses
    if match.whole:
        sides = sides | {"FULL_NAME"}
    if match.length > 1:
        return senses if length == match.length and not match.whole else sides
    if not match.whole and not senses.isdisjoint(everyday("stronger_than_a_name")):
        return senses
    if not match.literal:
        return sides | senses.difference(everyday("weaker_than_a_synonym")) | {"SYNONYM"}
    return sides | senses.difference(
        everyday("weaker_than_a_name"), everyday("stronger_than_a_name")
    )


def _word_tags(token: Token, names: dict[str, Name], known: bool) -> set[str]:
    if token.kind in ("stop", "pause"):
        return {token.kind.upper(), token.text}
    tags = {*token.forms, *_unit_tags(token.forms, names), *_way_tags([token], names)}
    if is_individual(token):
        owns = any(
            form in word.forms
            for name in names.values()
            for word in name.words
            for form in token.forms
        )
        owns = owns or any(
            token.forms[-1] in name.synonyms or token.text in name.synonyms
            for name in names.values()
        )
        tags |= {"INDIVIDUAL", "OWNER"} if owns else {"INDIVIDUAL"}
    if token.text.endswith(("ed", "ing", "s")) and len(token.forms) > 1:
        tags |= {"INFLECTED", "PLURAL" if token.text.endswith("s") else "PARTICIPLE"}
    if token.text.endswith("ing") and "INFLECTED" in tags:
        tags.add("GERUND")
    if any(form in everyday("measures") for form in token.forms):
        tags.add("MEASUREMENT")
    if token.text.endswith("er") and not known and "INDIVIDUAL" not in tags:
        tags.add("ENDS_IN_ER")
    if token.text in _MARKS:
        tags.add(_MARKS[token.text])
    elif not known and token.text.isalpha() and "UNIT" not in tags:
        tags |= {"UNKNOWN", sort_of(token.forms) or "UNKNOWN"}
    if len(token.text) == 1:
        tags.add("LETTER")
    return tags


def _direction_tags(tokens: Sequence[Token], names: dict[str, Name]) -> set[str]:
    """ "Older cars" both names a variable and moves it."""
    own = {word.text for name in names.values() for word in name.words}
    senses = (concepts().longest([t.forms], 0)[1] for t in tokens if t.text not in own)
    return set().union(*senses) & {"UP", "DOWN", "EITHER_WAY"} | _way_tags(tokens, names)


def _way_tags(tokens: Sequence[Token], names: dict[str, Name]) -> set[str]:
    """Which way a word such as "faster" points for each variable."""
    forms = {form for token in tokens for form in token.forms}
    return {
        f"{side}_{way}"
        for side, name in names.items()
        for way, words in (("UP", name.ups), ("DOWN", name.downs))
        if not words.isdisjoint(forms)
    }


def _unit_tags(forms: Iterable[str], names: dict[str, Name]) -> set[str]:
    tags = {f"{side}_UNIT" for side, name in names.items() if not name.units.isdisjoint(forms)}
    if tags or any(form in spellings() for form in forms):
        tags.add("UNIT")
    return tags


def _number_tags(number: Number, tokens: Sequence[Token], names: dict[str, Name]) -> set[str]:
    signs = {sign for token in tokens for sign in "$£€%" if sign in token.text}
    signs |= {"%"} if number.form == "percent" else set()
    tags = {"NUMBER", number.form.upper(), *signs, *_unit_tags(signs, names)}
    if number.looseness:
        tags.add(number.looseness.upper())
    if number.value == 0:
        tags.add("ZERO")
    if abs(number.value) == number.place == 1 and not number.looseness:
        tags.add("UNITY")
    if scales := table("numbers")["scales"].keys() & tokens[-1].forms:
        tags |= {*scales, "SCALED" if tokens[1:] else "SCALE"}
    if tokens[-1].text == "one":
        tags.add("one")
    return tags
