"""What Windows needs of the console, against a stand-in for its API."""

import ctypes
import errno
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from noughts.terminal import console


@pytest.mark.parametrize(
    ("platform", "error", "is_closed"),
    [
        ("linux", OSError(errno.EPIPE, "Broken pipe"), True),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), False),
        ("win32", OSError(errno.EINVAL, "Invalid argument"), True),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "a?.csv"), False),
        ("win32", OSError(errno.ENOSPC, "No space left"), False),
    ],
)
def test_a_closed_pipe_is_told_from_other_trouble(monkeypatch, platform, error, is_closed):
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform=platform))
    assert console.is_closed_pipe(error) is is_closed


@pytest.mark.parametrize("agrees", [True, False])
def test_colour_is_used_if_the_console_agrees_to_it(monkeypatch, agrees):
    def get_mode(handle, mode):
        mode.contents.value = 0b011
        return 1

    kernel = Mock(GetConsoleMode=get_mode)
    kernel.GetStdHandle.return_value, kernel.SetConsoleMode.return_value = 7, int(agrees)
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: kernel, raising=False)
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(console, "can_draw", lambda: True)
    monkeypatch.setattr(console, "_turn_on_escape_codes", console._turn_on_escape_codes.__wrapped__)
    assert ("\x1b[" in console.paint("X", "red")) is agrees
    handle, mode = kernel.SetConsoleMode.call_args.args
    assert (handle.value, mode) == (7, 0b111)
