"""Writing results in place of our own earlier ones, and never over anybody else's file.

A hidden manifest beside the results holds a hash of each. A file is ours only while it still has
that hash: once someone has edited it, it is theirs.
"""

import errno
import hashlib
import json
import os
import signal
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from noughts.game.files import write_atomically
from noughts.rules import InvalidOptionError
from noughts.text import printable

_NOT_OURS = (
    "Noughts has no record of writing that file, or it has been changed since. "
    "Move it away, or choose another {flag}"
)


class OutputFolder:
    """The files that one command keeps in a folder, by names such as `games/0001.json`.

    Each command has its own `label`, so two can share a folder and leave each other's files alone.
    """

    def __init__(self, folder: Path, label: str, *, flag: str = "--out") -> None:
        self.folder = folder
        self._flag = flag  # the one that named the place, for advice
        self._manifest = folder / f".{label}.noughts"

    def check_writable(self, *names: str) -> None:
        """Refuse now, and not after the long work, if these files cannot be written."""
        with _explaining_errors(self._manifest):
            ours = self._our_files()
        for name in names:
            path = self.folder / name
            with _explaining_errors(path):
                if path.is_dir():
                    raise OSError(errno.EISDIR, "it is a folder")
                if os.path.lexists(path) and name not in ours:
                    raise OSError(errno.EEXIST, _NOT_OURS.format(flag=self._flag))
                if path.exists() and not os.access(path, os.W_OK):
                    raise OSError(errno.EACCES, "it is read-only")
            parent = next(each for each in path.absolute().parents if os.path.lexists(each))
            with _explaining_errors(parent):
                if not parent.is_dir():
                    raise OSError(errno.ENOTDIR, "it is not a folder")
                if not os.access(parent, os.W_OK):
                    raise OSError(errno.EACCES, "it is read-only")

    def replace(self, files: Mapping[str, bytes]) -> dict[str, Path]:
        """Put these files in place of all our earlier ones, and return where each has gone.

        Ctrl-C leaves the earlier ones or the new ones, never a mixture. If someone else's file has
        one of the names, ours gets a number, as in `standings (2).csv`.
        """
        with _explaining_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".noughts-", dir=self.folder) as staging:
                drafts = {name: Path(staging, str(number)) for number, name in enumerate(files)}
                for name, draft in drafts.items():
                    draft.write_bytes(files[name])
                old = self._our_files()
                final_names = {name: self._free_name(name, old) for name in files}
                new = {final_names[name]: _hash(data) for name, data in files.items()}
                with _ctrl_c_deferred():
                    # If we are killed halfway, both sets of files are known to be ours.
                    self._write_manifest([*old.items(), *new.items()])
                    for name, draft in drafts.items():
                        path = self.folder / final_names[name]
                        path.parent.mkdir(parents=True, exist_ok=True)
                        draft.replace(path)
                    for name in old.keys() - new.keys():
                        (self.folder / name).unlink()
                    self._write_manifest([*new.items()])
        return {name: self.folder / final_name for name, final_name in final_names.items()}

    def _our_files(self) -> dict[str, str]:
        """The hash of each listed file that is still as we wrote it."""
        return {name: digest for name, digest in self._listed() if self._hash_of(name) == digest}

    def _listed(self) -> list[tuple[str, str]]:
        """Each name in the manifest, with its hash. After a crash a name may have two."""
        try:
            pairs = json.loads(self._manifest.read_bytes())
            return [(str(name), str(digest)) for name, digest in pairs]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (ValueError, TypeError, RecursionError):
            raise OSError(errno.EINVAL, "it is not a list of files that Noughts wrote") from None

    def _hash_of(self, name: str) -> str | None:
        """The hash of a file, or None for anything but a plain file within the folder."""
        path = self.folder / name
        with suppress(OSError, ValueError):
            is_plain = path.is_file() and not path.is_symlink()
            if is_plain and path.resolve().is_relative_to(self.folder.resolve()):
                return _hash(path.read_bytes())
        return None

    def _free_name(self, name: str, ours: Mapping[str, str]) -> str:
        """The name itself, or with a number added if someone else's file has it."""
        wanted, numbers = PurePosixPath(name), count(2)
        while name not in ours and os.path.lexists(self.folder / name):
            name = str(wanted.with_stem(f"{wanted.stem} ({next(numbers)})"))
        return name

    def _write_manifest(self, pairs: list[tuple[str, str]]) -> None:
        write_atomically(self._manifest, json.dumps(pairs).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Put Ctrl-C off until the block has ended. This is for the main thread only."""
    presses: list[int] = []
    usual_handler = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    if presses:
        raise KeyboardInterrupt


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a message that says which path cannot be written."""
    try:
        yield
    except OSError as error:
        raise InvalidOptionError(f"Cannot write {printable(path)}: {error.strerror}.") from None
