"""Which of a user's options an exercise can honour. Its author's words must stay true."""

from dataclasses import replace
from typing import Any

from lsq_exact.course.schema import ExerciseFile, StepEntry
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.settings import Settings

# What each of these is when it is not stated. Steps are chosen for a model, and worded for a test.
_MODEL: dict[str, Any] = {"degree": 1, "intercept": True, "transform": (), "groups": ()}
_TEST: dict[str, Any] = {"null": 0, "alternative": "two-sided", "row": 0}


def check_overrides(file: ExerciseFile, own: Settings, overrides: Settings) -> None:
    """Refuses an option that changes what a file's own steps take for granted."""
    fixed = (_MODEL if file.steps else {}) | (_TEST if any(map(_has_words, file.steps)) else {})
    for name, usual in fixed.items():
        stated = getattr(own, name)
        if getattr(overrides, name) not in (None, usual if stated is None else stated):
            option = "--no-intercept" if name == "intercept" else f"--{name}"
            raise InputError(
                f"The questions of exercise {file.id} were not written for this {option}: "
                "leave it out, or use it with solve or check, which take only the exercise's data."
            )


def always_honoured(overrides: Settings) -> Settings:
    """The options that `check_overrides` never refuses."""
    return replace(overrides, **dict.fromkeys(_MODEL | _TEST))


def _has_words(step: StepEntry) -> bool:
    return any((step.text, step.prompt, step.why, step.hints, step.after))
