"""What passes between a sitting and its front end, and the pace at which it passes."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from lsq_exact.course.exercise import Step
from lsq_exact.questions.question import Question
from lsq_exact.render.document import Block
from lsq_exact.render.screen import Screen
from lsq_exact.sitting.paging import screenfuls
from lsq_exact.sitting.requests import Request, request_in


@dataclass(frozen=True)
class FrontEnd:
    """What a sitting needs to know of the front end that shows it."""

    # Whether somebody is there to press Enter. Piped input is never paused for.
    pauses: bool = True
    # A terminal's size as it is now. With it, no more than a screenful comes at once.
    screen: Callable[[], Screen] | None = None
    # Whether it makes sense to name the command to run next.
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


@dataclass(frozen=True)
class Reply:
    """`feedback` is about the line just typed, `page` comes next, and no prompt means the end."""

    feedback: tuple[Block, ...]
    page: tuple[Block, ...]
    prompt: Prompt | None


Outcome = TypeVar("Outcome")
# A stretch of a sitting: it yields replies, is sent typed lines, and returns its outcome.
Script = Generator[Reply, str, Outcome]


class QuitError(Exception):
    """The student has asked to stop."""


class Dialogue:
    """Gathers what the tutor has to say, and hands it over when a line is wanted."""

    def __init__(self, front_end: FrontEnd) -> None:
        self.front_end = front_end
        self._feedback: list[Block] = []
        self._page: list[Block] = []
        # Answers what the student asks in passing, and says whether it had an answer.
        self.aside: Callable[[Request, Prompt], bool] = lambda request, prompt: False
        self.pause = Prompt("pause", "Enter to go on")

    def answer(self, blocks: Iterable[Block]) -> None:
        """Adds feedback on the line just typed."""
        (self._page or self._feedback).extend(blocks)

    def show(self, blocks: Iterable[Block]) -> None:
        """Adds to the page that comes next."""
        self._page.extend(blocks)

    def ask(self, prompt: Prompt) -> Script[Request]:
        """The next line that is not a question asked in passing, once all so far has been read."""
        while True:
            *earlier, last = self._replies(prompt)
            for reply in earlier:
                yield from self._read_through(reply)
            request = _unless_quit(request_in((yield last)))
            if not self.aside(request, prompt):
                return request

    def wait(self) -> Script[None]:
        """Lets the student read what has been said, if there is anyone to wait for."""
        if self.front_end.pauses:
            yield from self.ask(self.pause)

    def end(self) -> Script[Reply]:
        """The last reply of all, after any screenfuls that come before it."""
        *earlier, last = self._replies(None)
        for reply in earlier:
            yield from self._read_through(reply)
        return last

    def _read_through(self, reply: Reply) -> Script[None]:
        if self.aside(_unless_quit(request_in((yield reply))), self.pause):
            yield from self.ask(self.pause)

    def _replies(self, prompt: Prompt | None) -> list[Reply]:
        """Each but the last ends in a pause."""
        said = tuple(self._feedback), tuple(self._page)
        self._feedback, self._page = [], []
        screen = self.front_end.screen
        *earlier, last = screenfuls(*said, screen()) if screen else [said]
        return [*(Reply(*each, self.pause) for each in earlier), Reply(*last, prompt)]


def _unless_quit(request: Request) -> Request:
    if request.kind == "quit":
        raise QuitError
    return request
