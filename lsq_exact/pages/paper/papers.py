"""A paper is what one student is handed. This is who gets which, and how each is headed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.display import as_ascii, exact_node
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import plain, terminating
from lsq_exact.regression.dataset import Dataset
from lsq_exact.render.document import Block, Document, Heading, PageBreak, PageSetup, text


@dataclass(frozen=True)
class Paper:
    """One exercise, or several set together. `student` is empty if it is for nobody yet."""

    exercises: tuple[Exercise, ...]
    student: str = ""


@dataclass(frozen=True)
class ExerciseSet:
    """The variants of one exercise, and each student on their roster with their variant's id."""

    exercises: Sequence[Exercise]
    roster: Sequence[tuple[str, str]] = ()

    def papers(self) -> list[Paper]:
        """A paper for each student in the roster's order, and then the variants left over."""
        by_id = {exercise.id: exercise for exercise in self.exercises}
        for student, variant in self.roster:
            if variant not in by_id:
                raise InputError(
                    f"The roster gives {student} the variant {variant!r}, which is not in its "
                    "folder. Correct that row."
                )
        given = {variant for _, variant in self.roster}
        named = [Paper((by_id[variant],), student) for student, variant in self.roster]
        return named + [Paper((each,)) for each in self.exercises if each.id not in given]


@dataclass(frozen=True)
class Stationery:
    """What all the papers of one printing share."""

    setup: PageSetup
    # The course's name or the like, above each paper.
    header: str = ""

    def bound(self, title: str, papers: Iterable[Iterable[Block]]) -> Document:
        """The papers as one document, each starting a page under the header."""
        opening: list[Block] = [PageBreak()]
        opening += [text(self.header, tone="strong")] * bool(self.header)
        blocks = (block for paper in papers for block in (*opening, *paper))
        return Document(title, islice(blocks, 1, None), self.setup)


def papers_of(sets: Sequence[ExerciseSet], together: bool) -> list[Paper]:
    """Each set's papers in turn or, `together`, papers that have one exercise from every set."""
    piles = [each.papers() for each in sets]
    if not together:
        return [paper for pile in piles for paper in pile]
    students = next((each.roster for each in sets if each.roster), ())
    names = [name for name, _ in students] or [""] * max(map(len, piles))
    return [
        Paper(tuple(_dealt(pile, place, name) for pile in piles), name)
        for place, name in enumerate(names)
    ]


def headings(paper: Paper) -> Iterator[Heading]:
    """One for each exercise. The foot of every page ties a loose sheet to its student and key."""
    first, *others = paper.exercises
    marks = [" + ".join(map(variant_code, paper.exercises))] if others else [_title(first)]
    footing = " · ".join(filter(None, (paper.student, *marks, "" if others else _code(first))))
    return (Heading(_title(exercise), 1, footing) for exercise in paper.exercises)


def variant_code(exercise: Exercise) -> str:
    """An exercise's id and the fingerprint of its numbers, as in v07 · KDXRTP."""
    return " · ".join(filter(None, (exercise.id, _code(exercise))))


def exercise_json(exercise: Exercise) -> Mapping[str, object]:
    """What names an exercise, and its first data set as given. `xs` is for several predictors."""
    source = exercise.problem and exercise.problem.source
    columns = (*source.xs, source.y) if isinstance(source, Dataset) else ((), ())
    *xs, y = (list(map(_as_given, column)) for column in columns)
    names = {"id": exercise.id, "fingerprint": exercise.fingerprint, "title": exercise.title}
    return {**names, "x": xs[0], "y": y, **({"xs": xs} if xs[1:] else {})}


def _dealt(pile: Sequence[Paper], place: int, student: str) -> Exercise:
    """The student's own variant if this set has a roster, and otherwise the next in turn."""
    in_turn = pile[place % len(pile)]
    own = (paper for paper in (in_turn, *pile) if paper.student == student)
    if (paper := next(own, None if pile[0].student else in_turn)) is None:
        raise InputError(f"{student} is not on every set's roster. Make the sets from one roster.")
    return paper.exercises[0]


def _code(exercise: Exercise) -> str:
    return exercise.fingerprint if exercise.problems else ""


def _title(exercise: Exercise) -> str:
    if exercise.id.isdigit():
        return f"Exercise {exercise.id}: {exercise.title}"
    return exercise.title if exercise.id == "data" else f"{exercise.title} ({exercise.id})"


def _as_given(value: Fraction) -> str:
    digits = value.numerator.bit_length() + value.denominator.bit_length()
    decimal = terminating(value, digits)
    return as_ascii(exact_node(value)) if decimal is None else plain(decimal)
