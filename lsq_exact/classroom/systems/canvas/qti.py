"""An exercise's questions as the QTI 1.2 items that Canvas imports."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element

from lsq_exact.classroom.spreadsheets import points_text
from lsq_exact.classroom.submissions import digest
from lsq_exact.classroom.systems import stems
from lsq_exact.classroom.systems.tags import tag_text
from lsq_exact.classroom.systems.xml_elements import element
from lsq_exact.classroom.variant_set import family
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.boxes import Box
from lsq_exact.questions.question import Points, Question
from lsq_exact.render.characters import printable
from lsq_exact.render.document import Block, text

_MOST_PLACES = 4
_RESPONSE = "response1"


class Items:
    """The items of one exercise's quiz, in order."""

    def __init__(self, exercise: Exercise, pictures: stems.Pictures) -> None:
        self.exercise, self.pictures = exercise, pictures

    def __iter__(self) -> Iterator[Element]:
        reading = stems.opening(self.exercise)
        for number, part in enumerate(stems.parts_of(self.exercise), 1):
            if reading := [*reading, *part.reading]:
                yield self._text_only(number, reading)
            yield from self._asked(part.question)
            reading = []

    def _text_only(self, number: int, reading: Sequence[Block]) -> Element:
        stem = self._material([text(tag_text(self.exercise)), *reading])
        return self._item(
            f"Before question {number}", "text_only", 0, element("presentation", stem)
        )

    def _asked(self, question: Question) -> Iterator[Element]:
        if question.form == "choices":
            yield self._choice(question)
        elif question.form != "boxes":
            yield self._essay(question, 0, question.points, stems.how_to_answer(question))
        else:
            yield from self._numbers(question)

    def _numbers(self, question: Question) -> Iterator[Element]:
        """An item takes one number, so a line or a column shares its point among several."""
        several = len(question.boxes) > 1
        shares = _shares(question.points, len(question.boxes))
        for number, (box, points) in enumerate(zip(question.boxes, shares, strict=True), 1):
            which = f"Here, give only this part: {box.label}. " * several
            notes = which + stems.how_to_answer(question)
            if not is_numerical(box):
                yield self._essay(question, number * several, points, notes)
            else:
                stem = self._stem(question, number * several, notes, _blank(fibtype="Decimal"))
                marking = self._marking(question, _right(_interval(box)))
                yield self._item(
                    _title(question, number * several), "numerical", points, stem, *marking
                )

    def _choice(self, question: Question) -> Element:
        labels = (
            element("response_label", _plain(str(c)), ident=c.letter) for c in question.choices
        )
        choices = element("render_choice", *labels)
        response = element("response_lid", choices, ident=_RESPONSE, rcardinality="Single")
        conditions = [_feedback_if(_is(c.letter), f"{c.letter}_fb") for c in question.choices]
        return self._item(
            question.id,
            "multiple_choice",
            question.points,
            self._stem(question, 0, "", response),
            *self._marking(question, *conditions, _right(_is(question.answer()))),
            *(self._feedback(f"{c.letter}_fb", [text(c.why)]) for c in question.choices),
        )

    def _essay(self, question: Question, box: int, points: Points, notes: str) -> Element:
        """Canvas has no place for a marker's notes, so the rubric is the general feedback."""
        return self._item(
            _title(question, box),
            "essay",
            points,
            self._stem(question, box, notes, _blank()),
            _processing(),
            self._feedback("general_fb", list(stems.marking_guide(question))),
        )

    def _stem(self, question: Question, box: int, notes: str, response: Element) -> Element:
        lines = tag_text(self.exercise, question.id, box), question.prompt, notes
        return element("presentation", self._material([*map(text, filter(None, lines))]), response)

    def _marking(self, question: Question, *conditions: Element) -> tuple[Element, Element]:
        return _processing(*conditions), self._feedback("general_fb", stems.solution(question))

    def _feedback(self, name: str, blocks: Sequence[Block]) -> Element:
        return element("itemfeedback", element("flow_mat", self._material(blocks)), ident=name)

    def _material(self, blocks: Sequence[Block]) -> Element:
        html = self.pictures.html(blocks)
        return element("material", element("mattext", html, texttype="text/html"))

    def _item(self, title: str, kind: str, points: Points, *content: Element) -> Element:
        fields = metadata(question_type=f"{kind}_question", points_possible=points_text(points))
        name = f"{quiz_name(self.exercise)}_{digest(title)}"
        return element("item", element("itemmetadata", fields), *content, ident=name, title=title)


def is_numerical(box: Box) -> bool:
    """Whether a box is a numerical item. Canvas rounds those, so a finer one needs a text box."""
    return box.places <= _MOST_PLACES


def quiz_name(exercise: Exercise) -> str:
    """The quiz's identifier. Canvas replaces a quiz whose identifier it has seen before."""
    return "quiz_" + digest(exercise.id, exercise.title, exercise.fingerprint, *family(exercise))


def metadata(**fields: str) -> Element:
    """QTI's list of named fields."""
    entries = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in fields.items()
    )
    return element("qtimetadata", *entries)


def _title(question: Question, box: int) -> str:
    return f"{question.id}, part {box}" if box else question.id


def _shares(points: Points, count: int) -> list[Decimal]:
    """In hundredths, which add up exactly."""
    share, spare = divmod(round(100 * points), count)
    return [Decimal(share + (index < spare)) / 100 for index in range(count)]


def _plain(words: str) -> Element:
    return element("material", element("mattext", printable(words), texttype="text/plain"))


def _blank(**attributes: str) -> Element:
    field = element("render_fib", element("response_label", ident="answer1"), **attributes)
    return element("response_str", field, ident=_RESPONSE, rcardinality="Single")


def _is(value: str) -> Element:
    return element("varequal", value, respident=_RESPONSE)


def _interval(box: Box) -> Element:
    """The only one: Canvas counts every numeric condition as correct, even a slip's."""
    key = box.key(box.value)
    low, high = f"{key - box.tolerance:f}", f"{key + box.tolerance:f}"
    ends = element("vargte", low, respident=_RESPONSE), element("varlte", high, respident=_RESPONSE)
    return element("or", _is(f"{key:f}"), element("and", *ends))


def _right(condition: Element) -> Element:
    score = element("setvar", "100", action="Set", varname="SCORE")
    return element("respcondition", element("conditionvar", condition), score, **{"continue": "No"})


def _feedback_if(condition: Element, name: str) -> Element:
    show = element("displayfeedback", feedbacktype="Response", linkrefid=name)
    return element("respcondition", element("conditionvar", condition), show, **{"continue": "Yes"})


def _processing(*conditions: Element) -> Element:
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    general = _feedback_if(element("other"), "general_fb")
    return element("resprocessing", element("outcomes", score), general, *conditions)
