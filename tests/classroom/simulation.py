"""A class that works variants of exercise 2 by hand, with slips and misreadings planted in it."""

import csv
import json
import random
import re
import statistics
import tomllib
from dataclasses import dataclass, replace
from itertools import pairwise

from classroom import lms
from openpyxl import Workbook

from lsq_exact.course.loading import course_files

HOURS = [1, 2, 3, 4, 5, 6, 7, 8]
NUMBERS = ["mean_x", "mean_y", "sd_x", "sd_y", "r", "slope", "intercept", "line"]
NUMBERS += ["point_of_means", "prediction", "r2"]
CHOICES = ["points_on_line", "success_rate", "accuracy", "causal"]
QUESTIONS = [*NUMBERS, *CHOICES, "interpret_r2"]
SOUND = "About {} of the variation in exam score is explained by the linear model with study hours."
SENTENCES = {
    "points-on-line": "{} of the points lie on the line.",
    "success-rate": "The line predicts the exam score correctly {} of the time.",
    "accuracy": "The model is {} accurate.",
    "causal": "Study hours cause {} of the variation in exam score.",
    "partial": "{} of the variation is explained by the model.",
}
# Where each plant loses points, and how many are left there.
PLANTS = {
    "none": {},
    "population-divisor": {"sd_x": 0, "sd_y": 0},
    "inverted-ratio": {"slope": 0},
    "intercept-plus": {"intercept": 0},
    "r-for-r2": {"r2": 0},
    "wrong-choice": {"accuracy": 0},
    "blanks": {"line": 0, "causal": 0, "interpret_r2": 0},
    **{name: {"interpret_r2": int(name == "partial")} for name in SENTENCES},
}


@dataclass
class Variant:
    id: str
    scores: list[int]
    # The options of each choice, as (is right, text).
    options: dict[str, list[tuple[bool, str]]]

    @property
    def r(self):
        return statistics.correlation(HOURS, self.scores)


@dataclass
class Pupil:
    number: int
    variant: Variant
    plant: str = "none"
    # The variant that the paper is handed in under, if it is not the one that was worked.
    down_as: Variant | None = None
    namesake_of: int | None = None
    finished: bool = True

    @property
    def name(self):
        return f"Pupil No{self.number if self.namesake_of is None else self.namesake_of}"

    @property
    def claimed(self):
        return self.down_as or self.variant

    @property
    def email(self):
        return f"pupil{self.number}@example.org"

    @property
    def points(self):
        return dict.fromkeys(QUESTIONS, 1) | {"interpret_r2": 2} | PLANTS[self.plant]

    def numbers(self):
        """Each question's values, worked on from any slip with a calculator's digits."""
        scores, r, plant = self.variant.scores, self.variant.r, self.plant
        spread = statistics.pstdev if plant == "population-divisor" else statistics.stdev
        mean_x, mean_y = statistics.mean(HOURS), statistics.mean(scores)
        slope = statistics.linear_regression(HOURS, scores).slope
        slope = 1 / slope if plant == "inverted-ratio" else slope
        intercept = mean_y + (1 if plant == "intercept-plus" else -1) * slope * mean_x
        values = [mean_x, mean_y, spread(HOURS), spread(scores), r, slope, intercept]
        values += [(intercept, slope), mean_y, intercept + 10 * slope]
        values += [r if plant == "r-for-r2" else r * r]
        pairs = zip(NUMBERS, values, strict=True)
        return {name: value if name == "line" else (value,) for name, value in pairs}

    def entries(self):
        """What goes in each gap of a quiz, by question."""
        entries = {
            name: [lms.rounded(f"{value:.9f}", 3 if abs(value) < 1 else 2) for value in values]
            for name, values in self.numbers().items()
        }
        for name, options in self.variant.options.items():
            wanted = not (self.plant == "wrong-choice" and name == "accuracy")
            index = next(i for i, (right, _) in enumerate(options) if right == wanted)
            entries[name] = [f"{'abcd'[index]}) {options[index][1]}"]
        if self.plant == "blanks":
            entries |= {"line": ["", ""], "causal": [""]}
        return entries

    def sentence(self, variant=None):
        share = f"{(variant or self.variant).r ** 2:.1%}"
        return "" if self.plant == "blanks" else SENTENCES.get(self.plant, SOUND).format(share)

    def typed(self):
        entries = self.entries()
        line = "y = {} + {}x".format(*entries["line"]) if all(entries["line"]) else ""
        answers = {name: cells[0] for name, cells in entries.items()}
        return answers | {"line": line, "interpret_r2": self.sentence()}


def write_variants(folder, count):
    source = course_files()[2].read_text(encoding="utf-8")
    steps = [step for step in tomllib.loads(source)["steps"] if "choices" in step]
    options = {s["id"]: [(c.get("right", False), c["text"]) for c in s["choices"]] for s in steps}
    chance, variants = random.Random(7), []
    folder.mkdir()
    for number in range(1, count + 1):
        scores = [50 + 4 * hours + chance.randint(-8, 8) for hours in HOURS]
        variants.append(variant := Variant(f"v{number:02}", scores, options))
        text = source.replace('id = "2"', f'id = "{variant.id}"')
        text = re.sub(r"\[62, [\d, ]+\]", str(scores), text)
        (folder / f"{variant.id}.toml").write_text(text, encoding="utf-8")
    return variants


def class_of(size, variants):
    """In every 40: two copiers, three wrong ids, two pairs of namesakes and two unfinished."""
    plants, chance = list(PLANTS), random.Random(1)
    pupils = [Pupil(n, chance.choice(variants), plants[n % len(plants)]) for n in range(size)]
    for before, pupil in pairwise(pupils):
        other = chance.choice([each for each in variants if each is not pupil.variant])
        match pupil.number % 40:
            case 5 | 6:
                pupil.plant, pupil.down_as = "none", other
            case 13 | 14 | 15:
                pupil.down_as = other
            case 21:
                pupil.namesake_of, pupil.variant = before.number, before.variant
            case 31:
                pupil.namesake_of = before.number
                pupil.variant = other if pupil.variant is before.variant else pupil.variant
            case 35 | 36:
                pupil.finished = False
    return pupils


def own_table(pupils):
    rows = [[p.name, p.claimed.id, *map(p.typed().get, QUESTIONS)] for p in pupils if p.finished]
    return [["student", "variant", *QUESTIONS], *rows]


def google_table(pupils, titles):
    header = ["Timestamp", "Email Address", "Score", "Your name", "Which variant did you have?"]
    rows = [[*header, *titles]]
    for pupil in (each for each in pupils if each.finished):
        answers = [re.sub(r"^[a-d]\) ", "", pupil.typed()[name]) for name in QUESTIONS]
        rows.append(["3/4/2026 9:45:00", pupil.email, "0 / 0", pupil.name, pupil.claimed.id])
        rows[-1] += answers
    return rows


def moodle_table(pupils, variants, quiz):
    """Most pupils draw their essay from another variant than their numbers."""
    items = lms.moodle_items(quiz)
    clozes, essays = ([each for each in items if each.kind == kind] for kind in ("cloze", "essay"))
    rows = []
    for pupil in pupils:
        other = pupil.number % len(variants)
        entries = [entry for cells in pupil.entries().values() for entry in cells]
        cloze = clozes[variants.index(pupil.claimed)], lms.cloze_response(entries)
        essay = essays[other], pupil.sentence(variants[other])
        attempt = *pupil.name.split(), pupil.email, [cloze, essay]
        header, row = lms.moodle_export([attempt], "Finished" if pupil.finished else "In progress")
        rows.append(row)
    return [header, *rows]


def canvas_tables(pupils, variants, quiz):
    def attempt(pupil):
        entries = [entry for cells in pupil.entries().values() for entry in cells]
        locale = ",." if pupil.number % 3 else ".,"
        kept = [lms.as_canvas_keeps(entry, *locale) for entry in entries]
        return pupil.name, 500 + pupil.number, [*kept, pupil.sentence()]

    return [
        lms.canvas_export(
            items, [attempt(p) for p in pupils if p.claimed is variant and p.finished]
        )
        for variant, (items, _) in zip(variants, lms.canvas_quizzes(quiz), strict=True)
    ]


def write_reports(pupils, folder):
    """A lesson shows the right value after a slip. Every report claims full marks."""
    folder.mkdir()
    for pupil in (each for each in pupils if each.finished):
        slips = {name: pupil.typed()[name] for name in PLANTS[pupil.plant]}
        typed = replace(pupil, plant="none").typed() | slips
        questions = [
            {"id": name, "tries": [{"typed": text}] * bool(text), "points": 2}
            for name, text in typed.items()
        ]
        report = {"exercise": pupil.claimed.id, "student": f"{pupil.name} <{pupil.email}>"}
        report |= {"score": 17, "questions": questions}
        (folder / f"{pupil.number:04}.json").write_text(json.dumps(report))
    return folder


def save(path, rows, encoding="utf-8", **dialect):
    """In a workbook, as in a spreadsheet, whatever looks like a number becomes one."""
    if path.suffix == ".xlsx":
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(c) if re.fullmatch(lms.DECIMAL, c) else c or None for c in row])
        book.save(path)
    else:
        with path.open("w", newline="", encoding=encoding, errors="replace") as file:
            csv.writer(file, **dialect).writerows(rows)
    return path


def load(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
