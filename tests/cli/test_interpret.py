import pytest

SOUND = "About 95% of the variation in exam scores is explained by the line using study hours."


def test_a_sound_sentence_about_an_exercise(tutor):
    run = tutor("interpret", "r2", SOUND, "--exercise", "2", "--json")
    assert (run.status, run.json["verdict"], run.json["missing"]) == (0, "correct", [])


@pytest.mark.parametrize(
    ("sentence", "misreading"),
    [
        ("60% of the points lie on the line", "points-on-line"),
        ("the line predicts y correctly 60% of the time", "success-rate"),
        ("the model is 60% accurate", "accuracy"),
        ("x causes 60% of the variation in y", "causal"),
    ],
)
def test_the_four_classic_misreadings_are_named(tutor, sentence, misreading):
    run = tutor("interpret", "R^2", sentence, "--exercise", "1", "--json")
    assert run.status == 1
    assert misreading in run.json["misreadings"]


def test_a_cause_is_sound_only_after_random_assignment(tutor):
    sentence = "Each extra mg of dose causes sleep to rise by 2 minutes on average."
    about = "--value", "2", "--x-name", "dose", "--y-name", "sleep", "--x-unit", "mg"
    assert tutor("interpret", "slope", sentence, *about).status == 1
    assert tutor("interpret", "slope", sentence, *about, "--randomised").status == 0


@pytest.mark.parametrize(
    "arguments",
    [("r2", "words"), ("r2", "words", "--value", "60"), ("mode", "words", "--value", "1")],
)
def test_bad_input(tutor, arguments):
    run = tutor("interpret", *arguments)
    assert (run.status, run.out) == (2, "")


def graded(tutor, kind, sentence, value, *options):
    names = "--x-name", "education", "--x-unit", "years", "--y-unit", "dollars"
    named = () if "--y-name" in options else ("--y-name", "wage")
    return tutor("interpret", kind, sentence, "--value", value, *names, *named, *options, "--json")


@pytest.mark.parametrize("how", [("--y-name", "log(wage)"), ("--transform", "ln(y)")])
def test_a_logarithm_makes_the_slope_a_percentage(tutor, how):
    said = "Each extra year of education goes with a predicted wage that is {} higher."
    assert graded(tutor, "slope", said.format("about 8.3%"), "0.083", *how).status == 0
    refused = graded(tutor, "slope", said.format("0.083 dollars"), "0.083", *how)
    assert refused.json["misreadings"] == ["ignores-log"]


def test_two_groups(tutor):
    said, groups = "On average {} earn 2 dollars more than {}.", ("--groups", "women,men")
    assert graded(tutor, "slope", said.format("men", "women"), "2", *groups).status == 0
    refused = graded(tutor, "slope", said.format("women", "men"), "2", *groups)
    assert refused.json["misreadings"] == ["sign"]


def test_the_level_sets_the_interval_and_alpha(tutor):
    said = "We are 90% confident that the true slope of wage on education is between 1 and 3."
    assert graded(tutor, "interval", said, "1,3", "--level", "0.9").status == 0
    assert graded(tutor, "interval", said, "1,3").json["misreadings"] == ["wrong-value"]
    said = "p is small, so there is evidence of a linear relationship between education and wage."
    assert graded(tutor, "conclusion", said, "0.07", "--level", "0.9").status == 0
    assert graded(tutor, "conclusion", said, "0.07").json["misreadings"] == ["reversed"]


@pytest.mark.parametrize(
    ("syllabus", "kind", "sentence"),
    [
        ("ap", "r2", "40% of the variation in wage is explained by education."),
        ("wooldridge", "r2", "Education explains 40% of the sample variation in wage."),
        ("a-level", "slope", "Wage increases by $0.40 for each additional year of education."),
        ("ib", "intercept", "0.4 is the wage of a person with no education."),
    ],
)
def test_a_syllabus_waives_what_its_examiners_do_without(tutor, syllabus, kind, sentence):
    assert graded(tutor, kind, sentence, "0.4").json["verdict"] == "partial"
    assert graded(tutor, kind, sentence, "0.4", "--syllabus", syllabus).status == 0


def test_a_residual_of_a_row(tutor):
    said = "The actual exam score is 3 points higher than the line predicts."
    assert tutor("interpret", "residual", said, "--exercise", "2", "--row", "7").status == 0


def test_a_review_asks_one_question_about_the_words_in_doubt(tutor):
    said = "40% of the variation in wage is explained by the line with shoe brand."
    result = graded(tutor, "r2", said, "0.4").json
    ((start, end),) = result["spans"]
    assert (result["verdict"], result["suggested"]) == ("review", "partial")
    assert result["question"] == f"Which variable do you mean by “{said[start:end]}”?"
    assert result["doubt"] == "variable: shoe brand"
    assert "___" in result["frame"]


def test_explain_shows_the_claims_and_the_rule(tutor):
    arguments = "interpret", "r2", "the model is 60% accurate", "--value", "0.6"
    assert "How it was read" not in tutor(*arguments).out
    claim, rule = tutor(*arguments, "--explain", "--json").json["explanation"]
    assert "is accurate" in claim
    assert rule.startswith("Wrong")


@pytest.mark.parametrize("value", ["3", "3,1", "1,2,3"])
def test_an_interval_needs_its_two_ends_in_order(tutor, value):
    run = tutor("interpret", "interval", "words", "--value", value)
    assert run.status == 2
    assert "two ends" in run.err
