import pytest

from noughts.players.commands import split_command


@pytest.mark.parametrize(
    ("text", "windows", "words"),
    [
        (r"C:\Users\O'Brien\e.exe", True, [r"C:\Users\O'Brien\e.exe"]),
        (r'"C:\My Bots\e.exe" \\host\c#', True, [r"C:\My Bots\e.exe", r"\\host\c#"]),
        (r"'my bots/e' O\'Brien #1", False, ["my bots/e", "O'Brien", "#1"]),
    ],
)
def test_a_command_is_split_as_its_system_would(text, windows, words):
    assert split_command(text, windows=windows) == words
