"""The files that a program opens by name, such as a table of scores."""

import re

from noughts.submissions.languages import CODE_SUFFIXES
from noughts.submissions.limits import MB
from noughts.submissions.trees import Entry, File

_QUOTED_NAME = re.compile(r"""["'](?:\./)?([\w -]{1,80}\.\w{1,8})["']""")


def data_names(entry: Entry) -> set[str]:
    """The names of files, other than source code, that a source file has in quotation marks."""
    if not isinstance(entry, File) or entry.suffix not in CODE_SUFFIXES or entry.size > MB:
        return set()
    try:
        names = _QUOTED_NAME.findall(entry.path.read_text("utf-8", "replace"))
    except OSError:  # which is reported when the file is copied
        return set()
    return {name for name in names if not name.lower().endswith(tuple(CODE_SUFFIXES))}
