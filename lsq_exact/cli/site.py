"""`lsq-tutor site`"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, SourcesArgument
from lsq_exact.cli.output import note, warn
from lsq_exact.cli.sources import exercises_from, is_given
from lsq_exact.exact.errors import InputError
from lsq_exact.sources import is_course_number
from lsq_exact.storage.folders import JOURNAL

if TYPE_CHECKING:
    from lsq_exact.web.building.site import Site
    from lsq_exact.web.contents import Contents

# Always the same, since a browser keeps progress under the address.
_USUAL_PORT = 8642
_WHERE = "A folder for a web host, a .html file that opens by itself, or a .zip for an LMS (SCORM)."


def site(
    data: DataOptions,
    sources: SourcesArgument = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="PLACE", help=_WHERE, show_default=False)
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="The port to serve on, without -o.")
    ] = _USUAL_PORT,
) -> None:
    """Open the tutor in a browser, or make a site of it.

    \b
    Examples:
      lsq-tutor site                     the whole course, on this computer
      lsq-tutor site -o course           a folder for any web host
      lsq-tutor site 2 -o lesson.html    one file, to send or to copy
      lsq-tutor site week3 -o week3.zip  a SCORM package of a set of variants
    """
    from lsq_exact.web.building.site import Site

    if output:
        _check(output)
    contents = _contents(sources or [], data)
    if output and output.suffix.lower() == ".zip":
        contents = replace(contents, seats=_seats(sources or []))
    built = Site.built(contents, note)
    if output:
        _write(built, output)
    else:
        _serve(built, port)


def _check(output: Path) -> None:
    if output.is_file() and output.suffix.lower() not in (".html", ".zip"):
        raise InputError(
            f"{output} is a file. Give -o a folder, or a name that ends .html or .zip."
        )
    held = sorted(path.name for path in output.glob("[!.]*"))
    # An earlier site has its packs, unless writing it was cut short.
    if held and "packs" not in held and JOURNAL not in held:
        raise InputError(
            f"{output} holds other files, such as {held[0]}, which would be published with the "
            "site. Give -o a new folder."
        )


def _contents(sources: list[str], data: DataOptions) -> "Contents":
    from lsq_exact.course.loading import course_files
    from lsq_exact.web.contents import Contents, Listing

    if not sources and not is_given(None, data):
        sources = list(map(str, course_files()))
    listings = tuple(
        Listing.of(exercise, is_course_number(source))
        for source in sources or [""]
        for exercise in exercises_from([source] if source else [], data)
    )
    name, times = Counter(listing.id for listing in listings).most_common(1)[0]
    if times > 1:
        raise InputError(
            f"{times} of the exercises have the id {name!r}, which makes their link. "
            "Change an id, or make a site for each."
        )
    return Contents(listings)


def _seats(sources: list[str]) -> dict[str, str]:
    """So that an LMS opens the variant that the folder's roster gives to the student."""
    from lsq_exact.classroom.roster import stored_roster
    from lsq_exact.web.contents import seat_key

    return {
        seat_key(name): seat.variant
        for source in sources
        for seat in stored_roster(Path(source))
        for name in (
            seat.student.id,
            seat.student.sis_id,
            seat.student.email,
            seat.student.username,
        )
        if name
    }


def _write(built: "Site", output: Path) -> None:
    from lsq_exact.storage.files import write_file
    from lsq_exact.storage.folders import holding

    if whole := {".html": built.one_file, ".zip": built.scorm}.get(output.suffix.lower()):
        write_file(output, content := whole())
        note(f"Wrote {output} ({len(content) / 1e6:.0f} MB)")
        return
    with holding(output) as held:
        for path, kept in held.update(built.folder().items()).items():
            warn(f"{path} was not the tutor's own, and is kept as {kept.name}.")
    note(f"Wrote {output}. Put the whole folder on a web host, and share the link to it.")
    if built.contents.is_variants:
        note(
            f"A student's own link has their variant at its end: {built.contents.listings[0].route}"
        )


def _serve(built: "Site", port: int) -> None:
    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from lsq_exact.web.building.serving import local_server

    with local_server(built.folder(), port) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        note(f"The tutor is at {address} on this computer alone. Ctrl-C stops it.")
        # Some browsers hold on until they are closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
