"""Words that may name some other variable than x or y."""

import re

from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mention_runs import (
    Mention,
    Roles,
    Run,
    after,
    before,
    has,
    shows,
    where,
    with_roles,
)
from lsq_exact.prose.names import Name
from lsq_exact.prose.vocabulary import alike

_COLUMN = re.compile(r"\w+_\w+|`[^`\s]+`|\b[A-Z]?[a-z]+[A-Z][a-z]\w*|\b[a-z]{2,}\.[a-z]{2,}\b")
_OF_A_STRANGER = "MEASUREMENT+!X+!Y+!EITHER_NAME+!value"  # the "size" of "shoe size"
_NAMING = frozenset(["X", "Y", "SYNONYM", "X_UNIT", "Y_UNIT"])


def with_strangers(mentions: Run, text: str, names: dict[str, Name]) -> Run:
    """Tag each STRANGER, and take its name from a look-alike such as "shoe size"."""
    owners = ((i, "POSSESSIVE") for i, m in enumerate(mentions) if text[m.end :][:1] in ("'", "’"))
    marked = with_cues(with_roles(mentions, owners), "roles.cases")
    marked = with_roles(marked, _strangers(marked, text))
    for side, name in names.items():
        for index in where(marked, side):
            if rival := _rival(marked, index, name):
                marked[index] = marked[index]._replace(tags=marked[index].tags - _NAMING)
                marked = with_roles(marked, [(index, "STRANGER"), (index, "RIVAL")])
                marked = with_roles(marked, [(marked.index(rival), "STRANGER")])
    return marked


def _strangers(mentions: Run, text: str) -> Roles:
    columns = [range(*found.span()) for found in _COLUMN.finditer(text)]
    for index, mention in enumerate(mentions):
        if mention.is_a("X", "Y") or not mention.is_a("UNKNOWN", "INDIVIDUAL", "UNIT"):
            continue
        word = text[mention.start : mention.end].lower()
        counted = has(before(mentions, index, 2), "number", "many", "amount")
        if any(mention.start in column for column in columns):
            yield index, "COLUMN"  # written as a column's name, so taken from the data
        elif mention.is_a("INDIVIDUAL"):
            yield from [(index, "STRANGER")] if counted and not mention.is_a("OWNER") else []
        elif (
            index
            and text[mention.start : mention.end].istitle()
            and not mentions[index - 1].is_a("STOP")
        ):
            continue  # a proper name says where the data come from
        elif mention.is_a("UNKNOWN") and len(word) > 1 and not word.endswith("ly"):
            yield index, "STRANGER"
            if shows(after(mentions, index), _OF_A_STRANGER):
                yield (index + 1, "STRANGER")


def _rival(mentions: Run, index: int, name: Name) -> Mention | None:
    """The word beside part of a name that turns it into the name of something else."""
    mention = mentions[index]
    if mention.is_a("FULL_NAME", "GROUP", "UP", "DOWN", "EITHER_WAY"):
        return None
    if len(name.words) > 1 and mention.is_a(name.words[0].text):  # "blood sugar"
        later = after(mentions, index)
        if shows(later, "STRANGER+!INFLECTED|MEASUREMENT+!X+!Y+!UNIT+!EITHER_NAME"):
            return later[0]
    if shows(
        before(mentions, index, 2), f"{_OF_A_STRANGER}+!size+!use+!UNIT of"
    ) and not mention.is_a("MEASURE", "SYNONYM"):
        return mentions[index - 2]  # the "price of wheat" is not its yield
    if (earlier := before(mentions, index)) and _is_other_sort(earlier[0], name):
        return earlier[0]
    if not mention.is_a("MEASURE"):
        is_modifier = any(tag.endswith("ed") for tag in mention.tags)  # "dissolved nitrogen"
        nouns = (
            w
            for w in after(mentions, index)
            if _is_other_measure(w)
            or (is_modifier and w.is_a("STRANGER") and mention.is_a(name.words[0].text))
        )
        return next(nouns, None)
    if has(before(mentions, index, 2)[:1], *(word.text for word in name.words)):
        return None  # "total healthcare expenditure"
    later = [word for word in after(mentions, index, 3) if not word.is_a("FILLER", "a", "an")]
    owners = before(mentions, index) + (later[1:2] if has(later[:1], "of", "spent") else [])
    return next((word for word in owners if _is_other_owner(word, name)), None)


def _is_other_sort(word: Mention, name: Name) -> bool:
    """Whether a word takes the place of a name's first: "diastolic" for "systolic"."""
    if len(name.words) < 2:
        return False
    endings = tuple(ending for ending in ("ic", "ed") if name.words[0].text.endswith(ending))
    return word.is_a("STRANGER") and any(tag.endswith(endings) for tag in word.tags)


def _is_other_measure(word: Mention) -> bool:
    return word.is_a("STRANGER") and word.is_a("MEASUREMENT")


def _is_other_owner(word: Mention, name: Name) -> bool:
    """A "driver" is a rival for the car of "car age", but "babies" is none for "birth weight"."""
    if word.is_a("INDIVIDUAL"):
        return name.has_owner and not word.is_a("OWNER", "X", "Y", "CASES")
    is_verb = any(tag.endswith("ed") for tag in word.tags) and not word.is_a(*alike())
    return word.is_a("STRANGER") and not is_verb
