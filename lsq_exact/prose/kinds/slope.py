"""The slope: predicted y changes by so much for each step in x."""

from collections.abc import Sequence
from itertools import permutations

from lsq_exact.prose.checks import check_cause, check_label, gives_value, is_predicted
from lsq_exact.prose.claims.associations import Association, associations
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.findings import IDEA, Findings, doubt, fault, supplies, suspicion
from lsq_exact.prose.mention_runs import Mention, Run, has, marked, shows
from lsq_exact.prose.rates import check_rate, check_roles, rate_way
from lsq_exact.prose.read_sentence import ReadSentence

READERS = (labels, changes, associations, causes)


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the changes that an answer describes with the slope."""
    quantified = any(isinstance(claim, Change) and claim.amount and claim.step for claim in claims)
    means = _group_means(answer)
    if len(means) == 2:
        yield from _compared_means(means, answer)
    for claim in claims:
        match claim:
            case Label():
                mistaken = {"r": "correlation", "intercept": "intercept"}
                for found in check_label(claim, answer, "slope", mistaken):
                    yield (
                        suspicion(found.key, found.words)
                        if found.key in mistaken.values()
                        else found
                    )
            case Change() if len(means) < 2 or shows(claim.words, "VALUE+FREE"):
                yield from (_by_amount if claim.amount else _without_amount)(claim, answer)
            case Association():
                yield from _association(claim, answer, quantified)
            case Cause() if claim.verb in ("causes", "may act"):
                yield from check_cause(claim, answer, "causes")
    for clause in answer.clauses:
        yield from _value_misused(clause)
    yield from supplies([], prediction=is_predicted(answer), direction=answer.context.value == 0)


def _group_means(answer: ReadSentence) -> dict[str, Mention]:
    """The last number that a clause about one group alone gives, unless that is the slope."""
    return {
        group: numbers[-1]
        for clause in answer.clauses
        if (numbers := marked(clause, "[NUMBER+!VALUE+!ZERO+!UNITY]"))
        for group, other in permutations(("GROUP_0", "GROUP_1"))
        if has(clause, group) and not has(clause, other)
    }


def _compared_means(means: dict[str, Mention], answer: ReadSentence) -> Findings:
    """Two groups' means interpret the slope if they differ by it."""
    zero, one = (means[group].number for group in ("GROUP_0", "GROUP_1"))
    assert zero and one
    gap, slack, words = one.value - zero.value, max(zero.place, one.place), list(means.values())
    if abs(gap + answer.context.value) <= slack < abs(gap):
        yield suspicion("sign", words)
    elif abs(gap - answer.context.value) <= slack and answer.has("VALUE"):
        clauses = [word for clause in answer.clauses if set(clause) & set(words) for word in clause]
        yield from supplies(clauses, idea=True, value=True, direction=True, unit_change=True)


def _value_misused(clause: Run) -> Findings:
    if shows(
        clause,
        "VALUE+FREE|VALUE+IS_SLOPE & AT_ZERO|START & !STEP|MOVE|GROUP|OPERATOR|INTERCEPT"
        " & !FREE+!VALUE",
    ):
        yield fault("intercept", clause)
    elif shows(
        clause,
        "VALUE+FREE ~2 CORRELATION|VARIATION+!CHANGE & !STEP",
        "VALUE & CASES+!Y_UNIT & NEAR|LIE+!MOVE & MODEL & !STEP",
    ):
        yield fault("correlation", clause)


def _without_amount(change: Change, answer: ReadSentence) -> Findings:
    words, step = change.words, change.step
    if change.predicate and step and change.about:
        yield from supplies(words, idea=True, unit_change=step.is_sized)
        yield from _way(change, answer, sure=False)
        if not answer.has("FREE"):
            yield from check_roles(change, answer.context)
    elif step and has(words, "GROUP") and answer.has("VALUE"):
        yield from (found for found in _way(change, answer, sure=False) if found.effect == "doubt")


def _by_amount(change: Change, answer: ReadSentence) -> Findings:
    context, words, step, amount = answer.context, change.words, change.step, change.amount
    assert amount
    if has(words, "AT_ZERO", "INTERVAL", "CONFIDENT") and not (step and has(words, "VALUE")):
        return
    if has(amount.words, "VALUE") and _is_other_step(answer.sentence_of(words)):
        yield doubt("step", words)
        return
    found = list(check_rate(change, amount, [context.value], context))
    right = gives_value(found)
    if change.predicate in ("equals", "changes to"):
        if (
            step
            and (right or has(amount.words, "VALUE"))
            and not has(words, "SLOPE", "CHANGE", "GAP")
        ):
            plain = change.predicate == "changes to" or not shows(words, "Y per ... BE")
            yield fault("not-a-change", words) if plain else doubt("verb", words)
        return
    if not right and not step:
        may_have_step = shows(answer.sentence_of(words), "X|STRANGER", "FREE ... FREE")
        if may_have_step and has(words, "Y", "Y_UNIT"):
            yield doubt("step", words, "value")
        if may_have_step or not has(words, "Y", "Y_UNIT", "SLOPE"):
            return
    roles = list(check_roles(change, context))
    if any(finding.effect == "fault" for finding in roles):
        yield from roles
        return
    yield from found if right or change.is_plain else [doubt("which-number", words, "value")]
    if right:
        yield from roles
        if not change.predicate:
            yield doubt("verb", words)
        if not step and not shows(
            answer.sentence_of(words), "MOVE+OF_X|SLOPE|EACH", "X & with|as|when"
        ):
            yield doubt("step", words, "unit-change")
    yield from supplies(words, idea=True, response=has(amount.words, "Y"))
    if step:
        by_unit = step.of.name == "x" and not has(step.words, "SOME_X") and answer.has("Y")
        yield from supplies(words, unit_change=step.is_sized, explanatory=by_unit)
    yield from _way(change, answer, sure=right)


def _is_other_step(words: Run) -> bool:
    """Whether x goes "from 5 to 4", or by anything else but one unit up."""
    ends = marked(words, "from X? [FREE+!VALUE] UNIT? to", "FREE UNIT? to X? [FREE+!VALUE]")
    values = [end.number.value for end in ends if end.number and has(ends, "OF_X")]
    return len(values) == 2 and values[1] - values[0] != 1


def _way(change: Change, answer: ReadSentence, sure: bool) -> Findings:
    way, words = rate_way(change, answer.context), change.words
    if way is None:
        return
    if way * answer.context.value < 0:
        if change.is_plain:
            yield fault("sign", words, "" if sure else "direction")
        if sure or not change.is_plain or has(words, "X"):
            yield doubt("contradiction", words)
    elif way:
        yield from supplies(words, direction=True)
    elif not has(words, "GROUP"):
        yield doubt("direction", words, "direction")


def _association(claim: Association, answer: ReadSentence, quantified: bool) -> Findings:
    words, slope = claim.words, answer.context.value
    on_topic = has(words, "X", "Y", "KINSHIP", "SLOPE")
    if claim.way and on_topic and not has(words, "FREE", "STEP", "GROUP"):
        if claim.way * slope >= 0:
            yield from supplies(words, direction=True, idea=answer.has("X", "Y"))
        elif claim.is_aside or not has(words, "X", "KINSHIP", "SLOPE"):
            yield suspicion("sign", words)
        else:
            yield fault("sign", words)
    if claim.strength and has(words, "KINSHIP", "CASES"):
        if not quantified:
            yield fault("correlation", words)
        elif not answer.has("R2", "R") and shows(
            answer.sentence_of(words), "SLOPE|VALUE & JOINT|SAY", "^ REFERS_BACK"
        ):
            yield doubt("also", words)
    if claim.predicate != "related" and not claim.is_aside and not has(words, "NOT_SIGNIFICANT"):
        yield doubt("contradiction", words) if quantified else fault("correlation", words, IDEA)
