"""Writing a file so that a crash never leaves half of it."""

import contextlib
import errno
import os
import stat


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the file, then rename over it: a reader sees all the old or all the new."""
    target = os.path.realpath(path)  # keep a link, and replace what it points to
    mode = None
    if os.path.exists(target):
        if not os.path.isfile(target):
            kind = "a folder" if os.path.isdir(target) else "not an ordinary file"
            raise OSError(errno.EINVAL, f"It is {kind}")
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "It is read-only")
        mode = stat.S_IMODE(os.stat(target).st_mode)
    temporary = os.path.join(os.path.dirname(target), f".noughts-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(temporary, mode)
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise
