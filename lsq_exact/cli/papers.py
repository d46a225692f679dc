"""What `key` and `worksheet` share: the options for printing, and the papers to print."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions
from lsq_exact.cli.sources import exercises_from
from lsq_exact.render.document import PageSetup, PaperSize

if TYPE_CHECKING:
    from lsq_exact.pages.paper.papers import Paper, Stationery


@dataclass(frozen=True)
class PaperOptions:
    """How keys and worksheets are printed."""

    paper: Annotated[
        PaperSize, Option(envvar="LSQ_TUTOR_PAPER", case_sensitive=False, help="The size of page.")
    ] = "a4"
    header: Annotated[str, Option(metavar="TEXT", help="A line above each paper.")] = ""
    compact: Annotated[bool, Option("--compact", help="Use as few pages as will do.")] = False
    duplex: Annotated[
        bool, Option("--duplex", help="Start each paper on a new sheet, to print on both sides.")
    ] = False
    together: Annotated[
        bool, Option("--together", help="Put one exercise from each SOURCE on every paper.")
    ] = False

    def stationery(self) -> "Stationery":
        """The look of the pages."""
        from lsq_exact.pages.paper.papers import Stationery

        return Stationery(PageSetup(self.paper, self.compact, self.duplex), self.header)

    def papers(self, sources: list[str] | None, data: DataOptions) -> list["Paper"]:
        """The papers that the sources make, with names on those from a folder with a roster."""
        from lsq_exact.pages.paper.papers import ExerciseSet, papers_of

        sets = [ExerciseSet(exercises_from([s], data), _roster(Path(s))) for s in sources or ()]
        return papers_of(sets or [ExerciseSet(exercises_from(None, data))], self.together)


def _roster(source: Path) -> list[tuple[str, str]]:
    if not source.is_dir():
        return []
    from lsq_exact.classroom.roster import stored_roster

    return [(seat.label, seat.variant) for seat in stored_roster(source) if seat.variant]
