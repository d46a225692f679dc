"""Two variants that are small enough to work by hand, and their right answers."""

from classroom import lms

# The slope is 0.6 in v01 and 1.2 in v02.
EXERCISE = """
format = 1
id = "{id}"
title = "Week 3"
predict = {at}
x = {{ name = "age", values = [1, 2, 3, 4, 5] }}
y = {{ name = "height", values = {y} }}
steps = [
  {{ explore = true }}, {{ ask = "slope" }}, {{ ask = "prediction" }}, {{ ask = "residuals" }},
  {{ interpret = "r2" }},
]
"""
IDS = ["slope", "prediction", "residuals", "interpret_r2"]
SOUND = "60% of the variation in height is explained by the linear model with age."
RIGHT = {
    "v01": ["3/5", "5.8", "-0.8, 0.6, 1, -0.6, -0.2", SOUND],
    "v02": ["1.2", "12.8", "-1.6; 1.2; 2; -1.2; -0.4", SOUND],
}
HEADER = ["student", "variant", *IDS]


def right(name, variant):
    return [name, variant, *RIGHT[variant]]


def moodle_attempt(cloze, essay, name="Ann", entries=None):
    response = lms.cloze_response(entries or [gap.right_answer for gap in cloze.gaps])
    return name, "Lee", f"{name}@example.org", [(cloze, response), (essay, SOUND)]
