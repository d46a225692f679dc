"""Pyodide, the Python that runs in a browser: got through npm, and run under Node to compile."""

import json
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lsq_exact.exact.errors import InputError
from lsq_exact.web.building.cache import cache_folder, digest

# Exact versions: one release of Pyodide would not start on iOS.
PYODIDE = "314.0.8"
_PACKAGES = f"pyodide@{PYODIDE}", "@fontsource/stix-two-math@5.3.0"
_INSTALL = "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"
_HERE = Path(__file__).parent

Announce = Callable[[str], None]
# Calls the function of that name in compiling.py, on zip files.
Compiler = Callable[..., bytes]


def node_modules(announce: Announce) -> Path:
    """The folder of the runtime and the maths font. They are downloaded the first time."""
    folder = cache_folder() / f"npm-{digest(*_PACKAGES)}"
    if not folder.is_dir():
        npm = _program("npm")
        announce(f"Getting Pyodide {PYODIDE} through npm, once (7 MB)…")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            (draft / "package.json").write_text("{}")
            done = subprocess.run([npm, *_INSTALL, *_PACKAGES], cwd=draft, capture_output=True)
            if done.returncode:
                said = done.stderr.decode(errors="replace").strip().splitlines()[:3]
                lines = "npm could not get Pyodide. Check your connection, and try again.", *said
                raise InputError("\n".join(lines))
            # Another build may have got there first.
            with suppress(OSError):
                draft.rename(folder)
    return folder / "node_modules"


@contextmanager
def compiler(modules: Path, announce: Announce) -> Iterator[Compiler]:
    """The runtime under Node, since only its own Python can compile for it. It starts if called."""
    with TemporaryDirectory() as scratch, ExitStack() as stack:

        @cache
        def node() -> subprocess.Popen[bytes]:
            command = _program("node"), _HERE / "compile.mjs", modules, scratch
            announce("Compiling Python for the browser. The first time, this takes a minute…")
            pipe = subprocess.PIPE
            return stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe))

        def call(function: str, *arguments: bytes) -> bytes:
            for number, argument in enumerate(arguments):
                Path(scratch, str(number)).write_bytes(argument)
            process = node()
            assert process.stdin and process.stdout
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps([function, len(arguments)]).encode() + b"\n")
                process.stdin.flush()
            if process.stdout.readline().strip() != b"done":
                raise InputError(
                    "Node could not run Pyodide. Install Node.js 18 or later; if you have it, "
                    f"delete {modules.parent} and try again."
                )
            return Path(scratch, "result").read_bytes()

        yield call


def _program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise InputError(
            f"Making a site needs {name}, which comes with Node.js. Install Node.js from "
            "https://nodejs.org or your package manager, and run this again."
        )
    return path
