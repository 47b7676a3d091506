"""Grading a bot: the arena's check, told as four checks for a student."""

from pathlib import Path

from noughts.arena.check import BotCheck, check_bot
from noughts.game import replayed
from noughts.grading.checks import Check, CheckTable, Findings
from noughts.grading.lost_games import board_text, cells_of, lost_game_text, mistake_text
from noughts.grading.python_faults import NOT_RUN, fault_check, findings_of
from noughts.players.bot import BotPlayer
from noughts.text import counted

CHECKS = CheckTable[BotCheck]()
CUT_SHORT = Check(None, "The bot failed to move, so not every line of play could be tried.")


class BotExaminer:
    """Tries every line of play against one bot, as X and as O."""

    def __init__(self, path: Path, *, timeout: float) -> None:
        self._path = path
        self._player = BotPlayer(str(path), path.name, timeout)

    def run(self) -> Findings:
        """Do all the checks."""
        tried = CHECKS.run(check_bot(self._player))
        return findings_of(dict.fromkeys(CHECKS.ids, NOT_RUN) | tried, self._path)

    def close(self) -> None:
        """End the bot's process."""
        self._player.close()


@CHECKS.check("runs")
def runs(check: BotCheck) -> Check:
    """The bot gives some answer in the first position that it is shown."""
    fault = check.fault
    if fault and check.positions == 1 and not fault.is_bad_move:
        return fault_check("The bot does not run.", f"It {fault.summary}.", fault)
    return Check(True, check.note)


@CHECKS.check("legal", needs=runs)
def legal(check: BotCheck) -> Check:
    """Every answer is a legal move, and comes in time."""
    fault = check.fault
    if not fault or not fault.board:
        return Check(True)
    if fault.is_bad_move:
        headline = "The bot gives an answer that is not a legal move."
    elif fault.is_timeout:
        headline = "The bot runs out of time."
    else:
        headline = "The bot crashes."
    details = f"As {fault.board.turn} on this board, it {fault.summary}.\n{board_text(fault.board)}"
    return fault_check(headline, details, fault)


@CHECKS.check("never-loses", needs=runs)
def never_loses(check: BotCheck) -> Check:
    """No line of play beats the bot."""
    if check.mistake:
        game = lost_game_text("The shortest game that it loses", check.moves, check.mistake)
        return Check(
            False, f"The bot can be beaten.\n{game}", cells_of(replayed(check.moves).board)
        )
    if check.verdict == "unproven":
        return Check(True, "No loss was found. Its answers vary, so an unseen one could lose.")
    return CUT_SHORT if check.fault else Check(True)


@CHECKS.check("takes-wins", needs=runs)
def takes_wins(check: BotCheck) -> Check:
    """The bot never lets a forced win slip."""
    if not check.slip:
        return CUT_SHORT if check.fault else Check(True)
    count = f"It does so in {check.slips:,} of {counted(check.positions, 'position')}."
    return Check(False, f"The bot lets a forced win slip.\n{count}\n{mistake_text(check.slip)}")
