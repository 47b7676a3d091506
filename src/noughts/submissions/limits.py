"""How many files and bytes may be read, so that no submission can fill the teacher's disk."""

from dataclasses import dataclass

MB = 1_000_000  # bytes
MAX_CLASS_FILES = 50_000
MAX_CLASS_BYTES = 1000 * MB
MAX_STUDENT_FILES = 2000
MAX_STUDENT_BYTES = 100 * MB
MAX_PICTURE_BYTES = 5 * MB
MAX_CLASS_PICTURE_BYTES = 300 * MB


class RefusedError(Exception):
    """Why something is not read, as the rest of a sentence that starts with its name."""


@dataclass
class Quota:
    """How many files and bytes may be used, and how many have been. By default, one student's."""

    max_files: int = MAX_STUDENT_FILES
    max_bytes: int = MAX_STUDENT_BYTES
    used_files: int = 0
    used_bytes: int = 0

    def use(self, files: int, size: int) -> None:
        """Count more files, of `size` bytes in all, and refuse if that is over the quota."""
        self.used_files += files
        self.used_bytes += size
        self.check()

    def check(self) -> None:
        """Raise `RefusedError` if more has been used than is allowed."""
        if self.used_files > self.max_files:
            raise RefusedError(f"is over the limit of {self.max_files:,} files")
        if self.used_bytes > self.max_bytes:
            raise RefusedError(f"is over the limit of {self.max_bytes // MB:,} MB")
