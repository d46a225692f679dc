"""Python and the tutor as packs: the compressed files that a page downloads as it needs them."""

import gzip
import io
import json
import lzma
import re
import sys
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.metadata import Distribution
from pathlib import Path, PurePosixPath

from lsq_exact.course.loading import course_files
from lsq_exact.web.building.cache import cached, digest
from lsq_exact.web.building.imports import distributions_of, outside_imports
from lsq_exact.web.building.runtime import PYODIDE, Announce, Compiler, compiler, node_modules

_PACKAGE = Path(__file__).parents[2]
_NOT_FOR_THE_BROWSER = "cli/", "classroom/", "web/building/", "web/static/"
_NOT_RUN = {"tests", "benchmarks", "__pycache__"}
_NATIVE = ".so", ".pyd", ".dll", ".dylib", ".pyi", ".pxd", ".h", ".hpp", ".c"
_FONT = "@fontsource/stix-two-math"
_RECIPE = digest(PYODIDE, *map(Path.read_bytes, sorted(Path(__file__).parent.glob("compil*"))))
# It is too big to fetch for every student.
_ON_DEMAND = "sympy"
# These serve only to read and write a user's files, which a page never does.
_FOR_FILES = re.compile(r"chardet|filelock|_pyrepl|encodings/(cp(?!437)|mac_|iso|koi)")
# Python itself imports its small private modules without warning, as for a very long integer.
_SMALL = 30_000


@dataclass(frozen=True)
class Pack:
    """One download. A pack that `provides` modules is fetched only when one is imported."""

    name: str
    content: bytes
    # Whether Python needs it to start. The loader, the wasm and the standard library come first.
    at_start: bool = False
    provides: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        """Named for its content, so that it can be kept for ever; no host unzips a .bin."""
        return f"packs/{digest(self.content)}.bin"


def gzipped(content: bytes) -> bytes:
    """The same bytes for the same content, whenever it is made."""
    return gzip.compress(content, mtime=0)


def installable(archive: bytes) -> bytes:
    """A zip file for the worker's Python to unpack, which reads a tighter format than a browser."""
    return lzma.compress(archive)


def runtime_packs(announce: Announce) -> tuple[list[Pack], str]:
    """The packs that every site has, and the licence notices that must go with them."""
    modules = node_modules(announce)
    runtime, sources = modules / "pyodide", dict(_own_files())
    tutor = zipped(sources)
    wanted = cached("imports", digest(tutor), lambda: json.dumps(outside_imports(sources)).encode())
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    scripts = [(runtime / f"pyodide{part}.mjs").read_text("utf-8") for part in ("", ".asm")]
    with compiler(modules, announce) as call:
        libraries = _libraries(call, json.loads(wanted))
        packs = [
            _for_the_page("loader", json.dumps([*scripts, lock]).encode()),
            _for_the_page("wasm", (runtime / "pyodide.asm.wasm").read_bytes()),
            *_standard_library(call, runtime / "python_stdlib.zip", json.loads(wanted)),
            _for_python("tutor", _compiled(call, tutor)),
            Pack("font", next((modules / _FONT).glob("files/*.woff2")).read_bytes()),
            *libraries.values(),
        ]
    licences = {"STIX Two Math": (modules / _FONT / "LICENSE").read_text("utf-8")}
    licences |= {f"{each.name} {each.version}": _licence(each) for each in libraries}
    return packs, _notices(licences)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip file that is not itself compressed: gzip does better over the whole."""
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return result.getvalue()


def _for_the_page(name: str, content: bytes) -> Pack:
    return Pack(name, cached("gz", digest(content), partial(gzipped, content)), at_start=True)


def _for_python(name: str, archive: bytes, provides: tuple[str, ...] = ()) -> Pack:
    content = cached("xz", digest(archive), partial(installable, archive))
    return Pack(name, content, not provides, provides)


def _compiled(call: Compiler, sources: bytes) -> bytes:
    return cached("pyc", digest(_RECIPE, sources), partial(call, "compiled", sources))


def _loaded_with(call: Compiler, names: list[str], *libraries: bytes) -> set[str]:
    arguments = json.dumps(names).encode(), *libraries
    found = cached("loaded", digest(_RECIPE, *arguments), partial(call, "loaded_with", *arguments))
    return set(json.loads(found))


def _own_files() -> Iterator[tuple[str, bytes]]:
    for path in _PACKAGE.rglob("*.*"):
        name = path.relative_to(_PACKAGE).as_posix()
        if _NOT_RUN.isdisjoint(name.split("/")) and not name.startswith(_NOT_FOR_THE_BROWSER):
            yield f"lsq_exact/{name}", path.read_bytes()
    for path in course_files().values():
        yield f"lsq_exact/exercises/{path.name}", path.read_bytes()


def _standard_library(call: Compiler, source: Path, wanted: list[str]) -> Iterator[Pack]:
    """In two: what the tutor's imports load, and the rest, in case anything asks for it later."""
    core = _loaded_with(call, [name for name in wanted if _top(name) in sys.stdlib_module_names])
    with zipfile.ZipFile(io.BytesIO(_compiled(call, source.read_bytes()))) as archive:
        files = {
            name: archive.read(name) for name in archive.namelist() if not _FOR_FILES.match(name)
        }
    core |= {_top(name) for name in files if name[0] == "_" and len(files[name]) < _SMALL}
    rest = {name: content for name, content in files.items() if _top(name) not in core}
    yield _for_the_page("python", zipped({name: files[name] for name in files.keys() - rest}))
    yield _for_python("python-rest", zipped(rest), tuple(sorted(set(map(_top, rest)))))


def _libraries(call: Compiler, wanted: list[str]) -> dict[Distribution, Pack]:
    """Each library that the worker may import, if it loads without its native code."""
    libraries = distributions_of(name for name in wanted if not _FOR_FILES.match(name))
    files = {library: dict(_library_files(library)) for library in libraries}
    archives = {library: _compiled(call, zipped(own)) for library, own in files.items()}
    names = {library: sorted(set(map(_top, own))) for library, own in files.items()}
    everything = [name for own in names.values() for name in own]
    usable = _loaded_with(call, everything, *archives.values())
    return {
        library: _for_python(library.name, archives[library], tuple(own) * (own[0] == _ON_DEMAND))
        for library, own in names.items()
        if usable.intersection(own)
    }


def _library_files(library: Distribution) -> Iterator[tuple[str, bytes]]:
    for file in library.files or ():
        in_a_package = len(file.parts) > 1 and file.parts[0].isidentifier()
        if in_a_package and _NOT_RUN.isdisjoint(file.parts) and file.suffix not in _NATIVE:
            yield file.as_posix(), file.read_binary()


def _top(path: str) -> str:
    return PurePosixPath(path).parts[0].partition(".")[0]


def _licence(library: Distribution) -> str:
    files = (file for file in library.files or () if ".dist-info" in file.parts[0])
    return "\n".join(f.read_text("utf-8") for f in files if f.name.startswith(("LICEN", "COPY")))


def _notices(licences: Mapping[str, str]) -> str:
    runtime = (
        "Under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), unchanged.\n"
        f"Its source is at https://github.com/pyodide/pyodide/tree/{PYODIDE}.\n"
        "It holds CPython, copyright the Python Software Foundation, under the PSF licence\n"
        "(https://docs.python.org/3/license.html), and Emscripten's runtime, under the MIT licence."
    )
    everything = {f"Pyodide {PYODIDE}": runtime, **licences}
    return "\n\n\n".join(f"{name}\n\n{words.strip()}" for name, words in everything.items())
