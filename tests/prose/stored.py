"""The stored answers, which are model-written and model-labelled.

In answers/*.txt, a line that starts with @ gives: kind | x | its unit | y | its unit | the true
value | any settings. Any other gives: the verdict and any misreadings | the answer. The verdict
"sound" is correct or partial, and ! before a line marks an answer that is known to be misjudged.
"""

from pathlib import Path
from typing import NamedTuple

from lsq_exact.prose.context import KINDS, Context
from lsq_exact.questions.interpretation import stated_context
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.summary import Summary
from lsq_exact.sources import Labels


class Case(NamedTuple):
    kind: str
    context: Context
    text: str
    verdict: str
    misreadings: list[str]
    known_miss: bool


def context_for(kind, x, x_unit, y, y_unit, value, *options):
    stated = dict(option.split("=", 1) for option in options)
    transforms = [option[10:] for option in options if option.startswith("transform=")]
    settings = Settings.read(**stated | {"transform": transforms})
    return stated_context(kind, value, Labels(x, y, x_unit, y_unit).put_on(Summary({})), settings)


def stored_answers(kinds=KINDS):
    for kind in kinds:
        text = (Path(__file__).with_name("answers") / f"{kind}.txt").read_text(encoding="utf-8")
        for line in filter(None, text.splitlines()):
            if line.startswith("@"):
                context = context_for(*(part.strip() for part in line[1:].split("|")))
                continue
            label, answer = line.replace("\\n", "\n").split(" | ", 1)
            verdict, *misreadings = label.removeprefix("!").split()
            yield Case(kind, context, answer, verdict, misreadings, label.startswith("!"))
