"""An exercise's questions as the QTI 1.2 items that Canvas imports."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element

from lsq_exact.classroom.quiz import stems
from lsq_exact.classroom.quiz.elements import element
from lsq_exact.classroom.quiz_layout import Box, Tag, boxes
from lsq_exact.classroom.submissions import digest
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import ChoiceTask
from lsq_exact.render.characters import printable
from lsq_exact.render.document import Block, text

# Canvas rounds what is typed in a numerical question, so a smaller number needs a text box.
_MOST_PLACES = 4
_RESPONSE = "response1"


class Items:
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
        stem = self._material([text(str(Tag(self.exercise.id))), *reading])
        return self._item(
            f"Before question {number}", "text_only", 0, element("presentation", stem)
        )

    def _asked(self, question: Question) -> Iterator[Element]:
        if isinstance(question.task, ChoiceTask):
            yield self._choice(question, question.task)
        elif not boxes(question):
            yield self._essay(question, 0, question.points, stems.how_to_write(question))
        else:
            yield from self._numbers(question)

    def _numbers(self, question: Question) -> Iterator[Element]:
        """An item takes one number, so a line or a column shares its point among several."""
        several = len(boxes(question)) > 1
        shares = _shares(question.points, len(boxes(question)))
        for number, (box, points) in enumerate(zip(boxes(question), shares, strict=True), 1):
            which = f"Here, give only this part: {box.label}. " * several
            notes = [text(which + stems.precision(question, box))]
            if box.places > _MOST_PLACES:
                yield self._essay(question, number * several, points, notes)
            else:
                stem = self._stem(question, number * several, notes, _blank(fibtype="Decimal"))
                marking = self._marking(question, _right(_interval(box)))
                yield self._item(
                    _title(question, number * several), "numerical", points, stem, *marking
                )

    def _choice(self, question: Question, task: ChoiceTask) -> Element:
        labels = (
            element("response_label", _plain(option), ident=letter)
            for letter, option in stems.options(task).items()
        )
        choices = element("render_choice", *labels)
        response = element("response_lid", choices, ident=_RESPONSE, rcardinality="Single")
        conditions = [_feedback_if(_is(letter), f"{letter}_fb") for letter in task.lettered]
        return self._item(
            question.id,
            "multiple_choice",
            question.points,
            self._stem(question, 0, [], response),
            *self._marking(question, *conditions, _right(_is(task.answer()))),
            *(self._feedback(f"{key}_fb", [text(c.why)]) for key, c in task.lettered.items()),
        )

    def _essay(
        self, question: Question, box: int, points: Decimal | int, notes: Sequence[Block]
    ) -> Element:
        """Canvas has no place for a marker's notes, so the rubric is the general feedback."""
        return self._item(
            _title(question, box),
            "essay",
            points,
            self._stem(question, box, notes, _blank()),
            _processing(),
            self._feedback("general_fb", stems.marking_guide(question)),
        )

    def _stem(
        self, question: Question, box: int, notes: Sequence[Block], response: Element
    ) -> Element:
        tag = Tag(self.exercise.id, question.id, box)
        words = self._material([text(str(tag)), text(question.prompt), *notes])
        return element("presentation", words, response)

    def _marking(self, question: Question, *conditions: Element) -> tuple[Element, Element]:
        return _processing(*conditions), self._feedback("general_fb", stems.solution(question))

    def _feedback(self, name: str, blocks: Sequence[Block]) -> Element:
        return element("itemfeedback", element("flow_mat", self._material(blocks)), ident=name)

    def _material(self, blocks: Sequence[Block]) -> Element:
        html = self.pictures.html(blocks)
        return element("material", element("mattext", html, texttype="text/html"))

    def _item(self, title: str, kind: str, points: Decimal | int, *content: Element) -> Element:
        fields = metadata(question_type=f"{kind}_question", points_possible=str(points))
        name = f"{quiz_name(self.exercise)}_{digest(title)}"
        return element("item", element("itemmetadata", fields), *content, ident=name, title=title)


def quiz_name(exercise: Exercise) -> str:
    """Canvas replaces a quiz that is imported under a name it has seen, so the data are in it."""
    return "quiz_" + digest(exercise.id, exercise.title, exercise.fingerprint)


def metadata(**fields: str) -> Element:
    entries = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in fields.items()
    )
    return element("qtimetadata", *entries)


def _title(question: Question, box: int) -> str:
    return f"{question.id}, part {box}" if box else question.id


def _shares(points: int, count: int) -> list[Decimal]:
    """In hundredths, which add up exactly."""
    share, spare = divmod(100 * points, count)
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
