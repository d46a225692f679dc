"""Rebuild words/weights.toml from the stored answers, by logistic regression.

In tests/, with the `tables` extra installed: python -m prose.weights_table
"""

import textwrap
from collections import defaultdict
from pathlib import Path

from prose.stored import stored_answers
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import lsq_exact.prose
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.grade import read_findings
from lsq_exact.prose.resemblance import ALWAYS, SCALE, traits

HEADER = """\
# The traits of wording that have each weight, for all kinds of answer and then for each kind. A
# positive weight is a sign of a wrong answer. tests/prose/weights_table.py learns them.
"""
# A trait that is seen with fewer pairs of variables may be an accident of their subject.
FEWEST_SETTINGS = 4
FAULTED = "faulted", ""


def features(case):
    answer, _, findings = read_findings(case.kind, case.text, case.context)
    found = {
        (scope, trait) for trait in (ALWAYS, *traits(answer)) for scope in ("shared", case.kind)
    }
    # A wrong number in a well-worded answer is the claims' business, and must not blacken its words.
    return found | {FAULTED for each in findings if each.effect == "fault" and not each.unless}


def weights(cases):
    rows, settings = list(map(features, cases)), defaultdict(set)
    for case, row in zip(cases, rows, strict=True):
        for feature in row:
            settings[feature].add((case.context.x.name, case.context.y.name))
    common = {feature for feature, seen in settings.items() if len(seen) >= FEWEST_SETTINGS}
    columns = DictVectorizer()
    table = columns.fit_transform([dict.fromkeys(row & common, 1) for row in rows])
    model = LogisticRegression(C=0.15, fit_intercept=False, max_iter=1000)
    model.fit(table, [case.verdict == "wrong" for case in cases])
    return zip(columns.feature_names_, (round(SCALE * w) for w in model.coef_[0]), strict=True)


def lines(learnt):
    scopes = defaultdict(lambda: defaultdict(list))
    for (scope, trait), weight in learnt:
        scopes[scope][weight].append(trait)
    for scope in ("shared", *KINDS):
        yield f"\n[{scope}]\n"
        for weight in sorted(filter(None, scopes[scope])):
            yield f"{weight} = '''\n{textwrap.fill(' '.join(scopes[scope][weight]), 100, break_on_hyphens=False)}'''\n"


if __name__ == "__main__":
    labelled = [case for case in stored_answers() if case.verdict != "review"]
    path = Path(lsq_exact.prose.__file__).with_name("words") / "weights.toml"
    path.write_text(HEADER + "".join(lines(weights(labelled))), encoding="utf-8")
