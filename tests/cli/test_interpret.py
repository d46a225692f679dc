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
