"""A lesson on the page: a transcript that grows, the form under it, and the score above it."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lsq_exact.lessons.attempts import Attempt, Store
from lsq_exact.lessons.lesson import Entry, Record
from lsq_exact.lessons.report import report
from lsq_exact.pages.passages import option_blocks
from lsq_exact.render.document import TONE_SIGNS, Block, Text
from lsq_exact.sitting.dialogue import FrontEnd, Prompt, Reply
from lsq_exact.sitting.sitting import Sitting, lesson_sitting
from lsq_exact.web.contents import Listing
from lsq_exact.web.screens.answer_form import Fields, answer_form, line_in
from lsq_exact.web.screens.blocks import blocks_html, inline_html, said
from lsq_exact.web.screens.markup import Content, Html, joined, screen, tag

BROWSER = FrontEnd(pauses=True)
_REPORT_FORMAT = 1
_FRESH = {"Try new numbers": "?fresh?again"}


@dataclass(frozen=True)
class _Finished:
    """A store that has an attempt replayed to its end, so that a reload keeps its report."""

    attempt: Attempt

    def attempts(self) -> list[Attempt]:
        return [replace(self.attempt, finished=False)]

    def add(self, attempt: Attempt, entry: Entry, finishes: bool) -> None:
        return None


@dataclass
class LessonScreen:
    """A sitting as the page shows it. A review has no listing."""

    sitting: Sitting
    listing: Listing | None = None
    fresh: bool = False
    # Where to go when it is over.
    onward: Callable[[], Html] | None = None
    prompt: Prompt | None = None

    @staticmethod
    def of(listing: Listing, store: Store, fresh: bool, again: bool) -> "LessonScreen":
        """The screen of an exercise, which carries on where the student stopped."""
        own = [a for a in listing.attempts(store.attempts()) if (a.seed is not None) == fresh]
        sitting = lesson_sitting(
            listing.exercise(),
            _Finished(own[-1]) if own and own[-1].finished and not again else store,
            BROWSER,
            in_course=listing.in_course,
            restart=again,
            fresh=fresh,
            transcript=True,
        )
        return LessonScreen(sitting, listing, fresh)

    def opened(self) -> Html:
        """The whole screen, as far as the first question."""
        reply = self.sitting.start()
        blocks = [*reply.feedback, *reply.page]
        while reply.prompt and reply.prompt.kind == "pause":
            reply = self.sitting.send("")
            blocks += [*reply.feedback, *reply.page]
        self.prompt = reply.prompt
        return self._whole(blocks)

    def sent(self, fields: Fields) -> dict[str, Any]:
        """What a submitted form adds to the page, and what it changes there."""
        asked = self.prompt
        assert asked
        line = line_in(fields)
        if not line and asked.kind != "pause":
            return {}
        reply = self.sitting.send(line)
        self.prompt = reply.prompt
        same = _subject(self.prompt) == _subject(asked)
        to_mend = same and (reply.judgement or asked.kind == "piece" or "line" in fields)
        below = {"prompt": self._below(fields.get("entry", ()) if to_mend else ())}
        judgement, remarks = reply.judgement, list(reply.feedback)
        if asked.question and not (same or (judgement and judgement.verdict.credited)):
            # The buttons are about to go, and the answer names one by its letter.
            remarks[:0] = option_blocks(asked.question)
        signed = any(isinstance(each, Text) and each.tone in TONE_SIGNS for each in remarks)
        kind = "div" if judgement or signed else "div.aside"
        turn = tag("div.turn", _echo(asked, line, fields, reply), tag(kind, blocks_html(remarks)))
        return {
            "feedback": turn if reply.feedback else "",
            "page": blocks_html(reply.page),
            "replace": {"standing": self._standing()} | ({} if "term" in fields else below),
        }

    def report_file(self, student: str) -> tuple[str, str]:
        """The name and the text of the report to hand in."""
        lesson = self.sitting.to_hand_in
        fields = {"format": _REPORT_FORMAT, **report(lesson, student.strip(), self.fresh)}
        stem = re.sub(r"\W+", "-", f"{student} {lesson.exercise.id}").strip("-")
        return f"{stem}.json", json.dumps(fields, ensure_ascii=False, indent=2) + "\n"

    def _whole(self, blocks: Sequence[Block]) -> Html:
        return screen(
            "#/",
            "lesson",
            self._bar(self.listing) if self.listing else None,
            tag("div.prose", blocks_html(blocks), id="log", role="log", aria_label="The lesson"),
            tag("div", self._below(), id="prompt", tabindex=-1),
            tag("p.waiting", "Finding your place…"),
        )

    def _bar(self, listing: Listing) -> Html:
        choices = tag("div.card", _choices(listing, self.fresh))
        more = tag("details.more", tag("summary", "More"), choices)
        # A student must be able to see that this is the version that they were given.
        version = None if listing.in_course or self.fresh else tag("b.version", listing.id)
        return tag("div.bar", version, tag("div", self._standing(), id="standing"), more)

    def _standing(self) -> Html:
        if not self.listing:
            return Html()
        lesson = self.sitting.lesson
        marks = (tag(f"i.{_state(record)}") for record in lesson.records)
        done = f"{sum(r.is_over for r in lesson.records)} of {len(lesson.records)} questions done"
        score = tag("b", str(lesson.score)), f" of {lesson.exercise.out_of} points"
        return joined(tag("div.pips", marks, role="img", aria_label=done), tag("span", score))

    def _below(self, kept: Sequence[str] = ()) -> Html:
        if not self.prompt:
            return tag("div.card.end", self._ending(), tabindex=-1, data_first=True)
        question = self.prompt.question
        tries = self.sitting.lesson.record(question).tries if question else ()
        return answer_form(self.prompt, kept, [each.typed for each in tries])

    def _ending(self) -> Content:
        if not self.listing:
            return tag("a.button.primary", "Back to the course", href="#/")
        here = self.listing.route + "?fresh" * self.fresh
        choices = _choices(self.listing, self.fresh)
        if self.sitting.lesson.current:
            return tag("a.button.primary", "Carry on", href=here), choices
        return self.onward() if self.onward else None, choices


def _choices(listing: Listing, fresh: bool) -> Html:
    name = tag("input", name="student", required=True, autocomplete="name")
    hand_in = tag(
        "form.report",
        tag("label", "To hand this in, put your name on its report", name),
        tag("button", "Download the report"),
        data_action="report",
    )
    if fresh and not listing.in_course:
        # A teacher can mark only the numbers that were set.
        hand_in = tag(
            "p", "These numbers are practice. ", tag("a", "Go to yours", href=listing.route)
        )
    links = {"Start again": "?again"} | (_FRESH if listing.file.has_variants else {})
    buttons = (tag("a.button", words, href=listing.route + flags) for words, flags in links.items())
    return joined(hand_in, tag("p.tools", buttons))


def _state(record: Record) -> str:
    if not record.is_over:
        return ""
    lost = record.points < record.question.points
    return "short" if lost or (record.skipped and not record.question.open_ended) else "full"


def _subject(prompt: Prompt | None) -> tuple[object, ...]:
    return (prompt.question, prompt.label) if prompt else ()


def _echo(asked: Prompt, line: str, fields: Fields, reply: Reply) -> Html | None:
    """What the student said, unless they only pressed a button for help."""
    if "line" in fields:
        choice = asked.question and asked.question.chosen(line)
        return tag("p.said", inline_html(choice.text)) if choice else None
    return said(line, reply.judgement.spans if reply.judgement else ())
