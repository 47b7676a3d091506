"""The code of a Jupyter notebook, as a Python file."""

import json
import re

_MAGIC = re.compile(r"^([ \t]*)(?:%%?[a-z]{2}|![^=]).*", re.MULTILINE)
_NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|writefile|file)")


def code_of(notebook: bytes) -> bytes:
    """The code cells in order, less magics and shell commands. Raises `ValueError` if damaged."""
    try:
        cells = json.loads(notebook)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError("not a notebook") from error
    python = [_MAGIC.sub(r"\1pass", each) for each in sources if not _NOT_PYTHON.match(each)]
    return ("\n\n".join(python) + "\n").encode()
