"""Exercise files as teachers write them, faults and all."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from lsq_exact.course import exhibits, schema
from lsq_exact.course.faults import Faults
from lsq_exact.course.loading import course_outline, load_text
from lsq_exact.course.toml_file import file_text, read_file
from lsq_exact.exact.errors import InputError
from lsq_exact.pages.passages import before_question
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.derivation import derive
from lsq_exact.symbolic.proofs import PROOFS

MANUAL = (Path(__file__).parents[2] / "docs/writing-exercises.md").read_text(encoding="utf-8")
HEAD = 'format = 1\ntitle = "T"\n'
DATA = HEAD + "x = { values = [1, 2, 4, 7] }\ny = { values = [3, 7, 6, 12] }\n"


def load(text):
    return load_text(text, Path("mine.toml"))


def faults(text):
    with pytest.raises(InputError) as refusal:
        load(text)
    return str(refusal.value)


def steps(*bodies):
    return "".join(f"[[steps]]\n{body}\n" for body in bodies)


def test_the_manuals_example_is_fifteen_lines_that_work(tutor, tmp_path):
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]
    assert len(example.splitlines()) <= 15
    (path := tmp_path / "kiosk.toml").write_text(example, encoding="utf-8")
    (key,) = tutor("key", path, "--json").json["exercises"]
    assert key["questions"][0]["answer"] == "477/161"  # 318 ÷ 107⅓
    assert tutor("variants", path, "--seed", 1, "-o", tmp_path / "week3").status == 0


def test_the_manual_names_every_key():
    records = [kind for name, kind in vars(schema).items() if name.endswith(("Entry", "File"))]
    keys = {field.name for record in records for field in fields(record)}
    assert {key for key in keys if not re.search(rf"`{key}`|\b{key} = ", MANUAL)} == set()


def test_all_faults_are_reported_together_with_their_places():
    text = DATA + 'notation = "p+q"\nstroy = ""\n[variants]\nkeep = ["slope"]\n'
    text += steps('ask = "slpoe"', 'ask = "r"\nhints = "one"', 'show = ["pie"]\ntext = "{slpe}"')
    message = faults(text)
    assert message.startswith("mine.toml has 7 faults")
    for place in ("notation:", "stroy:", "variants, keep 1:", "step 1:", "step 2, hints:"):
        assert f"\n- {place}" in message
    assert message.count("\n- step 3:") == 2
    assert "Did you mean story?" in message


def test_bad_data_are_reported_once_and_hide_no_other_fault():
    text = HEAD + "x = { values = [1, 2, 3] }\ny = { values = [1, 2] }\n[data.less]\nwithout = 1\n"
    message = faults(
        text + steps('ask = "slope"', 'data = "less"\nask = "r"', 'data = "b"\nask = "r"')
    )
    assert message.startswith("mine.toml has 2 faults")
    assert "the data: x has 3 values and y has 2" in message
    assert "step 3: there is no data set 'b'" in message


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("title = ", "not valid TOML"),
        ('format = 2\ntitle = "T"', "Upgrade"),
        ("format = 1", "title is missing"),
        (HEAD, "no questions"),
        (HEAD + steps('ask = "slope"'), "needs data"),
        (HEAD + 'story = "{slope}"\n' + steps('algebra = "criterion"'), "no data set for {slope}"),
        (HEAD + "x = { values = [1, nan] }\ny = { values = [1, 2] }", "Value 2 of x"),
        (HEAD + "x = { values = [1, 2], range = [5, 1] }\ny = { values = [1, 2] }", "a range is"),
        (DATA + "summary = { n = 4 }", "both values and a summary"),
        (DATA + "[data.curve]\ndegree = 5", "at least 6 points"),
        (DATA + "[data.less]\nwithout = 9", "Row 9"),
        (DATA + steps('ask = "slope"\nformula = "1"'), "both ask and formula"),
        (DATA + steps('ask = "prediction"'), "Give it with predict ="),
        (DATA + steps('formula = "slope"'), "needs a prompt"),
        (DATA + steps('formula = "x"\nprompt = "?"'), "sum(…) it"),
        (DATA + steps('formula = "1/(n - 4)"\nprompt = "?"'), "divides by zero"),
        (DATA + steps('formula = "slop"\nprompt = "?"'), "no quantity called 'slop'"),
        (DATA + steps('formula = "other.slope"\nprompt = "?"'), "no data set for other.slope"),
        (
            DATA + steps('ask = "line"\nmistakes = [{ formula = "1", why = "" }]'),
            "mistakes go with",
        ),
        (DATA + steps('choices = [{ text = "a", why = "" }]\nprompt = "?"'), "exactly one"),
        (DATA + steps('interpret = "r2"\nwaive = ["grammar"]'), "waive may hold"),
        (DATA + steps('ask = "r"\ntext = "{residuals}"'), "it is a column"),
        (DATA + steps('ask = "r"\nid = "../r"'), "an id is"),
        (DATA + steps('ask = "r"\nshow = ["proof:fermat"]'), "proof:minimum"),
        (DATA + steps('ask = "r"\nshow = ["fit:other"]'), "Write fit."),
        (DATA + steps('ask = "t"\nshow = ["output"]'), "as they are to be printed"),
        (
            DATA + "[data.c]\ndegree = 2\n" + steps('data = "c"\nask = "r"'),
            "no quantity called 'r'",
        ),
        (
            DATA + "[data.c]\ndegree = 2\n" + steps('data = "c"\ninterpret = "slope"'),
            "has no slope",
        ),
        ("```toml\n" + DATA, "Remove the lines of ```"),
        (DATA + "predict = true", "it must be a number or a list"),
        (DATA + 'syllabus = "gcse"', "syllabus: There is no syllabus"),
        (DATA + 'transform = "ln(x - 3)"', "In row 1"),
        (DATA + 'groups = ["a", "b"]', "0 or 1"),
        (DATA + '[data.one]\nonly = ["z"]', "only may hold"),
        (DATA + steps('ask = "residual"'), "Give row ="),
        (DATA + steps('ask = "residual"\nrow = 9'), "step 1: Row 9"),
        (HEAD + 'printout = "hello"', "No coefficients"),
        (HEAD + "given = { slope = 2 }\nmargins = { r = 0.1 }", "margins names r"),
        (HEAD + "given = { slope = 2 }\n" + steps('ask = "t"'), "needs se_slope"),
        (DATA.replace("{ values", '{ symbol = "ww", values', 1), "one letter"),
    ],
)
def test_a_fault_names_its_cause(text, complaint):
    assert complaint in faults(text)


def test_placeholders_are_filled_and_other_braces_left():
    exercise = load(
        DATA
        + 'story = "{n} {x} {slope:exact} {r2:percent} {less.n} {a} } {"\n[data.less]\nwithout = 1'
    )
    assert exercise.story == "4 x 9/7 82.7% 3 {a} } {"
    assert exercise.words(exercise.file.story, conceal=True) == "4 x b R² 3 {a} } {"


@pytest.mark.parametrize(
    "shown",
    "data scatter fit fit:curve both_lines residual_plot sums_table residual_table rank_table "
    "step:slope step:line warnings normal_equations elimination derivation proof:means "
    "anova anova:full design_matrix grid".split(),
)
def test_every_exhibit_is_drawn(shown):
    exercise = load(DATA + "[data.curve]\ndegree = 2\n" + steps(f'ask = "r"\nshow = ["{shown}"]'))
    assert before_question(exercise, exercise.steps[-1])
    assert shown.split(":")[0] in MANUAL


@pytest.mark.parametrize("model", ["degree = 2", "intercept = false"])
@pytest.mark.parametrize("name", ["b1", "sse", "sst", "r2", "s", "prediction", "mean_low"])
def test_a_question_on_another_model_has_a_ladder_and_a_key(model, name):
    text = DATA + f"predict = 3\n[data.m]\n{model}\n" + steps(f'data = "m"\nask = "{name}"')
    (question,) = load(text).questions
    assert len(question.hints()) >= 2
    assert question.judge(question.answer()).points == 1


def test_the_names_checked_without_sympy_are_the_real_ones():
    assert set(exhibits.PROOFS) == set(PROOFS)
    parts = {step.key for model in (Model(), Model(2)) for step in derive(model, Notation()).steps}
    assert set(exhibits.DERIVATION_PARTS) == parts


def test_a_file_reads_back_as_it_was_written():
    awkward = schema.ExerciseFile(1, '"""\\ ', story='\n=1+1 \\n """ \x1b\t#\n')
    for file in (*course_outline().values(), awkward):
        assert read_file(file_text(file), Faults("")) == file
