"""The Python that a browser needs, as one zip file: our modules, and those that they import."""

import io
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatch
from importlib.util import find_spec, resolve_name
from pathlib import Path

COMPILE_SECONDS = 300
_PACKAGES = "noughts", "sgfmill"  # from this installation. All others are Pyodide's.
# These are shipped with all that is in them, as some of it is imported by a computed name.
_WHOLE = "noughts.web.site.tab", "noughts.coach", "noughts.engine", "pyodide", "_pyodide"
# Python itself imports these as it starts, or its C code does.
_UNSEEN = "site", "encodings.*", "_sysconfig*", "_compat_pickle", "_py_warnings", "traceback"
# These are imported only by code that never runs in a browser.
_UNUSED = (
    *("noughts.processes", "noughts.players.bot", "noughts.players.gomocup", "noughts.rules.svg"),
    *("_pyrepl", "_pydecimal", "_pydatetime", "_pyio", "argparse", "asyncio.tools", "code"),
    *("compression", "concurrent.interpreters", "ctypes", "difflib", "doctest", "email", "html"),
    *("http", "importlib.metadata", "multiprocessing", "pdb", "pydoc", "statistics"),
    *("tarfile", "unittest", "urllib.request", "xml", "pyodide.console"),
)
_IMPORT = re.compile(r"^ *(?:from +([\w.]+) +)?import +(\([^)]*\)|[\w.,* ]+)", re.MULTILINE)


def needed_sources(standard_library: bytes) -> dict[str, bytes]:
    """The source of every module that can be reached from the tab's, by its path."""
    sources = dict(_installed_sources())
    with zipfile.ZipFile(io.BytesIO(standard_library)) as library:
        sources |= {path: library.read(path) for path in library.namelist() if path.endswith(".py")}
    paths = {_module_name(path): path for path in sources}
    waiting = [name for name in paths if _is_within(name, _WHOLE) or _is_unseen(name)]
    needed: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name in paths and name not in needed and not _is_within(name, _UNUSED):
            needed.add(name)
            waiting += [name.rpartition(".")[0], *_imports(paths[name], sources[paths[name]])]
    return {paths[name]: sources[paths[name]] for name in sorted(needed)}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip file with no dates and no compression, which is better done to the whole of it."""
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)
    return output.getvalue()


def compiled(sources: bytes, pyodide: Mapping[str, bytes]) -> bytes | None:
    """A zip of sources as bytecode, or None without a Node.js that can run Pyodide.

    Bytecode belongs to one version of Python, so Pyodide must make it.
    """
    if not (node := shutil.which("node")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        for name, data in {**pyodide, "sources.zip": sources}.items():
            Path(folder, name).write_bytes(data)
        command = [node, str(Path(__file__).with_name("compile.mjs")), folder]
        try:
            subprocess.run(command, capture_output=True, check=True, timeout=COMPILE_SECONDS)
        except subprocess.SubprocessError:
            return None
        return Path(folder, "compiled.zip").read_bytes()


def _installed_sources() -> Iterator[tuple[str, bytes]]:
    for package in _PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        for path in folder.rglob("*.py"):
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()


def _imports(path: str, source: bytes) -> Iterator[str]:
    """Every name that a module's imports could mean. They are read as text, in any Python."""
    package = path.rpartition("/")[0].replace("/", ".")
    for origin, names in _IMPORT.findall(source.decode(errors="replace")):
        if origin.startswith(".") and package:
            origin = resolve_name(origin, package)
        yield origin
        for name in re.findall(r"[\w.]+", names):
            yield f"{origin}.{name}" if origin else name


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_unseen(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in _UNSEEN)


def _is_within(name: str, packages: Iterable[str]) -> bool:
    return any(f"{name}.".startswith(f"{package}.") for package in packages)
