"""`lsq-tutor variants`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from lsq_exact.classroom.issuing import MOST_VARIANTS, USUAL_COUNT, issue_variants
from lsq_exact.classroom.roster import read_roster
from lsq_exact.cli.options import DataOptions, SourceArgument
from lsq_exact.cli.output import note, warn
from lsq_exact.cli.sources import exercise_from
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.wording import counted


def variants(
    data: DataOptions,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FOLDER", help="Where v01.toml and on go.")
    ],
    source: SourceArgument = None,
    count: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=MOST_VARIANTS,
            help=f"How many: {USUAL_COUNT}, or one for each student.",
        ),
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="The class list. Each student gets a variant.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same variants.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace all the variants that the folder holds.")
    ] = False,
) -> None:
    """Write copies of an exercise, each with its own numbers.

    \b
    Examples:
      lsq-tutor variants 2 --count 30 --seed 7 -o week3
      lsq-tutor variants 2 --roster class.csv -o week3
      lsq-tutor variants cars.csv --x speed --y distance -o week4
    """
    exercise = exercise_from(source, data)
    students = read_roster(roster, data.encoding) if roster else []
    file = Path(source) if source else None
    issue = issue_variants(
        exercise, output, count=count, students=students, seed=seed, force=force, source=file
    )
    for path, place in issue.kept.items():
        warn(f"{path} was not as the tutor wrote it, so yours is kept as {place.name}.")
    made, rows = counted(len(issue.variants), "variant"), _rows(issue.variants[0])
    size = f" of {rows} rows" * (rows != _rows(exercise))
    whose = f" for {counted(len(students), 'student')}" * bool(students)
    note(f"Wrote {made}{size}{whose} to {output}, from seed {issue.seed}")


def _rows(exercise: Exercise) -> int:
    return exercise.problem.data.n if exercise.problem and exercise.problem.data else 0
