"""Try Noughts on conda-forge's Windows build of Python, under Wine: under_wine.py FOLDER.

It needs `wine` and `micromamba`. The first run installs Python and Noughts's dependencies in
FOLDER. Run it with the clone's own Python, after ./test has set that up.
"""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
import urllib.request
from pathlib import Path

import psutil
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parent.parent
PYTHON_VERSION = "3.11"  # in later ones, `platform.system()` calls a function that Wine 8 lacks
EXTRA_PACKAGES = [
    "colorama",  # Click asks for it on Windows, which a pip on Linux does not notice
]
MAX_SECONDS = 300  # for one command
GAME = (ROOT / "tests/fixtures/students/game.py").read_text()


class WindowsPython:
    """A Python for Windows, with this clone's Noughts, in a Wine prefix of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._home = folder / "python"
        self._env = os.environ | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEPATH": f"Z:{self._home};Z:{self._home}/Library/bin",
            "NOUGHTS_HOME": f"Z:{folder}/data",
        }

    def install(self) -> None:
        packages = self._home / "Lib/site-packages"
        if not (packages / "noughts.pth").exists():
            conda = ["micromamba", "create", "-qy", "--platform=win-64", "-c", "conda-forge"]
            subprocess.run([*conda, "-p", self._home, f"python={PYTHON_VERSION}"], check=True)
            project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
            needed = [*project["dependencies"], *project["optional-dependencies"]["web"]]
            pip = [sys.executable, "-m", "pip", "install", "-q", "--only-binary=:all:"]
            pip += ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}"]
            subprocess.run([*pip, "--target", packages, *needed, *EXTRA_PACKAGES], check=True)
        (packages / "noughts.pth").write_text(f"Z:{ROOT}/src\n")

    def start(self, *args: object) -> subprocess.Popen[str]:
        """Start `noughts` with these arguments."""
        command = ["wine", self._home / "python.exe", "-m", "noughts", *map(str, args)]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            command, cwd=self.folder, env=self._env, text=True, errors="replace", **streams
        )

    def run(self, *args: object, typed: str = "", status: int = 0) -> str:
        """The output of a command, which must end with this status."""
        process = self.start(*args)
        output, errors = process.communicate(typed, MAX_SECONDS)
        assert process.returncode == status and "Traceback" not in errors, output + errors
        return output

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return name

    def running(self) -> list[psutil.Process]:
        """The processes of this Python that are alive."""
        return [
            process
            for process in psutil.process_iter(["name", "environ"])
            if process.info["name"] == "python.exe"
            and (process.info["environ"] or {}).get("WINEPREFIX") == self._env["WINEPREFIX"]
        ]


def play(python: WindowsPython) -> None:
    output = python.run(typed="0 0\n1 0\n0 1\n1 1\n0 2\n")
    assert "X player won" in output, output


def check(python: WindowsPython) -> None:
    python.run("check", f"Z:{ROOT}/examples/bots/perfect.py")
    assert "beaten" in python.run("check", f"Z:{ROOT}/examples/bots/careful.py", status=1)


def check_bots_that_never_answer(python: WindowsPython) -> None:
    for stall in ("while True: pass", "time.sleep(999)"):
        bot = python.write("stall.py", f"import time\ndef choose_move(board):\n    {stall}\n")
        output = python.run("check", bot, "--timeout", 1, status=1)
        assert "timed out" in output, output


def match(python: WindowsPython) -> None:
    perfect = f"Z:{ROOT}/examples/bots/perfect.py"
    output = python.run("match", "--x", perfect, "--o", "hard", "--games", 10, "--json")
    assert json.loads(output)["draws"] == 10, output


def grade(python: WindowsPython) -> None:
    python.write("class/ann.py", GAME.replace("@OPTIONS@", "names"))
    python.write("class/bob.py", GAME.replace("@OPTIONS@", "no-diagonal crashes"))
    python.write("class/cat.py", (ROOT / "tests/fixtures/cs50.py").read_text())
    python.write("class/dan.py", (ROOT / "examples/bots/perfect.py").read_text())
    output = python.run("grade", "class", "--json", status=1)
    scores = [each["score"] for each in json.loads(output)["submissions"]]
    assert scores == [100, 67, 100, 100], output


def serve(python: WindowsPython) -> None:
    """Fetch the page, and make a move over its WebSocket."""
    with python.start("serve", "--port", 0) as server:
        try:
            announcement = server.stdout.readline()
            assert announcement, server.stderr.read()
            address = re.search(r"127\.0\.0\.1:\d+", announcement)[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"Noughts" in direct.open(f"http://{address}/", timeout=MAX_SECONDS).read()
            with connect(f"ws://{address}/socket", proxy=None) as socket:
                socket.send(json.dumps({"key": os.urandom(16).hex(), "table": None}))
                revision = json.loads(socket.recv(MAX_SECONDS))["revision"]
                socket.send(json.dumps({"type": "play", "row": 1, "col": 1, "revision": revision}))
                while json.loads(socket.recv(30))["view"]["board"]["rows"][1][1] != "X":
                    pass  # an earlier view; if the move never shows, `recv` times out
        finally:
            server.kill()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    python = WindowsPython(Path(sys.argv[1]).resolve())
    python.install()
    for step in (play, check, check_bots_that_never_answer, match, grade, serve):
        started = time.monotonic()
        step(python)
        seconds = time.monotonic() - started
        _, left = psutil.wait_procs(python.running(), timeout=10)
        assert not left, f"{step.__name__} left processes behind: {left}"
        print(f"{step.__name__}: passed in {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
