"""What the browser's Python imports, found from the source so that no list has to be kept."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import Distribution, distribution, packages_distributions

_ENTRY = "lsq_exact.web.worker"


def outside_imports(sources: Mapping[str, bytes]) -> list[str]:
    """Every module from outside the package that the worker can reach, lazily or not."""
    modules = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): source
        for path, source in sources.items()
        if path.endswith(".py")
    }
    reached, waiting = {_ENTRY}, [_ENTRY]
    while waiting:
        found = set(_imported(modules[waiting.pop()])) - reached
        reached |= found
        waiting += found & modules.keys()
    return sorted(name for name in reached if name.partition(".")[0] != "lsq_exact")


def distributions_of(modules: Iterable[str]) -> list[Distribution]:
    """The installed libraries that hold these modules, and those that they always require."""
    holders = packages_distributions()
    waiting = [name for module in modules for name in holders.get(module.partition(".")[0], ())]
    found: dict[str, Distribution] = {}
    while waiting:
        library = distribution(waiting.pop())
        if library.name not in found:
            found[library.name] = library
            always = (each for each in library.requires or () if ";" not in each)
            waiting += (re.split(r"[^\w.-]", each)[0] for each in always)
    return [found[name] for name in sorted(found)]


def _imported(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
