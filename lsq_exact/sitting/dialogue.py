"""What passes between a sitting and its front end, and the pace at which it passes."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from lsq_exact.course.exercise import Step
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.render.document import Block, text
from lsq_exact.render.screen import Screen
from lsq_exact.sitting.asides import COMMANDS, Asides
from lsq_exact.sitting.paging import fit, screenfuls
from lsq_exact.sitting.requests import Request, request_in


@dataclass(frozen=True)
class FrontEnd:
    """What a sitting needs to know of the front end that shows it."""

    # Whether somebody is there to press Enter. Piped input is never paused for.
    pauses: bool = True
    # A terminal's size as it is now. With it, no more than a screenful comes at once.
    screen: Callable[[], Screen] | None = None
    # Without a shell no command is named, and options are left for the front end to offer.
    has_shell: bool = False


@dataclass(frozen=True)
class Prompt:
    """What the tutor is waiting for. A piece is part of an answer; a pause takes an empty line."""

    kind: Literal["answer", "piece", "pause"]
    label: str = ""
    question: Question | None = None
    step: Step | None = None
    # The words that may be sent in place of an answer just now.
    commands: tuple[str, ...] = ()
    # A label for each row, if what is asked for is a column.
    cells: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reply:
    """`feedback` is about the line just typed, `page` comes next, and no prompt means the end."""

    feedback: tuple[Block, ...]
    page: tuple[Block, ...]
    prompt: Prompt | None
    # Of the line just typed, if it was a try.
    judgement: Judgement | None = None


_TYPED_LINE = text("›", tone="quiet")
Outcome = TypeVar("Outcome")
# A stretch of a sitting: it yields replies, is sent typed lines, and returns its outcome.
Script = Generator[Reply, str, Outcome]


class QuitError(Exception):
    """The student has asked to stop."""


class Dialogue:
    """Gathers what the tutor has to say, and hands it over when a line is wanted."""

    def __init__(self, front_end: FrontEnd) -> None:
        self.front_end = front_end
        # They answer for the step in hand.
        self.asides: Asides | None = None
        self._said = Reply((), (), None)
        self._since_page: tuple[Block, ...] = ()

    def answer(self, blocks: Iterable[Block], judgement: Judgement | None = None) -> None:
        """Adds feedback on the line just typed."""
        said = self._said
        self._said = replace(said, feedback=(*said.feedback, *blocks), judgement=judgement)

    def show(self, blocks: Iterable[Block]) -> None:
        """Adds to the page that comes next."""
        self._said = replace(self._said, page=(*self._said.page, *blocks))

    def ask(self, prompt: Prompt, reminder: Sequence[Block] = ()) -> Script[Request]:
        """The next line that is not asked in passing.

        The reminder is shown whenever what is being asked would otherwise be out of sight.
        """
        while True:
            if self._has_scrolled_away(reminder):
                self.show(reminder)
            request = _read((yield (yield from self.paged(prompt))))
            if not (aside := self._aside(request, prompt)):
                return request
            self.answer(aside)
            if request.kind in ("data", "back"):
                self.show(reminder)

    def wait(self) -> Script[None]:
        """Lets the student read what has been said, if there is anyone to wait for."""
        if self.front_end.pauses:
            yield from self.ask(self._pause)

    def paged(self, prompt: Prompt | None) -> Script[Reply]:
        """Pauses after each screenful of what has been said but the last, which it returns."""
        said, self._said = self._said, Reply((), (), None)
        screen = self.front_end.screen
        parts = screenfuls(said.feedback, said.page, screen()) if screen else []
        *earlier, last = parts or [(said.feedback, said.page)]
        for part in earlier:
            if aside := self._aside(_read((yield Reply(*part, self._pause))), self._pause):
                self.answer(aside)
                yield from self.wait()
        self._since_page = () if said.page else (*self._since_page, _TYPED_LINE, *said.feedback)
        return Reply(*last, prompt, said.judgement)

    def _has_scrolled_away(self, blocks: Sequence[Block]) -> bool:
        screen, said = self.front_end.screen, self._said
        if screen is None or said.page:
            return False
        return not fit([*blocks, *self._since_page, *said.feedback], screen())

    @property
    def _pause(self) -> Prompt:
        step = self.asides.step if self.asides else None
        return Prompt("pause", "Enter to go on", step=step, commands=COMMANDS)

    def _aside(self, request: Request, prompt: Prompt) -> list[Block]:
        if prompt.kind == "pause" and request.kind in ("hint", "pieces"):
            note = "There is nothing to answer yet. You can ask why, or what a word means."
            return [text(note, tone="quiet")]
        return self.asides.answer(request, prompt.commands) if self.asides else []


def _read(line: str) -> Request:
    if (request := request_in(line)).kind == "quit":
        raise QuitError
    return request
