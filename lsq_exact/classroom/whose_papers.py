"""Settles whose each submission is, and which of a student's attempts counts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from lsq_exact.classroom.roster import Roster, Seat
from lsq_exact.classroom.submissions import Cause, Hold, Submission, Warn, digest
from lsq_exact.classroom.variant_set import VariantSet, family

Attempt = Literal["first", "last"]


def one_each(
    submissions: Iterable[Submission],
    variants: VariantSet,
    roster: Roster,
    attempt: Attempt | None,
    warn: Warn,
) -> tuple[list[Submission], list[Seat]]:
    """A keyed and labelled paper for each student and exercise, and who has handed in none.

    One name twice, with nothing else to go by, is two papers unless `attempt` says it is a repeat.
    """
    groups: dict[tuple[int | str, Hashable], list[Submission]] = defaultdict(list)
    seats = {id(seat): seat for seat in roster.seats}
    for each in submissions:
        student = each.student
        key = "s" + digest(student.identifier or student.name, each.variant_name)
        seat = roster.seat_of(student, each.variant_name)
        # With only a name to go by, another variant is taken to mean another student.
        who = id(seat) if seat else key if not student.identifier else student.identifier
        groups[who, family(each.variant)].append(replace(each, key=key))
    papers = []
    for (who, _), group in groups.items():
        if isinstance(who, int):
            papers.append(_seated(_counted(group, attempt, warn), seats[who], variants))
            continue
        if roster.seats:
            warn(f"{group[0].student.name} ({group[0].cover.place}) is not on the roster.")
        is_one_student = attempt or group[0].student.identifier or len(group) == 1
        papers += [_counted(group, attempt, warn)] if is_one_student else _namesakes(group)
    present = {who for who, _ in groups}
    return _labelled(papers, warn), [seat for who, seat in seats.items() if who not in present]


def _counted(group: list[Submission], attempt: Attempt | None, warn: Warn) -> Submission:
    candidates = [each for each in group if each.cover.is_finished] or group
    if all(each.cover.time for each in candidates):
        candidates = sorted(candidates, key=lambda each: each.cover.time or datetime.min)
    counted = candidates[0 if attempt == "first" else -1]
    name, place = counted.student.name, counted.cover.place
    if others := "; ".join(each.cover.place for each in group if each is not counted):
        which = f"{attempt or 'last'}{' finished one' * (len(candidates) < len(group))}"
        warn(f"{name} has a repeated submission. The {which} counts ({place}), and not {others}.")
    if not (counted.cover.is_finished or counted.hold):
        warn(f"{name} did not finish ({place}). It is marked as it stands.")
    return counted


def _seated(paper: Submission, seat: Seat, variants: VariantSet) -> Submission:
    """The roster fills in what the paper leaves out. A quiz system knows its own students best."""
    own, listed = vars(paper.student), vars(seat.student)
    first, second = (own, listed) if paper.system else (listed, own)
    student = replace(seat.student, **{field: first[field] or second[field] for field in own})
    hold, given = paper.hold, seat.variant and variants.find(seat.variant)
    is_swapped = given and given is not paper.variant and family(given) == family(paper.variant)
    if is_swapped and not (hold or paper.system):
        reason = f"It says {paper.variant.id}, but the roster gives {seat.variant}."
        hold = Hold(Cause.NOT_AS_GIVEN, reason)
    return replace(paper, cover=replace(paper.cover, student=student), hold=hold)


def _namesakes(group: list[Submission]) -> Iterator[Submission]:
    reason = (
        f"{len(group)} papers have this name and variant, and no address or id. If they are one "
        "student's, ignore all but one, or run this with --attempt last."
    )
    for number, each in enumerate(group):
        hold = each.hold or Hold(Cause.NAMESAKE, reason, each.variant.id)
        yield replace(
            each, hold=hold, key="s" + digest(each.key, str(number)) if number else each.key
        )


def _labelled(papers: Sequence[Submission], warn: Warn) -> list[Submission]:
    """Each name takes what tells it from a namesake's: an id, else the variant, else the place."""
    apart: dict[str, Counter[str]] = defaultdict(Counter)
    for each in papers:
        apart[each.student.name][each.student.identifier or each.variant_name] += 1
    for name in dict.fromkeys(each.student.name for each in papers if not each.student.identifier):
        if len(apart[name]) > 1:
            warn(f"{name} appears with {' and '.join(apart[name])}, and is marked once for each.")

    def label(paper: Submission) -> str:
        name, identifier = paper.student.name, paper.student.identifier
        if not identifier and apart[name][paper.variant_name] > 1:
            return f"{name} ({paper.cover.place})"
        return f"{name} ({identifier or paper.variant_name})" if len(apart[name]) > 1 else name

    return [replace(each, label=label(each)) for each in papers]
