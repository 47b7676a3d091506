"""Python imports this before a student's program. It needs no login, and has no pause or window.

A program that is played by hand keeps its pauses and its windows.
"""

import os
import sys
import time


class _TkinterWatcher:
    """Stops tkinter's windows when it is imported. On macOS and Windows they need no DISPLAY."""

    def find_spec(self, name: str, *where: object) -> None:
        if name == "tkinter":
            import _tkinter

            def refuse(*arguments: object) -> None:
                raise _tkinter.TclError("no display while the program is graded")

            _tkinter.create = refuse  # type: ignore[assignment]


if __name__ == "sitecustomize":  # and not when a tool merely reads our package
    os.getlogin = lambda: "player"
    if not os.environ.get("NOUGHTS_BY_HAND"):
        time.sleep = lambda seconds: None
        sys.meta_path.insert(0, _TkinterWatcher())
