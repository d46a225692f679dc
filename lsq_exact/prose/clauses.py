"""Step 2: sentences and clauses."""

from collections.abc import Iterator
from itertools import takewhile

from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mention_runs import Mention, Run, has, shows, until, where

_THE_MORE = "UP+AFTER_THE|DOWN+AFTER_THE|EITHER_WAY+AFTER_THE"
_ASKS = (
    "^ JOINT? BE|HELPER|what|how|why|which|PORTION ... ?+STOP",
    "^ decide+!INFLECTED|determine+!INFLECTED ... whether",
    "^ PREPOSITION how|PORTION ... ?+STOP",
    "JOINT what|how|PORTION ... VARIATION|Y ... ?+STOP",
    "COMMA BE|HELPER there|X|Y|CASES|we ... ?+STOP",
    "^ say|state|tell|find|work+!INFLECTED ~1 what|how|whether|PORTION",
    "^ what do|does|is & !SAY ~1 BE",
    "decide|determine|test|state|say whether & !i|we|NEGATION|to|SAY+INFLECTED",
    "^ explain|describe|interpret|discuss|comment|calculate & ^ !INFLECTED",
)


def with_clauses(mentions: Run) -> Run:
    """The mentions in reading order, each with its sentence and clause numbers."""
    clauses = (
        (number, clause)
        for number, sentence in enumerate(_sentences(mentions))
        for stretch in _asides_last(sentence)
        for clause in _clauses(stretch)
    )
    return [
        mention._replace(sentence=sentence, clause=number)
        for number, (sentence, clause) in enumerate(clauses)
        for mention in clause
    ]


def _sentences(mentions: Run) -> Iterator[Run]:
    """The statements. A question or an instruction asserts nothing, and is left out."""
    sentence: Run = []
    asked: Run = []
    for mention in [*with_cues(mentions, "clauses.fillers"), Mention(frozenset(["STOP"]), 0, 0)]:
        if not mention.is_a("STOP"):
            sentence += [] if mention.is_a("FILLER") else [mention]
            continue
        if shows(asked, "^ PORTION of") and shows(
            sentence, "NUMBER of? it? $ & !BE|HELPER|EXPLAIN"
        ):
            sentence += asked[1:]  # "How much of it is explained? 60%."
        asked = sentence if shows([*sentence, mention], *_ASKS) else []
        if asked:
            sentence = sentence[until(sentence, 0, ":", "PAUSE").stop + 1 :]
        if sentence:
            yield with_cues(sentence, "clauses.words")
        sentence = []


def _asides_last(sentence: Run) -> list[Run]:
    """The sentence, then each remark in brackets. A bare number or name stays where it is."""
    main: Run = []
    asides: list[Run] = []
    rest = iter(sentence)
    for mention in rest:
        if mention.is_a("OPEN"):
            inside = list(takewhile(lambda later: not later.is_a("CLOSE"), rest))
            if all(word.is_a("LABEL") for word in inside):
                main += inside
            else:
                asides.append(inside)
        elif not mention.is_a("CLOSE"):
            main.append(mention)
    return [main, *asides]


def pieces_of(stretch: Run) -> list[Run]:
    """Cut before every comma and conjunction; several in a row make one cut."""
    pieces: list[Run] = []
    for mention in stretch:
        if not pieces or (mention.is_a("CUT") and not pieces[-1][-1].is_a("CUT")):
            pieces.append([])
        pieces[-1].append(mention)
    return pieces


def _clauses(stretch: Run) -> list[Run]:
    clauses: list[Run] = []
    awaiting_main = False  # after "when x rises," the main clause is still to come
    for piece in pieces_of(stretch):
        body = [mention for mention in piece if not mention.is_a("CUT")]
        firm = not clauses or has(piece, "JOINT", "PAUSE")
        if firm or (not awaiting_main and _stands_alone(piece, body, clauses[-1])):
            clauses.append([])
            awaiting_main = _leads_in(body)
        elif has(piece, ":") or (has(piece, "COMMA") and has(body, "VERB", "UP", "DOWN")):
            awaiting_main = _leads_in(body)
        clauses[-1] += piece
    return clauses


def _leads_in(body: Run) -> bool:
    """Whether this is only a condition, such as "when x rises" or "going up 100 m"."""
    body = body[max(where(body, "ENDS_PREAMBLE"), default=-1) + 1 :]
    names_y = any(word.is_a("Y", "SOME_Y") and not word.is_a("X") for word in body)
    if has(body[:1], "OPENER"):
        return not (names_y and has(body, "X", "SOME_X") and has(body, "NUMBER"))
    moves = has(body[:3], "UP", "DOWN", "EXTRA") and has(body, "NUMBER")
    return moves and not names_y and not has(body, "Y_UNIT", "PERCENT")


def _stands_alone(piece: Run, body: Run, earlier: Run) -> bool:
    """Whether the words after a comma or "and" make a statement of their own."""
    if not body or body[0].is_a("of", "by") or piece[0].is_a("PAIRING"):
        return False
    if (
        body[0].is_a("that")
        and has(body[1:2], "BE", "HELPER")
        and not has(body, "NEGATION", "NUMBER")
    ):
        return not has(
            earlier, "VARIATION"
        )  # "the variation in y, the response, that is explained"
    if body[0].is_a("which"):
        return not has(body[1:3], "NUMBER") and has(earlier, "VERB", "UP", "DOWN")
    if body[0].is_a("NEGATION", "CONTRAST") and not has(earlier, "VERB"):
        return False  # an interruption between subject and verb
    if has(piece[:1], ":") and shows(body, f"^ {_THE_MORE}"):
        return True
    if shows(body, f"^ {_THE_MORE}") and shows(earlier, f"{_THE_MORE} & !NUMBER"):
        return False  # "the warmer it is, the more they sell"
    if shows(body, "^ for|with? EACH & !VERB") and not has(earlier, "EACH"):
        return False  # the step of the change that came before
    if has(body, "NUMBER") and has(earlier, "NUMBER"):
        return len(body) > 1
    if body[0].is_a("BE", "HELPER", "EXPLAIN") and not has(piece, "AND"):
        return False  # the comma closed an interruption
    turns_to_rest = has(body[:2], "REMAINDER", "OTHER_CAUSES")
    return has(earlier, "VERB") and (has(body, "VERB") or turns_to_rest)
