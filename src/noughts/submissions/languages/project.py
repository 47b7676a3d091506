"""A student's project as a language is given it, and what comes of building it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class BuildError(Exception):
    """The source was refused. `doubt` says why that may not be the student's fault, if so."""

    def __init__(self, output: str, doubt: str | None) -> None:
        super().__init__(output)
        self.output, self.doubt = output, doubt


class Launch(NamedTuple):
    """The command that starts a built program, and the folder to run it in."""

    command: list[str]
    folder: Path


@dataclass(frozen=True)
class Project:
    """One student's files, and the means to build them."""

    folder: Path
    sources: Mapping[Path, str]  # the text of each file that is in a language we know
    scratch: Path  # an empty folder, for all that the build writes
    # Runs a compiler's command in a folder. It returns the errors, or None if all went well.
    compile: Callable[[list[str], Path], str | None]
    by_hand: bool = False  # a person will play it, so it keeps its pauses and may open a window

    def sources_with(self, *suffixes: str) -> dict[Path, str]:
        """The text of each file whose name has one of these endings."""
        return {
            file: text for file, text in self.sources.items() if file.suffix.lower() in suffixes
        }


def write_file(path: Path, text: str) -> None:
    """Write a file for a build, and make the folders that lead to it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")


def shortest_errors(outputs: list[str]) -> str:
    """Of several failed attempts at a build, the output of the one with the fewest errors."""
    return min(outputs, key=lambda output: output.count("error"))
