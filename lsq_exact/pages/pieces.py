"""What the tutor says while a step is taken a piece at a time."""

from collections.abc import Iterator, Sequence

from lsq_exact.exact.column import Column
from lsq_exact.exact.tree import Chain, Node, Symbol, references
from lsq_exact.exact.values import Real
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.pieces import Checked, Piece
from lsq_exact.pages.feedback import rows_across
from lsq_exact.pages.step import results_found
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.render.document import Block, Table, maths, text


def piece_prompt(
    known: Known, pieces: Sequence[Piece], index: int, in_shell: bool
) -> Iterator[Block]:
    """The columns so far, and the request for one piece."""
    problem, piece = known.problem, pieces[index]
    if piece.is_column or any(each.is_column for each in pieces[:index][-1:]):
        yield columns_so_far(problem, pieces[:index])
    needed = known.needed_for(piece.formula)
    yield from results_found(problem, (name for name in needed if name not in problem.given))
    written = problem.written(piece.formula)
    how = (" for each row" + ", with spaces between" * in_shell) * piece.is_column + "."
    yield text(f"Piece {index + 1} of {len(pieces)}: work out ", written, how, tone="strong")


def columns_so_far(problem: Problem, pieces: Sequence[Piece]) -> Table:
    """The data and the pieces that are columns, each laid across."""
    given = {n: v for n, v in problem.given.items() if isinstance(v, Column)}
    columns: dict[Node, Sequence[Real]] = {Symbol(n): tuple(v) for n, v in given.items()}
    columns |= {piece.formula: piece.values for piece in pieces if piece.is_column}
    rows = rows_across((problem.written(formula), values) for formula, values in columns.items())
    return Table(("Row", *map(str, range(1, len(rows[0])))), rows, align="l")


def piece_right(problem: Problem, piece: Piece, checked: Checked) -> Iterator[Block]:
    """Praise for a piece, with its full digits if the student's were rounded."""
    if piece.is_column:
        allowing = ", allowing for rounding" * checked.rounded
        yield text(f"Every row is right{allowing}.", tone="right")
    else:
        yield text(_worked(problem, piece, 0), tone="right")


def piece_wrong(piece: Piece, checked: Checked) -> Block:
    """Which rows went wrong."""
    rows = [str(row + 1) for row in checked.wrong_rows]
    if not piece.is_column:
        where = "That is not it."
    elif rows[1:]:
        where = f"Rows {', '.join(rows[:-1])} and {rows[-1]} are wrong."
    else:
        where = f"Row {rows[0]} is wrong, and the others are right."
    return text(where + " Check the signs." * checked.only_signs, tone="wrong")


def piece_hint(problem: Problem, piece: Piece, row: int = 0) -> Iterator[Block]:
    """A piece with its numbers put in, for one row if it is a column."""
    chain = working.put_in(_formula(problem, piece), _sheet(problem, piece, row), problem.symbols)
    yield text(f"In row {row + 1}, " if piece.is_column else "", chain)


def piece_worked(problem: Problem, piece: Piece, rows: Sequence[int]) -> Block:
    """A piece worked out, in these rows if it is a column."""
    return maths(*(_worked(problem, piece, row) for row in rows))


def _worked(problem: Problem, piece: Piece, row: int) -> Chain:
    if isinstance(piece.formula, Symbol) and not piece.is_column:
        return working.step(problem, piece.formula.name)
    sheet = _sheet(problem, piece, row)
    return working.worked("", _formula(problem, piece), sheet, problem.symbols)


def _formula(problem: Problem, piece: Piece) -> Node:
    formula = piece.formula
    return problem.plan[formula.name] if isinstance(formula, Symbol) else formula


def _sheet(problem: Problem, piece: Piece, row: int) -> Sheet:
    """The problem's own sheet, or for a column the values in one row."""
    if not piece.is_column:
        return problem.sheet
    values = {name: problem.sheet[name] for name in references(_formula(problem, piece))}
    return Sheet({k: v[row] if isinstance(v, Column) else v for k, v in values.items()}, {})
