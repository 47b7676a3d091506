"""Finding the compilers and interpreters on this computer, and their versions."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

QUESTION_SECONDS = 60  # for a tool to answer a question about itself


class NoToolError(Exception):
    """A compiler or interpreter is not installed. The message names it."""


class Version(NamedTuple):
    """A tool's name, and its version. `number` is empty if the tool did not say."""

    tool: str
    number: str

    def is_before(self, release: str) -> bool:
        """Whether this version is older than a release. One that is not known may be.

        >>> Version("Python", "3.9.18").is_before("3.12"), Version("javac", "17").is_before("17")
        (True, False)
        """
        return _parts(self.number) < _parts(release)

    def __str__(self) -> str:
        return f"{self.tool} {self.number}".strip()


def find_tool(*names: str) -> str:
    """The full path of the first of these programs that is installed."""
    for name in names:
        if found := shutil.which(name):
            return str(Path(found).absolute())
    raise NoToolError(names[-1])


def ask_tool(name: str, *arguments: str) -> str:
    """What a tool prints when it is asked about itself. It is empty if there is no answer."""
    try:
        return _output_of(find_tool(name), *arguments)
    except (NoToolError, OSError, subprocess.TimeoutExpired):
        return ""


def version_of(name: str, flag: str = "--version") -> Version:
    """The version that a tool prints when it is given this flag."""
    numbers = re.search(r"(?:^| )v?(\d+(?:\.\d+)*)", ask_tool(name, flag), re.M)
    return Version(name, numbers[1] if numbers else "")


@cache
def _output_of(*command: str) -> str:
    done = subprocess.run(command, input=b"", capture_output=True, timeout=QUESTION_SECONDS)
    return (done.stdout or done.stderr).decode(errors="replace")


def _parts(number: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", number)]
