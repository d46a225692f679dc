"""A Moodle XML question bank: a category for each draw, with a question in it for each variant."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import lcm
from xml.etree.ElementTree import Element

from lsq_exact.course.classroom.form import Tag, boxes, family, gaps, scored
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.questions import Question
from lsq_exact.course.tasks import SentenceTask
from lsq_exact.report.document import Block, Text, text
from lsq_exact.report.quiz import stems
from lsq_exact.report.quiz.cloze import gaps_html, without_gaps
from lsq_exact.report.quiz.elements import element, xml_file
from lsq_exact.report.render.characters import printable
from lsq_exact.report.render.html import html_fragment

_ATTACHED = "@@PLUGINFILE@@"


def moodle_quiz(exercises: Sequence[Exercise]) -> bytes:
    titles: dict[tuple[str, ...], str] = {}
    categories: dict[tuple[str, str], list[Element]] = defaultdict(list)
    for exercise in exercises:
        title = exercise.title
        if family(exercise) not in titles:
            titles[family(exercise)] = (
                f"{title} ({exercise.id})" if title in titles.values() else title
            )
        for number, (name, question) in enumerate(_questions(exercise), 1):
            categories[titles[family(exercise)], f"{number} {name}"].append(question)
    listed = (node for path, nodes in categories.items() for node in (_category(path), *nodes))
    return xml_file(element("quiz", *listed))


def _questions(exercise: Exercise) -> Iterator[tuple[str, Element]]:
    if any(map(gaps, scored(exercise))):
        yield "working", _cloze(exercise)
    for question in scored(exercise):
        if not gaps(question):
            yield question.id, _essay(exercise, question)


def _category(path: Sequence[str]) -> Element:
    # A single slash would start a subcategory.
    names = (printable(name).replace("/", "//") for name in path)
    place = element("category", element("text", "/".join(("$course$", *names))))
    return element("question", place, type="category")


def _cloze(exercise: Exercise) -> Element:
    """Every gap is in the one question, so that all of them are on the same data."""
    questions = [question for question in scored(exercise) if gaps(question)]
    # Weights are whole numbers, and a column of five gaps is worth no more than a single one.
    point = lcm(*map(gaps, questions))
    pictures = stems.Pictures(_ATTACHED)
    opening = [text(str(Tag(exercise.id))), *stems.story(exercise), stems.DECIMALS_ONLY]
    html, solutions = [without_gaps(pictures.html(opening))], list[Block]()
    for number, part in enumerate(stems.parts_of(exercise), 1):
        question = part.question
        if not gaps(question):
            exhibits = [block for block in part.reading if not isinstance(block, Text)]
            html.append(without_gaps(pictures.html(exhibits)))
            continue
        prompt = text(f"{number}. {question.prompt}", tone="strong")
        precision = [text(stems.precision(question, box)) for box in boxes(question)[:1]]
        html.append(without_gaps(pictures.html([*part.reading, prompt, *precision])))
        html.append(gaps_html(question, question.points * point // gaps(question)))
        solutions += [prompt, *stems.solution(question)]
    stem = _html("questiontext", "\n".join(html))
    stem.extend(
        element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in pictures.files.items()
    )
    name = _name(f"{exercise.id} {exercise.title}")
    return element("question", name, stem, _blocks("generalfeedback", solutions), type="cloze")


def _essay(exercise: Exercise, question: Question) -> Element:
    """It is drawn apart from the cloze, so it must stand without that question's data."""
    task = question.task
    given = (
        [*stems.story(exercise), stems.stated_value(task)] if isinstance(task, SentenceTask) else []
    )
    stem = [text(str(Tag(exercise.id, question.id))), *given, text(question.prompt, tone="strong")]
    return element(
        "question",
        _name(f"{exercise.id} {question.id}"),
        _blocks("questiontext", [*stem, *stems.how_to_write(question)]),
        _blocks("generalfeedback", stems.solution(question)),
        element("defaultgrade", str(question.points)),
        element("responseformat", "plain"),
        element("responserequired", "1"),
        element("responsefieldlines", "5"),
        element("attachments", "0"),
        _blocks("graderinfo", stems.marking_guide(question)),
        _html("responsetemplate", ""),
        type="essay",
    )


def _name(words: str) -> Element:
    return element("name", element("text", printable(words)))


def _blocks(tag: str, blocks: Sequence[Block]) -> Element:
    return _html(tag, html_fragment(blocks, "latex"))


def _html(tag: str, html: str) -> Element:
    return element(tag, element("text", html), format="html")
