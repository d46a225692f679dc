"""A written answer read as far as its clauses, ready for claims to be read from it."""

from typing import NamedTuple

from lsq_exact.prose.attribution import attributions
from lsq_exact.prose.claims.amounts import amount_at
from lsq_exact.prose.clauses import with_clauses
from lsq_exact.prose.context import Context
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mention_runs import Mention, Roles, Run, has, split, where, with_roles
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.stance import with_stance
from lsq_exact.prose.units import scales

_BRIEF = 2  # sentences


class ReadSentence(NamedTuple):
    """An answer's mentions, each with its clause, its stance and its role."""

    context: Context
    as_written: Run  # in their own order, with every small word
    mentions: Run
    clauses: list[Run]

    @property
    def sentences(self) -> list[Run]:
        """The mentions, a sentence at a time."""
        return split(self.mentions, "sentence")

    @property
    def is_brief(self) -> bool:
        """Whether it is too short to have wandered from the question to other matters."""
        return len(self.sentences) <= _BRIEF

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


def read_sentence(text: str, context: Context) -> ReadSentence:
    """Find the mentions, the clauses, what is denied, and which variable each number is of."""
    plain = find_mentions(text, context)
    found = [_beside_truth(word, context) for word in with_roles(plain, _converted(plain, context))]
    clauses = [_with_all_roles(run) for run in split(with_stance(with_clauses(found)), "clause")]
    return ReadSentence(
        context, found, [mention for clause in clauses for mention in clause], clauses
    )


def _beside_truth(mention: Mention, context: Context) -> Mention:
    """Tag a number that has the digits of the true VALUE, reading its comma so if that helps."""
    if not (written := mention.number) or mention.is_a("VALUE"):
        return mention
    is_plainly_thousands = scales(context.y) or mention.is_a("$", "£")
    other = None if is_plainly_thousands else written.rival
    rival = other and written._replace(value=other.value, place=other.place)
    for number in filter(None, (written, rival)):
        sizes = number.unsigned(), number.share.unsigned()
        for truth in filter(None, (context.value, context.high)):
            if any(size.stands_for(abs(truth)) for size in sizes):
                return mention._replace(number=number, tags=mention.tags | {"VALUE"})
    return mention


def _converted(found: Run, context: Context) -> Roles:
    """Tag a number that is the true VALUE in another unit."""
    truths = [abs(truth) for truth in (context.value, context.high) if truth]
    for index in where(found, "NUMBER"):
        amount = amount_at(found, index)
        if amount.units and any(n.stands_for(t) for n in amount.sizes(context.y) for t in truths):
            yield index, "VALUE"


def _with_all_roles(clause: Run) -> Run:
    clause = with_cues(clause, "roles.labels", "roles.neighbours")
    return with_cues(with_roles(clause, attributions(clause)), "roles.zero", "roles.step")
