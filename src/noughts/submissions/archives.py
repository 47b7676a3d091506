"""The members of a zip or a tar file, in one form. What to unpack, and where, is for `reader`."""

import bz2
import gzip
import lzma
import re
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from noughts.submissions.limits import MB, Quota, RefusedError

# Canvas names a second work.tar.gz work.tar-1.gz, and a browser names it work.tar (1).gz.
_SUFFIX = re.compile(r"(?<=.)\.(?:zip|tar|t[gbx]z|tar[-\d ()]*\.(?:gz|bz2|xz))$", re.IGNORECASE)
_ENCRYPTED_FLAG = 1  # a bit of a member's flags
_SAFE_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others can outgrow their size
_DECOMPRESSORS: dict[bytes, Callable[[Path, str], Any]] = {  # by a file's first two bytes
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}
_DAMAGE = zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError


class Member(NamedTuple):
    """Something in an archive. `read` gives its bytes, or raises `RefusedError`."""

    path: str  # which ends with a slash if it is a folder
    size: int
    is_link: bool  # or is anything else but a file or a folder
    read: Callable[[], bytes]


def archive_stem(name: str) -> str:
    """An archive's name without its ending, or "" if the name is not that of a zip or a tar file.

    >>> [archive_stem(each) for each in ("ann.ZIP", "ann.tar.gz", "ann.py")]
    ['ann', 'ann', '']
    """
    found = _SUFFIX.search(name)
    return name[: found.start()] if found else ""


@contextmanager
def open_archive(name: str, path: Path, max_bytes: int) -> Iterator[list[Member]]:
    """The members of the archive at `path`, which can be read until the block ends.

    A tar file has no index to measure it by, so it is refused once it has grown to `max_bytes`.
    """
    if name.lower().endswith(".zip"):
        with _refusing_damage("is damaged, or is not a zip"):
            archive = zipfile.ZipFile(path)
        with archive:
            yield [_zip_member(archive, info) for info in archive.infolist()]
        return
    with tempfile.TemporaryFile() as plain:
        quota = Quota(max_bytes=max_bytes)
        for block in _decompressed(path):
            quota.use(0, len(block))
            plain.write(block)
        plain.seek(0)
        yield _tar_members(plain)


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    def read() -> bytes:
        if info.flag_bits & _ENCRYPTED_FLAG:
            raise RefusedError("needs a password")
        if info.compress_type not in _SAFE_COMPRESSION:
            raise RefusedError("is compressed in an unusual way; unpack it first")
        with _refusing_damage("is damaged"), archive.open(info) as stream:
            return stream.read(info.file_size + 1)

    return Member(info.filename, info.file_size, stat.S_ISLNK(info.external_attr >> 16), read)


def _decompressed(path: Path) -> Iterator[bytes]:
    """A file's contents, block by block. Its first bytes say how it is compressed, if it is."""
    with _refusing_damage("is damaged"):
        with path.open("rb") as file:
            opener = _DECOMPRESSORS.get(file.read(2), open)
        with opener(path, "rb") as stream:
            yield from iter(partial(stream.read, MB), b"")


def _tar_members(plain: IO[bytes]) -> list[Member]:
    def read(info: tarfile.TarInfo) -> bytes:
        with _refusing_damage("is damaged"):
            stream = archive.extractfile(info)
            return stream.read() if stream else b""

    with _refusing_damage("is damaged, or is not a tar file"):
        archive = tarfile.TarFile(fileobj=plain, errors="replace")
        return [
            Member(
                f"{info.name}/" if info.isdir() else info.name,
                info.size,
                not (info.isfile() or info.isdir()),
                partial(read, info),
            )
            for info in archive
        ]


@contextmanager
def _refusing_damage(why: str) -> Iterator[None]:
    """Turn any error from reading an archive into a `RefusedError`."""
    try:
        yield
    except PermissionError as error:
        raise RefusedError(f"cannot be read: {error.strerror}") from None
    except (*_DAMAGE, NotImplementedError, RecursionError, OSError):
        raise RefusedError(why) from None
