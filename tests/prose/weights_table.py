"""Rebuild words/weights.toml from the stored answers, by logistic regression.

In tests/, with scikit-learn installed: python -m prose.weights_table
"""

import textwrap
from collections import defaultdict
from itertools import product
from pathlib import Path

from prose.stored import stored_answers
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import lsq_exact.prose
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.grade import read_findings
from lsq_exact.prose.loose_ends import loose_ends
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.resemblance import ALWAYS, SCALE, traits
from lsq_exact.prose.rubric import rubric
from lsq_exact.prose.second_opinion import firm

HEADER = """\
# The traits of wording that have each weight, for all kinds of answer and then for each kind. A
# positive weight is a sign of a wrong answer. tests/prose/weights_table.py learns them.
"""
# A trait that is seen with fewer pairs of variables may be an accident of their subject.
FEWEST_SETTINGS = 4


def features(case):
    """What the claims have caught is a feature too, so that the weights learn what they miss."""
    answer, _, findings = read_findings(case.kind, case.text, case.context)
    supplied = {found.key for found in findings if found.effect == "supplies"}
    findings += firm(list(loose_ends(answer, findings, rubric(case.kind))))
    caught = {found.effect for found in findings if found.unless not in supplied} - {"supplies"}
    own = product(("shared", case.kind), (ALWAYS, *traits(answer)))
    return {*own, *product(["caught"], caught)}


def examples():
    """The stored answers, and the tutor's own sentence in some of their settings."""
    cases = [case for case in stored_answers() if case.verdict != "review"]
    return cases + [
        case._replace(text=model_sentence(case.kind, case.context), verdict="correct")
        for case in cases[::20]
    ]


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
            listing = textwrap.fill(" ".join(scopes[scope][weight]), 100, break_on_hyphens=False)
            yield f"{weight} = '''\n{listing}'''\n"


if __name__ == "__main__":
    path = Path(lsq_exact.prose.__file__).with_name("words") / "weights.toml"
    path.write_text(HEADER + "".join(lines(weights(examples()))), encoding="utf-8")
