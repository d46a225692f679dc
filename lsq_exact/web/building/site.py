"""A site as a folder's files, as one HTML file, or as a SCORM package."""

import json
import pickle
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Literal
from urllib.parse import quote

from lsq_exact.lessons.journal import Journal
from lsq_exact.pages.passages import after_question, before_question
from lsq_exact.render.escaping import html_text
from lsq_exact.symbolic.ready_made import READY_MADE
from lsq_exact.web.building.packs import Pack, gzipped, installable, runtime_packs, zipped
from lsq_exact.web.building.runtime import Announce
from lsq_exact.web.building.scorm import scorm_manifest
from lsq_exact.web.contents import CONTENTS_FILE, Contents
from lsq_exact.web.screens.about import about_screen, missing_screen, review_screen
from lsq_exact.web.screens.glossary import glossary_screen
from lsq_exact.web.screens.home import home_screen
from lsq_exact.web.screens.homework import homework_screen
from lsq_exact.web.screens.lesson import LessonScreen
from lsq_exact.web.screens.markup import Content, Html, joined, tag
from lsq_exact.web.screens.see_it import see_it_screen

Form = Literal["folder", "file", "scorm"]

_STATIC = Path(__file__).parents[1] / "static"
# The page's modules, each after those that it imports.
_MODULES = "notice", "packs", "progress", "python", "figures", "typing", "main"
_SECTIONS: dict[str, Content] = {
    "#/": "Learn",
    "#/see": "See it",
    "#/check": ("Check", tag("span", " my homework")),
    "#/glossary": "Glossary",
}


@dataclass(frozen=True)
class Site:
    """Everything that a site is made of, whichever form it is written in."""

    contents: Contents
    packs: tuple[Pack, ...]
    home: str

    @staticmethod
    def built(contents: Contents, announce: Announce) -> "Site":
        """The site of these exercises. Progress is told to `announce`."""
        runtime, notices = runtime_packs(announce)
        screens = dict(_screens(contents, notices))
        contents = replace(contents, derivations=dict(READY_MADE))
        own = installable(zipped({CONTENTS_FILE: pickle.dumps(contents)}))
        packs = (Pack(route, gzipped(html.encode())) for route, html in screens.items())
        return Site(contents, (*runtime, Pack("contents", own, True), *packs), screens["#/"])

    def folder(self) -> dict[str, bytes]:
        """The files for any web host."""
        return {**self._files("folder"), "offline.js": _static("offline.js").encode()}

    def one_file(self) -> bytes:
        """A page that holds its own packs, and so opens from a disk."""
        embedded = (
            tag("script", Html(b64encode(pack.content).decode()), id=pack.path, type="text/plain")
            for pack in self.packs
        )
        return self._page("file", "\n".join(embedded))

    def scorm(self) -> bytes:
        """A SCORM 1.2 package."""
        files = self._files("scorm")
        return zipped({**files, "imsmanifest.xml": scorm_manifest(self.contents.title, files)})

    def _files(self, form: Form) -> dict[str, bytes]:
        return {"index.html": self._page(form), **{pack.path: pack.content for pack in self.packs}}

    def _page(self, form: Form, embedded: str = "") -> bytes:
        script, names = _script(_MODULES), {pack.name for pack in self.packs}
        page = Template(_static("page.html")).substitute(
            title=html_text(self.contents.title),
            icon=_static("icon.svg"),
            icon_address=quote(_static("icon.svg")),
            style=_static("style.css"),
            sections=joined(
                tag("a", words, href=route) for route, words in _SECTIONS.items() if route in names
            ),
            home=self.home,
            manifest=json.dumps(self._manifest(form), separators=(",", ":")),
            worker=_static("worker.js"),
            packs=embedded,
            script=script,
            script_hash=f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}",
        )
        return page.encode()

    def _manifest(self, form: Form) -> dict[str, object]:
        """As static/packs.js describes it."""
        others = {e.route for e in self.contents.listings} if self.contents.is_variants else set()
        spare = (p.name for p in self.packs if not p.provides or p.name == "python-rest")
        return {
            "form": form,
            "packs": {p.name: {"path": p.path, "size": len(p.content)} for p in self.packs},
            "start": [pack.name for pack in self.packs if pack.at_start],
            "spare": [name for name in spare if name not in others],
            "providers": {module: pack.name for pack in self.packs for module in pack.provides},
        }


def _screens(contents: Contents, notices: str) -> Iterator[tuple[str, str]]:
    """Each screen as a newcomer sees it, to be read before Python has arrived."""
    for listing in contents.listings:
        lesson = LessonScreen.of(listing, Journal(), fresh=False, again=False)
        yield listing.route, (html := lesson.opened())
        _read_through(lesson)
    yield "#/", html if len(contents.listings) == 1 else home_screen(contents)
    yield "#/see", see_it_screen()
    # Beside a teacher's own questions, it would work them out for the student.
    if contents.is_course:
        yield "#/check", homework_screen()
    yield "#/glossary", glossary_screen(lesson.sitting.lesson.exercise.settings)
    yield "#/review", review_screen()
    yield "#/about", about_screen(notices)
    yield "#/missing", missing_screen()


def _read_through(lesson: LessonScreen) -> None:
    """Works out the derivations that it shows, and finds any fault before a student does."""
    exercise = lesson.sitting.lesson.exercise
    for step in exercise.steps:
        before_question(exercise, step)
        after_question(exercise, step)


def _script(modules: Sequence[str]) -> str:
    """The modules as one, since a host may mislabel a script and a file cannot import any."""
    sources = "\n".join(_static(f"{name}.js") for name in modules)
    return re.sub(r'^import \{[^}]*\} from "[^"]*";\n|^export ', "", sources, flags=re.MULTILINE)


def _static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
