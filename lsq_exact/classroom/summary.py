"""The class on one page: what needs the teacher, and what to go over again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from statistics import mean, median

from lsq_exact.classroom.roster import Seat
from lsq_exact.classroom.scripts import Result, Script
from lsq_exact.exact.rounding import round_at
from lsq_exact.exact.wording import counted
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.render.document import Block, Document, Heading, Table, text

_MOST_FAULTS = 8
_MOST_NAMED = 10
_OUTCOMES = ("Right", "Carried", "Partly", "Wrong", "Blank", "To review")


def summary_document(
    scripts: Sequence[Script],
    missing: Sequence[Seat],
    to_do: Sequence[str],
    warnings: Iterable[str],
) -> Document:
    """The page that a teacher starts at."""
    title = "; ".join(dict.fromkeys(script.paper.variant.title for script in scripts))
    held = [
        (each.paper.label, each.paper.hold.reason)
        for each in scripts
        if each.is_held and each.paper.hold
    ]
    blocks = (
        Heading(f"Class summary: {title}", 1),
        text(_scores(scripts)),
        Heading("For your attention"),
        *map(text, to_do),
        *(text(warning, tone="warning") for warning in dict.fromkeys(warnings)),
        *_listed("Papers that are held", ("Student", "Why"), held),
        *_listed(
            "Nothing handed in", ("Student", "Variant"), [(s.label, s.variant) for s in missing]
        ),
        *_faults("Commonest slips", scripts, conceptual=False),
        *_faults("Commonest misreadings", scripts, conceptual=True),
        Heading("Question by question"),
        _questions(scripts),
    )
    return Document(f"Class summary: {title}", blocks)


def things_to_do(
    scripts: Sequence[Script], missing: Sequence[Seat], to_import: Sequence[str]
) -> list[str]:
    """What is left for the teacher: papers and answers to settle, students to chase, the import."""
    held: dict[str, list[str]] = defaultdict(list)
    for script in scripts:
        if script.is_held and script.paper.hold:
            hold = script.paper.hold
            is_other = hold.suggested not in ("", script.paper.variant_name)
            held[hold.cause].append(script.paper.label + f" (fits {hold.suggested})" * is_other)
    lines = [f"Held, {cause}: {_some(names)}." for cause, names in held.items()]
    counts = {"paper": sum(map(len, held.values())), "answer": sum(len(s.waiting) for s in scripts)}
    if unsettled := sum(bool(script.to_review) for script in scripts):
        rows = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        lines.append(
            f"review.csv has {rows} for you to decide. Fill in those rows and run this again: "
            f"until then the gradebook leaves out {counted(unsettled, 'student')}."
        )
    if missing:
        lines.append(f"Nothing from {_some([seat.label for seat in missing])}.")
    return [*lines, *(to_import if unsettled < len(scripts) else ())]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join(names[:_MOST_NAMED]) + f"; and {more:,} more" * (more > 0)


def _listed(title: str, header: tuple[str, str], rows: list[tuple[str, str]]) -> list[Block]:
    return [Heading(title), Table(header, tuple(rows), align="ll")] if rows else []


def _scores(scripts: Sequence[Script]) -> str:
    marked = f"{counted(len(scripts), 'submission')}."
    settled = [script for script in scripts if not script.to_review]
    if not settled:
        return marked
    shares = [Fraction(script.score) / Fraction(script.out_of) for script in settled]
    among = "" if len(settled) == len(scripts) else f" Among the {len(settled):,} that are settled:"
    return (
        f"{marked}{among or ' Scores:'} mean {_percent(mean(shares))}, median "
        f"{_percent(median(shares))}, from {_percent(min(shares))} to {_percent(max(shares))}."
    )


def _faults(title: str, scripts: Sequence[Script], conceptual: bool) -> Iterator[Block]:
    """A student counts once for a fault, however often they made it."""
    students: dict[str, set[str]] = defaultdict(set)
    found: dict[str, list[tuple[Question, Judgement]]] = defaultdict(list)
    for script in scripts:
        for result in script.results:
            question, judgement = result.answer.question, result.judgement
            if judgement and judgement.faults and question.is_conceptual == conceptual:
                # A sentence may hold several misreadings, but a number's slips are rivals.
                named = judgement.faults[: None if conceptual else 1]
                for fault in () if result.has_full_marks or result.points is None else named:
                    students[fault].add(script.paper.key)
                    found[fault].append((question, judgement))
    ranked = sorted(students, key=lambda fault: -len(students[fault]))[:_MOST_FAULTS]
    rows = tuple(
        (
            fault.replace("-", " "),
            f"{len(students[fault]):,}",
            ", ".join(dict.fromkeys(question.id for question, _ in found[fault])),
            min(found[fault], key=_obscurity)[1].message,
        )
        for fault in ranked
    )
    yield Heading(title)
    header = ("", "Students", "Where", "What one of them was told")
    yield Table(header, rows, align="lrll") if rows else text("None was recognised.")


def _obscurity(found: tuple[Question, Judgement]) -> tuple[bool, int, int]:
    """A reply to a sentence quotes it, whereas one to a choice needs the option beside it."""
    question, judgement = found
    return question.form == "choices", len(judgement.faults), len(judgement.message)


def _questions(scripts: Sequence[Script]) -> Table:
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for script in scripts:
        for result in script.results:
            tallies[result.answer.question.number, result.answer.question.id][_outcome(result)] += 1
    rows = (
        (f"{number}. {name}", *(f"{tally[each]:,}" if tally[each] else "" for each in _OUTCOMES))
        for (number, name), tally in tallies.items()
    )
    return Table(("Question", *_OUTCOMES), tuple(rows), align="l")


def _outcome(result: Result) -> str:
    if result.points is None:
        return "To review"
    if result.points and result.judgement and result.judgement.follows_mistake:
        return "Carried"
    if result.points:
        return "Right" if result.has_full_marks else "Partly"
    return "Wrong" if result.typed else "Blank"


def _percent(share: Fraction) -> str:
    return f"{round_at(100 * share, 0)}%"
