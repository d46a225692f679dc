"""Derivations and proofs, as a page and as JSON."""

from collections.abc import Iterable, Mapping, Sequence

from lsq_exact.exact.printing import show
from lsq_exact.render.document import Block, Document, Heading, Maths, Numbered, Table, text
from lsq_exact.symbolic.steps import Derivation, Explained


def step_blocks(steps: Iterable[Explained]) -> list[Block]:
    """Each sentence above its lines, without numbers, as a lesson shows them."""
    blocks: list[Block] = []
    for step in steps:
        if step.why:
            blocks.append(text(step.why))
        blocks.append(Maths(step.lines))
    return blocks


def derivation_document(parts: Sequence[Derivation]) -> Document:
    """The first part gives the page its title, and the steps are numbered straight through."""
    blocks: list[Block] = []
    done = 0
    for part in parts:
        blocks.append(Heading(part.title, 2 if blocks else 1))
        blocks += [
            Numbered(f"{number}.", text(step.why), (Maths(step.lines),))
            for number, step in enumerate(part.steps, done + 1)
        ]
        done += len(part.steps)
    return Document(parts[0].title, tuple(blocks))


def derivation_json(parts: Sequence[Derivation]) -> dict[str, object]:
    """The fields of `derive --json`."""
    steps = [
        {"key": step.key, "why": step.why, "lines": [show(line) for line in step.lines]}
        for part in parts
        for step in part.steps
    ]
    return {"title": parts[0].title, "steps": steps}


def proofs_document(titles: Mapping[str, str]) -> Document:
    """The list of proofs, as a page."""
    table = Table(("Name", "What it proves"), tuple(titles.items()), align="ll")
    hint = text("To read one: lsq-tutor derive --proof NAME", tone="quiet")
    return Document("Proofs", (Heading("Proofs", 1), table, hint))


def proofs_json(titles: Mapping[str, str]) -> dict[str, object]:
    """The list of proofs, as JSON."""
    return {"proofs": [{"name": name, "title": title} for name, title in titles.items()]}
