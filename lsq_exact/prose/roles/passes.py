"""The order in which roles are found, for each kind of answer."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.cueing import cued
from lsq_exact.prose.roles import amounts, associations, rates, shares
from lsq_exact.prose.roles.owners import owners
from lsq_exact.prose.roles.steps import steps
from lsq_exact.prose.runs import Roles, Run, Scope, split, with_roles


class Pass(NamedTuple):
    find: Callable[[Run, Context], Roles]
    within: Scope = "clause"


def _cues(group: str, within: Scope = "clause") -> Pass:
    return Pass(lambda run, _: cued(run, group), within)


_LABELS = _cues("common.labels")
_PARAPHRASES = _cues("common.paraphrases", "answer")
_OWNERS_AND_STEPS = (
    _LABELS,
    _cues("common.neighbours"),
    Pass(owners),
    _cues("common.zero"),
    _cues("common.step"),
    Pass(steps),
)
_WHOLES = (_cues("r2.phrases"), Pass(shares.wholes))

PASSES: Mapping[Kind, tuple[Pass, ...]] = {
    "r2": (
        _LABELS,
        _cues("r2.numbers"),
        Pass(shares.shares),
        *_WHOLES,
        _cues("r2.rest"),
        Pass(shares.portions),
        _cues("r2.voice"),
        Pass(shares.parties),
        _cues("r2.claims"),
        _cues("r2.answer", "answer"),
        _PARAPHRASES,
    ),
    "slope": (
        *_OWNERS_AND_STEPS,
        _cues("slope.amount"),
        Pass(rates.rate_values, "sentence"),
        Pass(amounts.percentages),
        Pass(rates.rate_direction),
        _cues("common.tangents"),
        _cues("common.slots"),
        _cues("slope.answer", "answer"),
        _PARAPHRASES,
    ),
    "intercept": (
        *_OWNERS_AND_STEPS,
        Pass(amounts.values),
        Pass(amounts.percentages),
        _cues("intercept.claims"),
        _cues("common.slots"),
        _cues("intercept.answer", "answer"),
        _PARAPHRASES,
    ),
    "correlation": (
        *_OWNERS_AND_STEPS,
        Pass(associations.sizes),
        Pass(associations.claims),
        *_WHOLES,
        _cues("correlation.words"),
        Pass(associations.direction),
        Pass(associations.strength),
        _cues("common.tangents"),
        _cues("correlation.answer", "answer"),
        _PARAPHRASES,
    ),
    "s": (
        *_OWNERS_AND_STEPS,
        Pass(amounts.values),
        Pass(amounts.percentages),
        _cues("s.claims"),
        _cues("s.answer", "answer"),
    ),
}


def with_all_roles(mentions: Run, kind: Kind, context: Context) -> Run:
    for find, within in PASSES[kind]:
        runs = (with_roles(run, find(run, context)) for run in split(mentions, within))
        mentions = [mention for run in runs for mention in run]
    return mentions
