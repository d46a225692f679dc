"""A Moodle XML question bank: a category for each draw, with a question in it for each variant."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from xml.etree.ElementTree import Element

from lsq_exact.classroom.spreadsheets import points_text
from lsq_exact.classroom.submissions import digest
from lsq_exact.classroom.systems import stems
from lsq_exact.classroom.systems.moodle.cloze import as_plain_text, gaps_html
from lsq_exact.classroom.systems.system import Export
from lsq_exact.classroom.systems.tags import gaps, tag_text
from lsq_exact.classroom.systems.xml_elements import element, xml_file
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.classroom.workers import shared_out
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.question import Points, Question
from lsq_exact.render.characters import printable
from lsq_exact.render.document import Block, Text, text

_ATTACHED = "@@PLUGINFILE@@"
_DRAWN_APART = "even if your other questions had other data."


@dataclass(frozen=True)
class _Draw:
    """One variant's question for the category with this name."""

    name: str
    points: Points
    question: Element


def moodle_quiz(variants: VariantSet) -> Export:
    """The question bank, and the marks to enter, since Moodle makes a random question worth 1."""
    nodes: list[Element] = []
    steps = [
        "Import it into a question bank, as Moodle XML. In a quiz, add one random question",
        "from each of these categories, and change its mark from 1 to the one shown:",
    ]
    for members in variants.families.values():
        # Moodle adds to a category that it already has, which would mix two sets of variants.
        title = f"{members[0].title} (set {digest(*(each.fingerprint for each in members))[:6]})"
        steps.append(f"  {title}")
        written = shared_out(lambda each: list(_draws(each)), members, fewest=10)
        for number, draws in enumerate(zip(*written, strict=True), 1):
            name = f"{number} {draws[0].name}"
            nodes += [_category(title, name), *(draw.question for draw in draws)]
            steps.append(f"    {name}: {points_text(draws[0].points)}")
    total = sum(members[0].out_of for members in variants.families.values())
    steps.append(f"Then set the quiz's maximum grade to {points_text(total)}.")
    if any(node.get("type") == "essay" for node in nodes):
        steps.append("An essay may give an answer away, so set Navigation method to Sequential.")
    return Export(xml_file(element("quiz", *nodes)), tuple(steps))


def _draws(exercise: Exercise) -> Iterator[_Draw]:
    parts = list(stems.parts_of(exercise))
    if in_cloze := list(_cloze_parts(parts)):
        points = sum(part.question.points for part in in_cloze)
        yield _Draw("working", points, _cloze(exercise, in_cloze))
    for count, part in enumerate(parts, 1):
        if not gaps(question := part.question):
            yield _Draw(question.id, question.points, _essay(exercise, parts[:count]))


def _cloze_parts(parts: Sequence[stems.Part]) -> Iterator[stems.Part]:
    """An essay leaves the cloze, but a table or plot that came with it is needed by the rest."""
    left_behind: list[Block] = []
    for part in parts:
        if gaps(part.question):
            yield replace(part, reading=(*left_behind, *part.reading))
            left_behind = []
        else:
            left_behind += _exhibits(part)


def _exhibits(part: stems.Part) -> list[Block]:
    return [block for block in part.reading if not isinstance(block, Text)]


def _category(*path: str) -> Element:
    # A single slash would start a subcategory.
    names = (printable(name).replace("/", "//") for name in path)
    place = element("category", element("text", "/".join(("$course$", *names))))
    return element("question", place, type="category")


def _cloze(exercise: Exercise, parts: Sequence[stems.Part]) -> Element:
    """Every gap is in the one question, so that all of them are on the same data."""
    # Weights are whole numbers, and a column of five gaps is worth no more than a single one.
    shares = [Fraction(part.question.points) / gaps(part.question) for part in parts]
    point = lcm(*(share.denominator for share in shares))
    pictures = stems.Pictures(_ATTACHED)
    html = [as_plain_text(pictures.html([text(tag_text(exercise)), *stems.opening(exercise)]))]
    solutions: list[Block] = []
    for part, share in zip(parts, shares, strict=True):
        question = part.question
        prompt, *notes = _asked(question)
        html.append(as_plain_text(pictures.html([*part.reading, prompt, *notes])))
        html.append(gaps_html(question, int(share * point)))
        solutions += [prompt, *stems.solution(question)]
    return element(
        "question",
        _name(f"{exercise.id} {exercise.title}"),
        _html("questiontext", "\n".join(html), pictures),
        _blocks("generalfeedback", solutions),
        type="cloze",
    )


def _essay(exercise: Exercise, so_far: Sequence[stems.Part]) -> Element:
    """The last of the parts. It is drawn apart from the cloze, so it must stand by itself."""
    *before, part = so_far
    question, given = part.question, list(part.reading)
    if figures := question.without_data():
        given = [text(f"{figures} Use this value, {_DRAWN_APART}")]
    elif question.form == "essay" and exercise.problems:
        shown = (block for each in before for block in _exhibits(each))
        given = [*shown, *given, text(f"Use these data, {_DRAWN_APART}")]
    stem = text(tag_text(exercise, question.id)), *stems.story(exercise), *given, *_asked(question)
    return element(
        "question",
        _name(f"{exercise.id} {question.id}"),
        _blocks("questiontext", stem),
        _blocks("generalfeedback", stems.solution(question)),
        element("defaultgrade", points_text(question.points)),
        element("responseformat", "plain"),
        element("responserequired", "1"),
        element("responsefieldlines", "5"),
        element("attachments", "0"),
        _blocks("graderinfo", stems.marking_guide(question)),
        _blocks("responsetemplate", ()),
        type="essay",
    )


def _asked(question: Question) -> list[Block]:
    notes = filter(None, [stems.how_to_answer(question)])
    return [text(f"{question.number}. {question.prompt}", tone="strong"), *map(text, notes)]


def _name(words: str) -> Element:
    return element("name", element("text", printable(words)))


def _blocks(tag: str, blocks: Iterable[Block]) -> Element:
    pictures = stems.Pictures(_ATTACHED)
    return _html(tag, as_plain_text(pictures.html(blocks)), pictures)


def _html(tag: str, html: str, pictures: stems.Pictures) -> Element:
    files = (
        element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in pictures.files.items()
    )
    return element(tag, element("text", html), *files, format="html")
