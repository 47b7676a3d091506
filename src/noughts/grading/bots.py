"""Grading a bot: the arena's check, told as four checks for a student."""

from pathlib import Path

from noughts.arena.check import BotCheck, check_bot
from noughts.coach import Mistake
from noughts.game import replayed
from noughts.grading.checks import Check, Findings, block
from noughts.grading.crashes import NOT_RUN, fault_check, findings
from noughts.players.bot import BotPlayer
from noughts.players.forfeit import Fault
from noughts.rules import Board
from noughts.text import counted

IDS = "runs", "legal", "never-loses", "takes-wins"
CUT_SHORT = Check(None, "The bot failed to move, so not every line of play could be tried.")


class BotExaminer:
    """Tries every line of play against one bot, as X and as O."""

    def __init__(self, path: Path, *, timeout: float) -> None:
        self._path = path
        self._player = BotPlayer(str(path), path.name, timeout, 0, None)

    def run(self) -> Findings:
        """Do all the checks."""
        check = check_bot(self._player)
        fault = check.fault
        if fault and check.positions == 1 and not fault.is_bad_move:
            runs = fault_check("The bot does not run.", f"It {fault.summary}.", fault)
            return findings(dict.fromkeys(IDS, NOT_RUN) | {"runs": runs}, self._path)
        checks = Check(True, check.note), _legal(fault), _never_loses(check), _takes_wins(check)
        return findings(dict(zip(IDS, checks, strict=True)), self._path)

    def close(self) -> None:
        """End the bot's process."""
        self._player.close()


def _legal(fault: Fault | None) -> Check:
    if not fault or not fault.board:
        return Check(True)
    if fault.is_bad_move:
        headline = "The bot gives an answer that is not a legal move."
    else:
        headline = "The bot runs out of time." if fault.is_timeout else "The bot crashes."
    story = f"As {fault.board.turn} on this board, it {fault.summary}.\n{_drawn(fault.board)}"
    return fault_check(headline, story, fault)


def _never_loses(check: BotCheck) -> Check:
    if check.mistake:
        lines = [
            "The bot can be beaten.",
            f"The shortest game that it loses, as {check.side}: {check.story}.",
            _drawn(replayed(check.moves).board),
            _told(check.mistake),
        ]
        return Check(False, "\n".join(lines))
    if check.verdict == "unproven":
        return Check(True, "No loss was found. Its answers vary, so an unseen one could lose.")
    return CUT_SHORT if check.fault else Check(True)


def _takes_wins(check: BotCheck) -> Check:
    if not check.slip:
        return CUT_SHORT if check.fault else Check(True)
    count = f"It does so in {check.slips:,} of {counted(check.positions, 'position')}."
    return Check(False, f"The bot lets a forced win slip.\n{count}\n{_told(check.slip)}")


def _told(mistake: Mistake) -> str:
    return (
        f"{mistake.headline} The board before that move:\n{_drawn(mistake.board)}\n"
        f"Why: {mistake.reason}\n{mistake.advice}: {mistake.better}. {mistake.better_reason}"
    )


def _drawn(board: Board) -> str:
    return block("\n".join(" ".join(row) for row in str(board).split("/")))
