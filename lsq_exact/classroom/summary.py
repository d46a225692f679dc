"""The class on one page: what needs the teacher, and what to go over again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import mean, median

from lsq_exact.classroom.marks import Result, Script
from lsq_exact.exact.rounding import round_at
from lsq_exact.exact.wording import counted
from lsq_exact.questions.tasks import ChoiceTask, SentenceTask
from lsq_exact.render.document import Block, Document, Heading, Table, text

_MOST_FAULTS = 8
_OUTCOMES = ("Right", "Carried", "Partly", "Wrong", "Blank", "To review")


def summary_document(scripts: Sequence[Script], reports: Sequence[str]) -> Document:
    title = "; ".join(dict.fromkeys(script.submission.variant.title for script in scripts))
    blocks = (
        Heading(f"Class summary: {title}", 1),
        text(_scores(scripts)),
        *_attention(scripts, reports),
        *_faults("Commonest slips", scripts, in_words=False),
        *_faults("Commonest misreadings", scripts, in_words=True),
        Heading("Question by question"),
        _questions(scripts),
    )
    return Document(f"Class summary: {title}", blocks)


def waiting_text(scripts: Sequence[Script]) -> str:
    """Empty if every mark is settled."""
    answers = sum(script.to_review for script in scripts)
    students = sum(bool(script.to_review) for script in scripts)
    return bool(answers) * (
        f"review.csv has {counted(answers, 'answer')} for you to mark. Fill in the points there "
        f"and run this again: until then the gradebook leaves out {counted(students, 'student')}."
    )


def _scores(scripts: Sequence[Script]) -> str:
    marked = f"{counted(len(scripts), 'submission')} marked."
    settled = [script for script in scripts if not script.to_review]
    if not settled:
        return marked
    shares = [Fraction(script.score) / script.out_of for script in settled]
    among = "" if len(settled) == len(scripts) else f" Among the {len(settled):,} that are settled:"
    return (
        f"{marked}{among or ' Scores:'} mean {_percent(mean(shares))}, median "
        f"{_percent(median(shares))}, from {_percent(min(shares))} to {_percent(max(shares))}."
    )


def _attention(scripts: Sequence[Script], reports: Sequence[str]) -> Iterator[Block]:
    if items := [item for item in (waiting_text(scripts), *reports) if item]:
        yield Heading("For your attention")
        yield from (text(item, tone="warning") for item in items)


def _faults(title: str, scripts: Sequence[Script], in_words: bool) -> Iterator[Block]:
    """A student counts once for a fault, however often they made it."""
    students: dict[str, set[str]] = defaultdict(set)
    results: dict[str, list[Result]] = defaultdict(list)
    for script in scripts:
        for result in script.results:
            if isinstance(result.answer.question.task, SentenceTask | ChoiceTask) == in_words:
                for fault in _shown(result):
                    students[fault].add(script.submission.key)
                    results[fault].append(result)
    ranked = sorted(students, key=lambda fault: -len(students[fault]))[:_MOST_FAULTS]
    rows = tuple(
        (
            fault.replace("-", " "),
            f"{len(students[fault]):,}",
            _where(results[fault]),
            _example(results[fault]),
        )
        for fault in ranked
    )
    yield Heading(title)
    header = ("", "Students", "Where", "What one of them was told")
    yield Table(header, rows, align="lrll") if rows else text("None was recognised.")


def _shown(result: Result) -> tuple[str, ...]:
    """A sentence may hold several misreadings, but a number's slips are rival explanations."""
    if result.has_full_marks:
        return ()
    faults = result.judgement.faults
    return faults if isinstance(result.answer.question.task, SentenceTask) else faults[:1]


def _where(results: Sequence[Result]) -> str:
    return ", ".join(dict.fromkeys(result.answer.question.id for result in results))


def _example(results: Sequence[Result]) -> str:
    """The plainest. A reply to a sentence quotes it, whereas one to a choice needs the option."""
    written = [each for each in results if isinstance(each.answer.question.task, SentenceTask)]
    judgements = (result.judgement for result in written or results)
    return min(judgements, key=lambda each: (len(each.faults), len(each.message))).message


def _questions(scripts: Sequence[Script]) -> Table:
    by_question: dict[tuple[int, str], list[Result]] = defaultdict(list)
    for script in scripts:
        for number, result in enumerate(script.results, 1):
            by_question[number, result.answer.question.id].append(result)
    rows = (
        (f"{number}. {name}", *_tallies(results)) for (number, name), results in by_question.items()
    )
    return Table(("Question", *_OUTCOMES), tuple(rows), align="l")


def _tallies(results: Sequence[Result]) -> list[str]:
    outcomes = Counter(map(_outcome, results))
    return [f"{outcomes[name]:,}" if outcomes[name] else "" for name in _OUTCOMES]


def _outcome(result: Result) -> str:
    if result.needs_review:
        return "To review"
    if result.has_full_marks:
        return "Carried" if result.judgement.verdict == "carried" else "Right"
    if result.points:
        return "Partly"
    return "Blank" if result.is_blank else "Wrong"


def _percent(share: Fraction) -> str:
    return f"{round_at(100 * share, 0)}%"
