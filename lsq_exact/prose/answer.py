"""A written answer read as far as its clauses, ready for claims to be read from it."""

from typing import NamedTuple

from lsq_exact.prose.clauses import with_clauses
from lsq_exact.prose.context import Context
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.owners import owners
from lsq_exact.prose.runs import Roles, Run, has, split, with_roles
from lsq_exact.prose.stance import with_stance


class Answer(NamedTuple):
    """An answer's mentions, each with its clause, its stance and its role."""

    context: Context
    as_written: Run  # in their own order, with every small word
    mentions: Run
    clauses: list[Run]

    @property
    def sentences(self) -> list[Run]:
        """The mentions, a sentence at a time."""
        return split(self.mentions, "sentence")

    def has(self, *tags: str) -> bool:
        """Whether any asserted mention has one of the tags."""
        return has(self.mentions, *tags)

    def names(self, side: str) -> bool:
        """Whether X or Y is named. A word that both names share is for whichever is not."""
        other = "Y" if side == "X" else "X"
        return self.has(side) or (self.has(other) and self.has("SHARED_NAME"))

    def sentence_of(self, words: Run) -> Run:
        """The whole sentence in which these words stand."""
        return [mention for mention in self.mentions if mention.sentence == words[0].sentence]


def read_answer(text: str, context: Context) -> Answer:
    """Find the mentions, the clauses, what is denied, and which variable each number is of."""
    found = find_mentions(text, context)
    found = with_roles(found, _echoes(found, context))
    clauses = [_with_all_roles(run) for run in split(with_stance(with_clauses(found)), "clause")]
    return Answer(context, found, [mention for clause in clauses for mention in clause], clauses)


def _echoes(mentions: Run, context: Context) -> Roles:
    """Tag each number that has the digits of the true VALUE, whatever is said of it."""
    for index, mention in enumerate(mentions):
        sizes = (
            (mention.number.unsigned(), mention.number.share.unsigned()) if mention.number else ()
        )
        if context.value and any(size.stands_for(abs(context.value)) for size in sizes):
            yield index, "VALUE"


def _with_all_roles(clause: Run) -> Run:
    clause = with_cues(clause, "roles.labels", "roles.neighbours")
    return with_cues(with_roles(clause, owners(clause)), "roles.zero", "roles.step")
