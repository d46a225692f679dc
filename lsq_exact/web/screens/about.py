"""The screens that only say something."""

from lsq_exact.web.screens.markup import Html, screen, tag


def about_screen(notices: str) -> Html:
    """What is kept and where, how to work offline, and the licences of what the site holds."""
    return screen(
        "",
        "prose",
        tag("h1", "About this site"),
        tag(
            "p",
            "This is lsq-tutor, running in your browser. Your answers are marked on this device, "
            "by the same program that runs in a terminal.",
        ),
        tag("h2", "Your progress"),
        tag(
            "p",
            "It is kept in this browser, and sent nowhere. Clearing the browser's data for this "
            "site erases it, and a private window forgets it. If you opened this page from your "
            "course site, that keeps your answers and your score instead.",
        ),
        tag(
            "div.keeping",
            tag("h2", "Working offline"),
            tag("p", "After one visit the site works offline, except for marking algebra."),
            tag("button", "Save that too (3 MB)", type="button", id="keep", aria_live="polite"),
        ),
        tag("h2", "Licences"),
        tag("details", tag("summary", "The software that this site holds"), tag("pre", notices)),
    )


def review_screen() -> Html:
    """What stands in for a review until Python has chosen its questions."""
    return screen("#/", "prose", tag("h1", "Review"), tag("p", "Choosing your questions…"))


def missing_screen() -> Html:
    """For a link to something that the site does not have."""
    return screen(
        "",
        "prose",
        tag("h1", "That page is not here"),
        tag("p", "Check the link against the one that you were given."),
        tag("p", tag("a.button.primary", "Go to the start", href="#/")),
    )
