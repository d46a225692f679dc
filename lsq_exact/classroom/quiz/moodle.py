"""A Moodle XML question bank: a category for each draw, with a question in it for each variant."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import lcm
from xml.etree.ElementTree import Element

from lsq_exact.classroom.quiz import stems
from lsq_exact.classroom.quiz.cloze import gaps_html, without_gaps
from lsq_exact.classroom.quiz.elements import element, xml_file
from lsq_exact.classroom.quiz_layout import Tag, boxes, family, gaps
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.tasks import SentenceTask
from lsq_exact.render.characters import printable
from lsq_exact.render.document import Block, Text, text
from lsq_exact.render.html import html_fragment

_ATTACHED = "@@PLUGINFILE@@"


def moodle_quiz(exercises: Sequence[Exercise]) -> bytes:
    titles = _category_titles(exercises)
    categories: dict[tuple[str, str], list[Element]] = defaultdict(list)
    for exercise in exercises:
        for number, (name, question) in enumerate(_questions(exercise), 1):
            categories[titles[family(exercise)], f"{number} {name}"].append(question)
    listed = (node for path, nodes in categories.items() for node in (_category(path), *nodes))
    return xml_file(element("quiz", *listed))


def _category_titles(exercises: Sequence[Exercise]) -> dict[tuple[str, ...], str]:
    """Exercises that ask different questions must not be drawn as variants of each other."""
    titles: dict[tuple[str, ...], str] = {}
    for each in exercises:
        is_taken = each.title in titles.values()
        titles.setdefault(family(each), f"{each.title} ({each.id})" if is_taken else each.title)
    return titles


def _questions(exercise: Exercise) -> Iterator[tuple[str, Element]]:
    parts = list(stems.parts_of(exercise))
    if in_cloze := list(_cloze_parts(parts)):
        yield "working", _cloze(exercise, in_cloze)
    for part in parts:
        if not gaps(part.question):
            yield part.question.id, _essay(exercise, part)


def _cloze_parts(parts: Sequence[stems.Part]) -> Iterator[stems.Part]:
    """An essay leaves the cloze, but a table or plot that came with it is needed by the rest."""
    left_behind: list[Block] = []
    for part in parts:
        if gaps(part.question):
            yield replace(part, reading=(*left_behind, *part.reading))
            left_behind = []
        else:
            left_behind += [block for block in part.reading if not isinstance(block, Text)]


def _category(path: Sequence[str]) -> Element:
    # A single slash would start a subcategory.
    names = (printable(name).replace("/", "//") for name in path)
    place = element("category", element("text", "/".join(("$course$", *names))))
    return element("question", place, type="category")


def _cloze(exercise: Exercise, parts: Sequence[stems.Part]) -> Element:
    """Every gap is in the one question, so that all of them are on the same data."""
    # Weights are whole numbers, and a column of five gaps is worth no more than a single one.
    point = lcm(*(gaps(part.question) for part in parts))
    pictures = stems.Pictures(_ATTACHED)
    html = [without_gaps(pictures.html([text(str(Tag(exercise.id))), *stems.opening(exercise)]))]
    solutions: list[Block] = []
    for number, part in enumerate(parts, 1):
        question = part.question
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


def _essay(exercise: Exercise, part: stems.Part) -> Element:
    """It is drawn apart from the cloze, so it must stand without that question's data."""
    question = part.question
    if isinstance(question.task, SentenceTask):
        given = [*stems.story(exercise), stems.stated_value(question.task)]
    else:
        given = [block for block in part.reading if isinstance(block, Text)]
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
