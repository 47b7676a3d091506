"""Grading a bot: each kind of fault fails the right check."""

from contextlib import closing

import pytest

from noughts.grading.bots import BotExaminer
from support import FIRST_FREE, PERFECT, write

HEAD = "def choose_move(board):\n    "
GRADED = {
    "perfect": (PERFECT.read_text(), [True, True, True, True], ""),
    "weak": (FIRST_FREE, [True, True, False, False], "Wins now"),
    "illegal": (HEAD + "return 3, 3", [True, False, None, None], "off the board"),
    "broken": (HEAD + "return 1 / 0", [False, None, None, None], "      return 1 / 0"),
    "fragile": (HEAD + "assert not board[0, 0]; return 2, 2", [True, False, None, None], "X . ."),
    "needs a package": ("import gone", [None, None, None, None], "install it"),
}


@pytest.mark.parametrize("kind", GRADED)
def test_a_bot_is_graded(tmp_path, kind):
    source, results, words = GRADED[kind]
    with closing(BotExaminer(write(tmp_path / "bot.py", source), timeout=30)) as examiner:
        checks = examiner.run().checks
    assert list(checks) == ["runs", "legal", "never-loses", "takes-wins"]
    assert [each.passed for each in checks.values()] == results
    assert words in "".join(each.evidence for each in checks.values())
