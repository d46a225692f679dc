"""The part of a build that runs in Pyodide, under Node. Each argument is the path of a file."""

import io
import json
import marshal
import sys
import warnings
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# A hash-based .pyc that is never checked against a source.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_AT_START = {name.partition(".")[0] for name in sys.modules}


def compiled(sources: str) -> bytes:
    """A zip file with each module compiled, without its docstrings."""
    warnings.simplefilter("ignore")
    with zipfile.ZipFile(sources) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = name + "c", _HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content)
    return result.getvalue()


def loaded_with(names: str, *libraries: str) -> bytes:
    """Of a JSON list of modules, the top-level names that load here, with all that they load."""
    sys.path += libraries
    for name in sys.modules.copy():
        if name.partition(".")[0] not in _AT_START:
            del sys.modules[name]
    for name in json.loads(Path(names).read_bytes()):
        with suppress(ImportError):
            import_module(name)
    return json.dumps(sorted({name for name in sys.modules if "." not in name})).encode()
