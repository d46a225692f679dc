"""The first screen: the course with the student's progress, or the variants to choose from."""

from collections.abc import Sequence

from lsq_exact.exact.wording import counted
from lsq_exact.lessons.advice import standing, suggest
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.practice import weaknesses
from lsq_exact.web.contents import Contents, Listing
from lsq_exact.web.screens.blocks import inline_html
from lsq_exact.web.screens.markup import Html, joined, screen, tag
from lsq_exact.web.screens.see_it import line_figure

_PROMISE = (
    "Find the best line by hand, see why it is the best, and learn to say what it means. Every "
    "step is marked as you go, in exact fractions, and a slip is explained where you make it."
)


def home_screen(contents: Contents) -> Html:
    """The first screen for a student who has done nothing yet."""
    if contents.is_variants:
        return _variants(contents)
    parts = progress_parts(contents, [])
    pitch = tag("h1", contents.title), tag("p.lead", _PROMISE), tag("div", parts["next"], id="next")
    return screen(
        "#/",
        "home",
        tag("section.hero", tag("div", pitch), line_figure()),
        tag("h2", "The course" if contents.is_course else "The exercises"),
        tag("ol", parts["course"], id="course"),
    )


def progress_parts(contents: Contents, attempts: Sequence[Attempt]) -> dict[str, Html]:
    """The parts of the first screen that progress changes, by their ids."""
    cards = (_card(listing, listing.attempts(attempts)) for listing in contents.listings)
    return {"next": whats_next(contents, attempts), "course": joined(cards)}


def whats_next(contents: Contents, attempts: Sequence[Attempt]) -> Html:
    """A button for the exercise to do next, with the reason, and one for a review."""
    listings = {listing.name: listing for listing in contents.listings}
    # Another site may have stored an exercise of the same name.
    own = [a for a in attempts if a.exercise not in listings or listings[a.exercise].attempts([a])]
    if not (suggestion := suggest({name: each.file for name, each in listings.items()}, own)):
        return tag("p.tools", _review(attempts), tag("a.button", "All the exercises", href="#/"))
    listing = listings[suggestion.name]
    link = listing.route + "?fresh" * suggestion.fresh
    reason = f" ({suggestion.reason})" * bool(own)
    number = f" exercise {listing.id}" * listing.in_course
    words = f"Go to{number or ' the exercise'}" if own else f"Start{number}"
    return joined(
        tag("p.tools", tag("a.button.primary", words, href=link), _review(attempts)),
        tag("p.remark", inline_html(f"{listing.file.title}{reason}")),
    )


def _review(attempts: Sequence[Attempt]) -> Html | None:
    return tag("a.button", "Review my mistakes", href="#/review") if weaknesses(attempts) else None


def _card(listing: Listing, attempts: Sequence[Attempt]) -> Html:
    best, started = standing(attempts)
    state = "started" if started else "done" if best else ""
    notes = (f"Best: {best.score} of {best.out_of}" if best else "", "Started" * started)
    link = tag(
        f"a.card.{state}",
        tag("b", listing.id if listing.in_course else "·"),
        tag("span", inline_html(listing.file.title)),
        tag("small", " · ".join(filter(None, notes)) or counted(listing.questions, "question")),
        href=listing.route + "?fresh" * (started and attempts[-1].seed is not None),
    )
    return tag("li", link)


def _variants(contents: Contents) -> Html:
    links = (tag("li", tag("a.button", e.id, href=e.route)) for e in contents.listings)
    return screen(
        "#/",
        "prose",
        tag("h1", inline_html(contents.title)),
        tag(
            "div",
            tag("p.lead", "Each student has their own numbers. Open the version you were given."),
            tag("ul", links),
            id="variants",
        ),
        tag("p.waiting", "Finding your version…"),
    )
