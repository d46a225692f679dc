"""Claims that a variable has some value under some condition."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.claims.referents import NOBODY, Referent, referent
from lsq_exact.prose.mention_runs import Run, after, before, has, shows, tagged, where
from lsq_exact.prose.read_sentence import ReadSentence

# Each condition, and the words that state it. The first that fits is taken.
_CONDITIONS = {
    "x is not 0": (
        "when|if|whenever|unless ~4 NEGATION+!AT_ZERO ~2 ZERO|NOT_ZERO",
        "ABOVE+ZERO|BELOW+ZERO & X & !Y|VALUE ~2 ZERO",
        "unless|except ~4 ZERO",
    ),
    "x is something else": (
        "when|if|at|for|with ~1 X BE|EQUALS|at|its*"
        " EXTREME|LEAST|AVERAGE|TYPICAL|high|low|large|small & !ZERO",
        "at|for|with a|an? EXTREME|LEAST|AVERAGE|TYPICAL|any|all|most|lot|full value|of|level*"
        " X+!Y & !AT_ZERO",
        "REGARDLESS ... X & !AT_ZERO",
    ),
    "not plainly 0": (
        "X STRANGER+PLURAL|EXCEEDS|past|leave|OUTSIDE ZERO",
        "after|until ~3 ZERO",
        "from ZERO ~3 to|upward|upwards|up & AVERAGE",
        "other|more|less than ZERO",
    ),
    "x is 0": ("AT_ZERO & !VALUE+X_UNIT|VALUE+OF_X ... before", "ZERO+!QUOTED & FREE+OF_Y+!ZERO"),
    "y is 0": ("ZERO+OF_Y|NONE+OF_Y|before & FREE+!ZERO & ZERO+OF_Y|NONE+OF_Y|VALUE+OF_X",),
    "a group": ("GROUP",),
    "x is a number": ("FREE+OF_X+!ZERO ... FREE", "FREE ... FREE+OF_X+!ZERO"),
    "the start": ("START", "CROSSES"),
    "unfamiliar": (
        "when|if|who|whose|with|without|at|for|before ~4 NEGATION|NONE|STRANGER",
        "NONE|NEGATION ~2 STRANGER",
    ),
}
_LEAST = (
    "LEAST+!OF_X & !X ~2 LEAST",
    "NOT_DOWN|NOT_below|NOT_under NOT_than? NOT_NUMBER+!NOT_ZERO|NOT_that|NOT_this|NOT_INTERCEPT"
    " & !NOT_EACH",
    "NOT_BELOW+!NOT_ZERO",
    "NONE ... BELOW+!ZERO",
    "NONE ~5 DOWN|below|under than? that|this|NUMBER+!ZERO",
    "FREE UNIT? or UP",
)

_BEFORE_A_VALUE = """BE EQUALS HELPER ACTION SAY CUT PREDICT AVERAGE TYPICAL START VARIABLE
    EITHER_NAME INDIVIDUAL UNIT ZERO PRONOUN OTHER_WORD NEGATIVE INTERCEPT CROSSES LOG COLUMN of at
    to for in with a an as""".split()


class Level(NamedTuple):
    """Something is said to equal an amount, or to be at least that, when a condition holds."""

    predicate: str  # equals, is at least, is at most, or nothing if the verb is not understood
    amount: Amount | None
    about: Referent
    when: str  # a key of _CONDITIONS, or nothing
    of: Referent  # what the condition is about
    words: Run


def levels(answer: ReadSentence) -> Iterator[Level]:
    """Each value given under a condition, which may stand elsewhere in its sentence."""
    for sentence in answer.sentences:
        clauses = [c for c in answer.clauses if c[0].sentence == sentence[0].sentence]
        valued = [clause for clause in clauses if _amounts(clause)]
        others = [word for clause in clauses if clause not in valued for word in clause]
        for clause in clauses:
            scope = clause if _condition(clause) or clause not in valued else clause + others
            if level := _level(clause, scope):
                yield level


def _condition(words: Run) -> str:
    return next((name for name, shapes in _CONDITIONS.items() if shows(words, *shapes)), "")


def _amounts(clause: Run) -> list[int]:
    """The numbers that may be the value: those of y first, and a zero only if another is x's."""
    free = [i for i in where(clause, "FREE") if not clause[i].is_a("one", "STEP")]
    if any(not clause[index].is_a("ZERO") for index in free) or not has(clause, "AT_ZERO"):
        free = [index for index in free if not clause[index].is_a("ZERO")]
    return sorted(free, key=lambda i: (clause[i].is_a("OF_X"), not clause[i].is_a("OF_Y")))


def _level(clause: Run, scope: Run) -> Level | None:
    at = next(iter(_amounts(clause)), None)
    when, predicate = _condition(scope), _predicate(clause, at)
    if (
        at is None
        and predicate == "equals"
        and not (when and has(clause, "Y", "SOME_Y", "PREDICT", "IS_INTERCEPT"))
    ):
        return None
    condition = _condition_words(scope)
    about = referent(
        [
            word
            for word in clause
            if word not in condition and not (word.is_a("STRANGER") and word.is_a("PARTICIPLE"))
        ]
    )
    if at is not None and clause[at].is_a("OF_X") and not has(condition, "X"):
        about = Referent("x", [clause[at]])
    amount = None if at is None else amount_at(clause, at)
    return Level(
        predicate, amount, about, when, referent(condition) if condition else NOBODY, clause
    )


def _condition_words(scope: Run) -> Run:
    """The zero, and the name on whichever side of it there is one."""
    zeros = where(scope, "AT_ZERO") or where(scope, "ZERO", "NONE")
    if not zeros:
        return []
    at, naming = (
        zeros[0],
        ("VARIABLE", "UNKNOWN", "UNIT", "EITHER_NAME", "OTHER_WORD", "LOG", "STRANGER"),
    )
    words = [scope[at]]
    is_named = scope[at].is_a("IMPLIED_ZERO") or shows(after(scope, at), "X|X_UNIT+!Y")
    if has(before(scope, at), "BE", "EQUALS", "of", "at") and not is_named:
        for word in reversed(scope[:at]):
            if not word.is_a(*naming, "BE", "EQUALS", "HELPER", "of", "at", "to", "held", "set"):
                break
            if word.is_a("X", "Y") and has(words, "X", "Y"):
                break
            words.insert(0, word)
    if not tagged(words, "VARIABLE", "STRANGER"):
        for word in after(scope, at, 5):
            if not word.is_a(*naming, "of", "any", "on", "ACTION", "HELPER") or (
                word.is_a("Y") and not scope[at].is_a("OF_Y")
            ):
                break
            words.append(word)
    return words


def _predicate(clause: Run, at: int | None) -> str:
    if shows(clause, *_LEAST) and (
        at is not None or has(clause, "Y", "INTERCEPT", "NONE", "DENIED")
    ):
        return "is at least"
    if at is None:
        return "equals"
    if shows(clause, "EXTREME+!OF_X ~4 FREE+!ZERO & !X ~3 EXTREME"):
        return "is at most"
    is_plain = not at or clause[at - 1].is_a(*_BEFORE_A_VALUE)
    return "equals" if is_plain and not has(after(clause, at, 2), "ERROR", "GAP") else ""
