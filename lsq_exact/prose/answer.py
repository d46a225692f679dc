"""A written answer read as far as its clauses, ready for claims to be read from it."""

from typing import NamedTuple

from lsq_exact.prose.clauses import with_clauses
from lsq_exact.prose.context import Context
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.keyword_lists import is_keyword_list
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.owners import owners
from lsq_exact.prose.runs import Run, has, split, with_roles
from lsq_exact.prose.stance import with_stance


class Answer(NamedTuple):
    """An answer's mentions, each with its clause, its stance and its role."""

    context: Context
    mentions: Run
    clauses: list[Run]
    is_keyword_list: bool

    @property
    def sentences(self) -> list[Run]:
        """The mentions, a sentence at a time."""
        return split(self.mentions, "sentence")

    def has(self, *tags: str) -> bool:
        """Whether any asserted mention has one of the tags."""
        return has(self.mentions, *tags)

    def sentence_of(self, words: Run) -> Run:
        """The whole sentence in which these words stand."""
        return [mention for mention in self.mentions if mention.sentence == words[0].sentence]


def read_answer(text: str, context: Context) -> Answer:
    """Find the mentions, the clauses, what is denied, and which variable each number is of."""
    found = find_mentions(text, context)
    clauses = [with_all_roles(run) for run in split(with_stance(with_clauses(found)), "clause")]
    mentions = [mention for clause in clauses for mention in clause]
    return Answer(context, mentions, clauses, is_keyword_list(found))


def with_all_roles(clause: Run) -> Run:
    """A clause with its labels, its owners, its zeros and its steps tagged."""
    clause = with_cues(clause, "roles.labels", "roles.neighbours")
    return with_cues(with_roles(clause, owners(clause)), "roles.zero", "roles.step")
