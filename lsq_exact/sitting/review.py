"""A review: a few questions, on fresh numbers, about the mistakes that a student has made."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.loading import load_number
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.lessons.attempts import Attempt, Store
from lsq_exact.lessons.lesson import Entry
from lsq_exact.lessons.practice import CLEAN_RUN, REVIEW, Weakness, how_often, weaknesses
from lsq_exact.lessons.resuming import copy_of
from lsq_exact.regression.settings import Settings
from lsq_exact.render.document import Block, Heading, text
from lsq_exact.sitting.dialogue import FrontEnd, Script
from lsq_exact.sitting.sitting import Sitting
from lsq_exact.variants.making import fresh_exercise, new_seed

USUAL_QUESTIONS = 5


def review_sitting(
    store: Store, front_end: FrontEnd, options: Settings | None = None, most: int = USUAL_QUESTIONS
) -> Sitting:
    """A sitting that asks again where this student has gone wrong. `options` set the notation."""

    def script(sitting: Sitting) -> Script[None]:
        show = sitting.dialogue.show
        chosen = list(islice(_askable(store.attempts(), options), most))
        show([Heading("Review", 1)])
        if not chosen:
            return show([text("There is nothing to review. Any mistakes will come back here.")])
        for number, (weakness, original) in enumerate(chosen, 1):
            exercise, step = _renewed(original, weakness.question)
            title = exercise.words(step.title, step)
            show([Heading(f"Question {number} of {len(chosen)} · {title}")])
            show([_reason(weakness, exercise)])
            teaching = sitting.teach(exercise, _attempt(weakness, exercise, step))
            yield from teaching.one_step(step)
        left = len(list(_askable(store.attempts(), options)))
        return show([Heading("That is all for now"), _outlook(left)])

    return Sitting(store, front_end, script)


def _askable(
    attempts: Sequence[Attempt], options: Settings | None
) -> Iterator[tuple[Weakness, Exercise]]:
    """Each weakness whose question can still be had, with its exercise."""
    exercises: dict[str, Exercise | None] = {}
    for weakness in weaknesses(attempts):
        if (name := weakness.exercise) not in exercises:
            exercises[name] = _exercise_named(name, attempts, options)
        exercise = exercises[name]
        if exercise and any(question.id == weakness.question for question in exercise.questions):
            yield weakness, exercise


def _exercise_named(
    name: str, attempts: Sequence[Attempt], options: Settings | None
) -> Exercise | None:
    with suppress(ValueError, InputError):
        return load_number(int(name), options)
    copies = (copy_of(a, options) for a in reversed(attempts) if a.exercise == name)
    return next(filter(None, copies), None)


def _renewed(exercise: Exercise, question: str) -> tuple[Exercise, Step]:
    """The exercise on fresh numbers if it can have them, and its step made to stand alone."""
    with suppress(InputError):
        exercise = fresh_exercise(exercise, new_seed())
    old = next(step for step in exercise.steps if step.question and step.question.id == question)
    step = replace(old, show=old.show or _last_seen(exercise, old))
    steps = tuple(step if each is old else each for each in exercise.steps)
    return replace(exercise, steps=steps), step


def _last_seen(exercise: Exercise, step: Step) -> tuple[str, ...]:
    """What was still in view from the step before. A formula brings its own figures."""
    before = exercise.steps[: exercise.steps.index(step)][-1:]
    if not before or before[0].data_set != step.data_set or (step.question and step.question.boxes):
        return ()
    return before[0].show_after or before[0].show


def _attempt(weakness: Weakness, exercise: Exercise, step: Step) -> Attempt:
    """The earlier questions count as shown, so that their results are given and this is short."""
    earlier = (each.question for each in exercise.steps[: exercise.steps.index(step)])
    shown = tuple(Entry(question.id, "skip") for question in earlier if question)
    return Attempt(REVIEW + weakness.exercise, exercise.fingerprint, 0, entries=shown)


def _reason(weakness: Weakness, exercise: Exercise) -> Block:
    since = " You have had it right since: once more, and it is done." * weakness.clean_run
    source = f"From “{exercise.title}”, where it has caught you {how_often(weakness.misses)}."
    return text(source + since, tone="quiet")


def _outlook(left: int) -> Block:
    if not left:
        return text("Nothing is left to review.")
    return text(
        f"{counted(left, 'question')} will come back, until you get each right first time "
        f"in {CLEAN_RUN} reviews running."
    )
