"""The Python end of the page: a request comes in as JSON, and what to show goes back.

static/python.js describes the answer.
"""

import json
import pickle
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from traceback import format_exc
from typing import Any

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import round_at
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.journal import Journal
from lsq_exact.symbolic.ready_made import READY_MADE
from lsq_exact.web.contents import CONTENTS_FILE, Contents, Listing
from lsq_exact.web.on_demand import PackFinder, PackNeeded
from lsq_exact.web.screens.answer_form import preview
from lsq_exact.web.screens.dragging import measured
from lsq_exact.web.screens.home import progress_parts, whats_next
from lsq_exact.web.screens.lesson import BROWSER, LessonScreen

Json = dict[str, Any]


def started(providers: str) -> Callable[[str], str]:
    """Sets Python up for the site that has been unpacked, and returns what answers requests."""
    sys.meta_path.append(PackFinder(json.loads(providers)))
    contents = pickle.loads((Path(__file__).parents[2] / CONTENTS_FILE).read_bytes())
    READY_MADE.update(contents.derivations)
    tutor = Tutor(contents)
    return lambda request: json.dumps(tutor.answer(json.loads(request)))


class Tutor:
    """One tab's tutor. Each action of a request is the method of that name."""

    def __init__(self, contents: Contents) -> None:
        self.contents, self.unsaved = contents, list[str]()
        self.journal = Journal(keep=self.unsaved.append)
        self.lesson: LessonScreen | None = None
        # The student's id, if an LMS has launched the page.
        self.student: str | None = None
        self._prepared: object = None

    def answer(self, request: Json) -> Json:
        """The answer to a request, with whatever the page must now save."""
        try:
            answer: Json = getattr(self, request["action"])(request)
        except PackNeeded as needed:
            return {"missing": str(needed)}
        except InputError as error:
            answer = {"trouble": str(error)}
        except Exception:
            answer = {"bug": format_exc()}
        lines, self.unsaved[:] = self.unsaved[:], ()
        standing = {"standing": self._standing()} if lines and self.student is not None else {}
        return {**answer, "lines": lines, **standing}

    def open(self, request: Json) -> Json:
        """Whatever of a screen is not as it was built."""
        self._restore(request["saved"])
        self.lesson = None
        route, *flags = request["route"].split("?")
        if route == "#/review":
            return self._review()
        own = self._listings()
        if listing := next((each for each in own if each.route == route), None):
            return self._exercise(listing, "fresh" in flags, "again" in flags)
        if len(own) == 1 and (route == "#/" or route.startswith("#/exercise/")):
            as_built = route == "#/" and len(self.contents.listings) == 1
            return self._exercise(own[0], False, False, as_built)
        return {"replace": self._progress()} if route == "#/" else {}

    def sync(self, request: Json) -> Json:
        """Takes in what another tab has saved."""
        before = self._attempts_in_hand()
        self._restore(request["saved"])
        if self.lesson:
            return {"reopen": self._attempts_in_hand() != before}
        return {"replace": self._progress()}

    def prepare(self, request: Json) -> Json:
        """Loads what marking the question in hand needs, while the student reads it."""
        question = self.lesson and self.lesson.prompt and self.lesson.prompt.question
        if question and question is not self._prepared:
            question.prepare()
            self._prepared = question
        return {}

    def send(self, request: Json) -> Json:
        """The lesson's reply to its form."""
        self.prepare(request)
        # A sitting cannot go on after an exception, so it is put back only after a reply.
        lesson, self.lesson = self.lesson, None
        if not (lesson and lesson.prompt):
            return {"reopen": True}
        answer, self.lesson = lesson.sent(request["fields"]), lesson
        return answer

    def preview(self, request: Json) -> Json:
        """How the answer box is being read."""
        prompt = self.lesson and self.lesson.prompt
        return {"replace": {"preview": preview(prompt, request["fields"])}} if prompt else {}

    def report(self, request: Json) -> Json:
        """The report to hand in."""
        if not self.lesson:
            return {"reopen": True}
        return {"download": self.lesson.report_file(request["fields"]["student"][0])}

    def figure(self, request: Json) -> Json:
        """The readings of a figure that is being dragged."""
        return {"figure": measured(request)}

    def check(self, request: Json) -> Json:
        """Homework, checked or solved."""
        from lsq_exact.web.screens.homework_result import homework_result

        form = {name: values[0] for name, values in request["fields"].items()}
        return {"replace": {"result": homework_result(form)}}

    def _exercise(self, listing: Listing, fresh: bool, again: bool, as_built: bool = True) -> Json:
        lesson = LessonScreen.of(listing, self.journal, fresh, again)
        if len(self._listings()) > 1 and not self.contents.is_variants:
            lesson.onward = lambda: whats_next(self.contents, self.journal.attempts())
        html = lesson.opened()
        self.lesson = lesson
        if as_built and not (fresh or self._attempts_in_hand()):
            return {"route": listing.route} if again else {}
        return {"replace": {"main": html}, "route": listing.route + "?fresh" * fresh}

    def _review(self) -> Json:
        from lsq_exact.sitting.review import review_sitting

        lesson = LessonScreen(review_sitting(self.journal, BROWSER))
        html, self.lesson = lesson.opened(), lesson
        return {"replace": {"main": html}}

    def _restore(self, saved: Json) -> None:
        if "lines" in saved:
            self.journal.lines = saved["lines"]
        elif self.student is None:
            self.journal = Journal.from_compact(saved["state"], self.unsaved.append)
            self.student = saved["student"]

    def _listings(self) -> tuple[Listing, ...]:
        return self.contents.set_for(self.student or "")

    def _progress(self) -> Json:
        if self.contents.is_variants:
            return {}
        return progress_parts(self.contents, self.journal.attempts())

    def _attempts_in_hand(self) -> list[Attempt]:
        listing = self.lesson and self.lesson.listing
        return listing.attempts(self.journal.attempts()) if listing else []

    def _standing(self) -> Json:
        """For an LMS: the best score at each exercise, as a share of all the points."""
        everything, listings = self.journal.attempts(), self._listings()
        attempts = [listing.attempts(everything) for listing in listings]
        score = sum(max((attempt.score for attempt in own), default=0) for own in attempts)
        out_of = sum(listing.out_of for listing in listings)
        return {
            "state": self.journal.compact(),
            "percent": min(float(round_at(100 * Fraction(score) / (out_of or 1), -2)), 100),
            "complete": all(any(attempt.finished for attempt in own) for own in attempts),
        }
