"""The report of a bot check, for one bot or a class."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from noughts.arena.check import BotCheck
from noughts.game import replayed
from noughts.players.failures import FailureKind
from noughts.players.forfeit import Fault
from noughts.terminal.boards import draw_grid
from noughts.terminal.coaching import mistake_text
from noughts.terminal.console import command_name, paint, wrap
from noughts.terminal.matches import fault_text
from noughts.terminal.tables import new_table, render
from noughts.text import counted

_COLOURS = {"beaten": "red", "faulty": "magenta", "unbeaten": "green", "unproven": "yellow"}


def check_text(check: BotCheck) -> str:
    """One bot's verdict, with the evidence."""
    parts = [f"{check.name}: {paint(check.verdict, _COLOURS[check.verdict])}"]
    if check.moves:
        parts.append(_game_text(check))
    if check.fault:
        parts += _fault_paragraphs(check.fault)
    else:
        parts += [_verdict_text(check), *_slip_paragraphs(check)]
    if check.note:
        parts.append(wrap(check.note))
    if check.fault and check.fault.failure.kind is FailureKind.CALLED_INPUT:
        parts.append(f"If this is a game for people, try {command_name()} grade instead.")
    return "\n\n".join(parts)


def class_text(checks: Sequence[BotCheck]) -> str:
    """A class's verdicts: a row for each bot, any notes, and the totals."""
    table = new_table("Bot", "Verdict", ">Wins let slip", "Why")
    for check in checks:
        verdict = Text(check.verdict, _COLOURS[check.verdict])
        table.add_row(check.name, verdict, "" if check.fault else str(check.slips), check.evidence)
    tally = Counter(check.verdict for check in checks)
    summary = ", ".join(f"{tally[verdict]} {verdict}" for verdict in sorted(tally))
    closing = f"{counted(len(checks), 'bot')}: {summary}. Check one file alone to see its game."
    notes = [wrap(f"{check.name}: {check.note}") for check in checks if check.note]
    return "\n\n".join([render(table), *notes, wrap(closing)])


def _game_text(check: BotCheck) -> str:
    """The game that the bot lost or failed in: its moves, and its last board."""
    title = (
        "The game so far" if check.fault else f"The shortest game that it loses, as {check.side}"
    )
    board = draw_grid(replayed(check.moves).board, last=check.moves[-1])
    return wrap(f"{title}: {check.moves_text}.") + f"\n{board}"


def _fault_paragraphs(fault: Fault) -> list[str]:
    if fault.traceback:
        return [fault_text(fault), textwrap.indent(fault.traceback, "  ")]
    return [fault_text(fault)]


def _verdict_text(check: BotCheck) -> str:
    """Why a bot that has no fault is beaten, unbeaten or unproven."""
    if check.mistake:
        return mistake_text(check.mistake)
    positions = counted(check.positions, "position")
    if check.verdict == "unbeaten":
        return wrap(
            "No line of play beats it, as X or as O. It gave the same answer each time it "
            f"was asked again, in all {positions}."
        )
    return wrap(
        "It answers differently from time to time. No loss was found among the answers "
        f"seen in {positions}, but an unseen one could lose."
    )


def _slip_paragraphs(check: BotCheck) -> list[str]:
    """How often the bot let a win slip, with an example unless that has just been shown."""
    if not check.slips:
        return ["It let no win slip."]
    positions = counted(check.positions, "position")
    count = f"It let a forced win slip in {check.slips:,} of {positions}."
    if check.slip and check.slip != check.mistake:
        return [f"{count} For example:", mistake_text(check.slip)]
    return [count]
