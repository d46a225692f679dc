"""`lsq-tutor review` brings mistakes back until they stop."""

from lsq_exact.course.loading import load_number
from lsq_exact.lessons.journal import Journal
from lsq_exact.lessons.practice import weaknesses
from lsq_exact.render.document import Plot
from lsq_exact.sitting.dialogue import FrontEnd
from lsq_exact.sitting.review import review_sitting
from lsq_exact.sitting.sitting import lesson_sitting

PIPED = FrontEnd(pauses=False)


def answer_all(sitting, **first):
    """Gives each right answer after the lines under its id, and returns the questions met."""
    met, reply = [], sitting.start()
    while reply.prompt:
        met.append(question := reply.prompt.question)
        for line in (*first.get(question.id, ()), question.answer()):
            reply = sitting.send(line)
    return met


def reviewed(store, **first):
    return [question.id for question in answer_all(review_sitting(store, PIPED), **first)]


def with_mistakes(**first):
    store = Journal()
    answer_all(lesson_sitting(load_number(1), store, PIPED, in_course=True), **first)
    return store


def test_the_commonest_then_the_oldest_come_first_until_they_stop():
    accuracy = "the model is 60% accurate"
    store = with_mistakes(mean_x=["15"], slope=["10/6"], interpret_r2=[accuracy, accuracy])
    faults = [weakness.fault for weakness in weaknesses(store.attempts())]
    assert faults == ["accuracy", "sum-for-mean", "inverted-ratio"]
    assert reviewed(store) == ["interpret_r2", "mean_x", "slope"]
    assert len(reviewed(store, slope=["hint"], mean_x=["-9999"])) == 3
    assert sorted(reviewed(store)) == ["mean_x", "slope"]
    assert reviewed(store) == ["mean_x"]
    assert reviewed(store) == []


def test_a_review_counts_the_misses_of_the_question_that_it_asks():
    store = with_mistakes(mean_x=["15"], mean_y=["20"], slope=["10/6", "-9999"])
    found = {each.question: (each.times, each.misses) for each in weaknesses(store.attempts())}
    assert found == {"mean_y": (2, 1), "slope": (1, 2)}
    assert "caught you once" in str(review_sitting(store, PIPED).start().page)


def test_a_review_has_fresh_numbers_and_leaves_scores_alone():
    store = with_mistakes(sxy=["-6"])
    (question,) = answer_all(review_sitting(store, PIPED))
    data = question.finds[0].data
    points = list(zip(data.x, data.y, strict=True))
    assert points != list(zip([1, 2, 3, 4, 5], [2, 4, 5, 4, 5], strict=True))
    assert [a.score for a in store.attempts() if a.exercise == "1"] == [17]


def test_a_choice_comes_back_with_the_plot_that_it_is_about():
    store = Journal()
    (curve,) = (q for q in load_number(9).questions if "about the second set" in q.prompt)
    answer_all(lesson_sitting(load_number(9), store, PIPED, in_course=True), **{curve.id: ["a"]})
    page = review_sitting(store, PIPED).start().page
    assert [block.title for block in page if isinstance(block, Plot)] == ["Residuals"]


def test_the_command_reviews_mistakes_made_on_the_students_own_data(tutor):
    assert "nothing to review" in tutor("review").text
    tutor("exercise", "--x", "1,2,6,7", "--y", "3,3,11,11", stdin="16\n")
    assert "lsq-tutor review" in tutor("exercise").text
    run = tutor("review", stdin="skip\n")
    assert "Question 1 of 1 · Mean of x" in run.text
    assert "1 question will come back" in run.text
