"""One column's cells, gathered as text, with where each came from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, islice
from typing import TypeVar

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import quoted

Result = TypeVar("Result")

END = "\0"
# Past this many different texts, looking for repeats costs more than it saves.
_MOST_REMEMBERED = 50_000


class Cells:
    """Measurements repeat, so each text is kept, and later read, only once.

    `place` words the position of a row, from its index.
    """

    def __init__(self, title: str, place: Callable[[int], str]) -> None:
        self.title = title
        self.place = place
        self._code_of: dict[str, int] = defaultdict(count().__next__)
        self._codes: list[int] = []
        self._later_batches: list[str] = []
        self._rows = 0

    def __len__(self) -> int:
        return self._rows

    def extend(self, cells: Sequence[str]) -> None:
        """Add the cells of the next rows."""
        self._rows += len(cells)
        if len(self._code_of) < _MOST_REMEMBERED:
            self._codes += map(self._code_of.__getitem__, cells)
        elif cells:
            self._later_batches.append(_joined(cells))

    def batches(self) -> list[str]:
        """The texts that were kept, many at a time, with END between them."""
        return [_joined(list(self._code_of)), *self._later_batches] if self._codes else []

    def texts(self) -> Iterator[str]:
        """The texts that were kept, one at a time."""
        return chain.from_iterable(batch.split(END) for batch in self.batches())

    def by_row(self, results: list[Result]) -> list[Result]:
        """A result for each row, from one for each text."""
        return [*map(results.__getitem__, self._codes), *results[len(self._code_of) :]]

    def text(self, index: int) -> str:
        """The text with this index, quoted for a message."""
        return quoted(next(islice(self.texts(), index, None)))

    def error(self, index: int, complaint: str) -> InputError:
        """An error about the first row to hold the text with this index."""
        texts = list(self.texts())
        row = self.by_row(texts).index(texts[index])
        return InputError(f"{self.place(row)}: {self.text(index)} {complaint}")


def _joined(cells: Sequence[str]) -> str:
    text = END.join(cells)
    is_sound = text.count(END) < len(cells)
    return text if is_sound else END.join(cell.replace(END, "?") for cell in cells)
