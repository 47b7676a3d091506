"""Install Noughts into the clone's private environment: install.py EXTRA STAMP.

The file `ready` lists the extras that are whole. It is absent while pip runs, so a set-up that
was cut short is never trusted: the next one starts from nothing.
"""

import compileall
import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
READY = VENV / "ready"
PYTHON = VENV / "bin" / "python"


def step(command: list[str | Path], advice: str) -> int:
    """Run a command, show its output only if it fails, and return its status."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        print(*(done.stdout + done.stderr).splitlines()[-8:], advice, sep="\n")
    return done.returncode


def install(extra: str, stamp: str) -> bool:
    ready = READY.read_text().splitlines() if READY.exists() and PYTHON.exists() else []
    if f"{extra} {stamp}" in ready:
        return True  # another run did the work while this one waited for the lock
    print(f"Setting up Noughts{'' if extra == 'base' else f' with [{extra}]'}, once only...")
    READY.unlink(missing_ok=True)
    if f"base {stamp}" not in ready:
        ready = []
        advice = "Could not make the environment. On Debian or Ubuntu, install python3-venv."
        if step([sys.executable, "-m", "venv", "--clear", VENV], advice):
            return False
    target = ROOT if extra == "base" else f"{ROOT}[{extra}]"
    advice = "Could not install the packages. Check the network, then try again."
    status = step([PYTHON, "-m", "pip", "install", "--editable", target], advice)
    if status == 0:
        compileall.compile_dir(ROOT / "src", quiet=2)  # pip leaves an editable install uncompiled
        ready += [f"base {stamp}", f"{extra} {stamp}"]
    if status >= 0:  # pip ended by itself, so what was whole before still is
        READY.write_text("".join(f"{line}\n" for line in sorted(set(ready))))
    return status == 0


def main() -> int:
    try:
        with open(ROOT / ".venv.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return 0 if install(*sys.argv[1:]) else 2
    except KeyboardInterrupt:
        print("\nSet-up was interrupted. It starts again on the next run.")
        return 130
    except OSError as error:
        print(f"Could not set up in {ROOT}: {error.strerror}.")
        return 2


if __name__ == "__main__":
    sys.exit(main())
