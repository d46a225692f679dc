"""What each kind of written answer asks for, read from kinds/*.toml. It is quick to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import KINDS, Context, Kind
from lsq_exact.prose.vocabulary import table


@dataclass(frozen=True)
class Rubric:
    """The wording of one kind of written answer."""

    subject: str  # "the slope"
    quantity: str  # the quantity whose value it interprets
    hint: str
    idea: str  # the reply to an answer that lacks the idea
    frames: Mapping[str, str]  # sentences with blanks, by circumstance
    sentences: Mapping[str, str]  # model sentences, by circumstance
    elements: Mapping[str, str]  # what full marks need: key → description
    misreadings: Mapping[str, str]  # what earns none: key → description
    replies: Mapping[str, Sequence[str]]  # by the key of an element, a fault or a doubt
    signs: Mapping[str, Mapping[str, Sequence[str]]]  # of doubt: where → the doubt → patterns
    two_sided: Sequence[str]  # patterns in which "above or below" is no hedge
    harmless: Sequence[str]  # patterns of an afterthought that cannot spoil the answer
    foreign: Sequence[str]  # tags for which the claim that earns credit has no slot

    @property
    def prompt(self) -> str:
        """The question, with {x} and {y} for the variables' names."""
        return f"In one sentence, say what {self.subject} tells you about {{x}} and {{y}}."

    @property
    def hints(self) -> tuple[str, str]:
        """The idea, then the frame for a plain line."""
        return self.hint, self.frames["plain"]

    def frame(self, context: Context) -> str:
        """The sentence with blanks that suits these variables."""
        return _first_that_applies(self.frames, context)

    def sentence(self, context: Context) -> str:
        """The template of the model sentence that suits these variables."""
        return _first_that_applies(self.sentences, context)


@cache
def rubric(kind: Kind) -> Rubric:
    """The rubric for a kind of written answer."""
    if kind not in KINDS:
        raise InputError(f"There is no rubric for {kind!r}. Choose from {', '.join(KINDS)}.")
    given = dict(table(kind, folder="kinds"))
    shared = table("shared", folder="kinds")
    replies = (
        shared["errors"] | shared["doubts"] | given.pop("errors", {}) | given.pop("doubts", {})
    )
    for group in ("elements", "misreadings"):
        replies |= {key: reply for key, (_, *reply) in given[group].items()}
        given[group] = {key: description for key, (description, *_) in given[group].items()}
    signs = {
        place: {key: [*common.get(key, ()), *own.get(key, ())] for key in own | common}
        for place, common in shared["signs"].items()
        for own in [given.get("signs", {}).get(place, {})]
    }
    given |= {key: [*shared[key], *given.get(key, ())] for key in ("two_sided", "harmless")}
    given["foreign"] = f"{shared['foreign']} {given['foreign']}".split()
    given.update(replies=replies, signs=signs)
    return Rubric(**given)


def _first_that_applies(wordings: Mapping[str, str], context: Context) -> str:
    return next(words for when, words in wordings.items() if when in context.circumstances)
