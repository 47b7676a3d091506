"""Getting the one version of Pyodide that the site is tested with, and proving that it is that."""

import hashlib
import os
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from noughts.game.autosave import data_folder
from noughts.game.files import write_atomically
from noughts.rules import NoughtsError
from noughts.text import printable

VERSION = "314.0.8"
PACKAGE = f"pyodide@{VERSION}"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
SHA256 = "8545dca6c58d36f0a5f02bb5ef3c09c5cfd11cade21aa26e63a128390c02926f"  # of those, joined
DOWNLOAD_SECONDS = 300
_OTHER_WAY = (
    f"get the npm package {PACKAGE} on another computer (npm pack {PACKAGE}), unpack it, and give "
    "its folder to --pyodide."
)

Files = dict[str, bytes]


class PyodideError(NoughtsError):
    """Pyodide cannot be had."""


def pyodide_in(folder: Path) -> Files:
    """Pyodide's files from a folder that the user has named."""
    try:
        files = {name: (folder / name).read_bytes() for name in FILES}
    except OSError as error:
        raise PyodideError(
            f"Cannot read {printable(error.filename)}: {error.strerror}. --pyodide takes the "
            f"folder of the npm package {PACKAGE}."
        ) from None
    return _checked(files, f"The files in {printable(folder)}")


def fetched_pyodide() -> Files:
    """Pyodide's files from the cache, or else through npm and into the cache."""
    folder = _cache_folder() / f"pyodide-{VERSION}"
    with suppress(PyodideError):
        return pyodide_in(folder)
    files = _checked(_download(), "The files that npm has fetched")
    with suppress(OSError):  # without a cache, the next build only takes longer
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            write_atomically(folder / name, data)
    return files


def _cache_folder() -> Path:
    import platformdirs

    if os.environ.get("NOUGHTS_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("noughts", appauthor=False)


def _download() -> Files:
    """Have npm fetch the package. Nothing in it is run, and only `FILES` are read."""
    if not (npm := shutil.which("npm")):
        raise PyodideError(
            f"The site needs Pyodide, which is fetched with npm. Install Node.js, or {_OTHER_WAY}"
        )
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", PACKAGE, "--ignore-scripts"]
        try:
            subprocess.run(
                command, cwd=folder, capture_output=True, check=True, timeout=DOWNLOAD_SECONDS
            )
            with tarfile.open(Path(folder, f"pyodide-{VERSION}.tgz")) as archive:
                members = {name: archive.extractfile(f"package/{name}") for name in FILES}
                return {name: file.read() if file else b"" for name, file in members.items()}
        except (subprocess.SubprocessError, OSError, EOFError, tarfile.TarError, KeyError):
            raise PyodideError(
                f"npm could not fetch Pyodide. Check the connection and try again, or {_OTHER_WAY}"
            ) from None


def _checked(files: Files, what: str) -> Files:
    if hashlib.sha256(b"".join(files[name] for name in FILES)).hexdigest() != SHA256:
        raise PyodideError(
            f"{what} are not those of Pyodide {VERSION}: their hash differs. They were not used."
        )
    return files
