"""Writing the site.

A release's own files go in a folder that is named by their hash, and Pyodide's in one that is named
by its version. So no cache can mix two releases, and a new one does not fetch Pyodide again.
"""

import asyncio
import gzip
import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from noughts.arena.output_folder import OutputFolder
from noughts.web.site import modules, pyodide_package
from noughts.web.site.pyodide_package import Files
from noughts.web.site.tab.runner import Browser
from noughts.web.site.tab.tab import Tab

_HERE = Path(__file__).parent
_SHARED_PAGE = _HERE.parent / "page"
PYODIDE = f"pyodide-{pyodide_package.VERSION}"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "connect-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
TOO_OLD = (
    "This browser is too old for Noughts. It needs Safari 16.4 (iOS 16.4), Chrome 112, Edge 112 or "
    "Firefox 114, or a newer one, with WebAssembly turned on."
)
NOT_COMPILED = (
    "No Node.js that can run Pyodide was found, so the Python is not compiled, and the page will "
    "start more slowly. Install Node.js 18 or newer, and build it again."
)


def write_site(folder: Path, pyodide_folder: Path | None, warn: Callable[[str], None]) -> int:
    """Write the site in place of our earlier one, and give its size in bytes."""
    output = OutputFolder(folder, "site")
    output.check_writable("index.html", *_files_in(_HERE / "root"))
    if pyodide_folder:
        pyodide = pyodide_package.pyodide_in(pyodide_folder)
    else:
        pyodide = pyodide_package.fetched_pyodide()
    sources = modules.zipped(modules.needed_sources(pyodide["python_stdlib.zip"]))
    if not (python := modules.compiled(sources, pyodide)):
        warn(NOT_COMPILED)
    files = site_files(pyodide, python or sources)
    output.check_writable(*files)
    output.replace(files)
    for earlier in (*folder.glob("release-*"), *folder.glob("pyodide-*")):
        with suppress(OSError):  # it is removed only if it is empty
            earlier.rmdir()
    return sum(map(len, files.values()))


def site_files(pyodide: Files, python: bytes) -> Files:
    """Every file of the site, by its path. `python` is the zip of the modules.

    The two large files are compressed here, and all have endings that every host knows, so nothing
    depends on how the host is set up.
    """
    runtime = {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "wasm.bin": gzip.compress(pyodide["pyodide.asm.wasm"], compresslevel=6, mtime=0),
    }
    own = _files_in(_SHARED_PAGE) | _files_in(_HERE / "page")  # its connection.js replaces theirs
    own["python.bin"] = gzip.compress(python, mtime=0)
    own["built.js"] = _script_of(
        FIRST_MESSAGE=asyncio.run(_first_message()),
        PYODIDE=f"../{PYODIDE}/",
        LOCK={"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        DOWNLOAD_BYTES=len(runtime["wasm.bin"]) + len(own["python.bin"]),
    )
    files = _files_in(_HERE / "root")
    digest = hashlib.sha256(b"".join([*own.values(), *files.values(), POLICY.encode()]))
    release = f"release-{digest.hexdigest()[:12]}"
    # The service worker keeps this copy, which no later release can have replaced.
    own["index.html"] = files["index.html"] = _index(own, release).encode()

    offline = {f"{release}/{name}": data for name, data in own.items()}
    offline |= {f"{PYODIDE}/{name}": data for name, data in runtime.items()}
    kept = [*offline, *(name for name in files if name.endswith((".png", ".json")))]
    constants = _script_of(RELEASE=release, FILES=kept, POLICY=POLICY).replace(b"export ", b"")
    files["service-worker.js"] = constants + files["service-worker.js"]
    return offline | files  # index.html and the service worker are written last


def _index(files: Files, release: str) -> str:
    """The server's page, with relative addresses, and with all its scripts asked for at once."""
    scripts = [name for name in files if name.endswith(".js")]
    in_page = [name for name in scripts if not re.search("worker|python|old-browser", name)]
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    head = [
        '<meta name="referrer" content="no-referrer">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="icon-192.png">',
        *(f'<link rel="modulepreload" href="{release}/{name}">' for name in in_page),
    ]
    page = re.sub(r" *<!--.*?-->\n", "", files["index.html"].decode())
    page = page.replace('"/page/', f'"{release}/').replace('href="/"', 'href="./"')
    page = page.replace("<title>", f"{policy}\n  <title>")
    page = page.replace("</head>", "".join(f"  {line}\n" for line in head) + "</head>")
    return re.sub(r'(<p id="old-browser".*?>).*?</p>', rf"\1{TOO_OLD}</p>", page, flags=re.DOTALL)


async def _first_message() -> Any:
    """What a new visitor is shown, so that the page can paint it before Python has arrived."""
    tab = Tab(cast(Browser, None))  # it is a person's turn, so nothing needs a browser
    return json.loads(tab.step("null", "null"))["message"]


def _script_of(**constants: object) -> bytes:
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return "".join(lines).encode()


def _files_in(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}
