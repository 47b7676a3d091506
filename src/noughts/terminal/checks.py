"""The report of a bot check, for one bot or a class."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from noughts.arena.check import BotCheck
from noughts.game import replayed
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
    positions = counted(check.positions, "position")
    if check.moves:
        loss = f"The shortest game that it loses, as {check.side}"
        story = wrap(f"{'The game so far' if check.fault else loss}: {check.story}.")
        parts.append(f"{story}\n{draw_grid(replayed(check.moves).board, last=check.moves[-1])}")
    notes = [wrap(check.note)] if check.note else []
    if check.fault:
        if check.fault.cause.startswith("called input()"):
            notes.append(f"If this is a game for people, try {command_name()} grade instead.")
        calls = textwrap.indent(check.fault.traceback, "  ")
        return "\n\n".join(filter(None, [*parts, fault_text(check.fault), calls, *notes]))
    if check.mistake:
        parts.append(mistake_text(check.mistake))
    elif check.verdict == "unbeaten":
        parts.append(
            wrap(
                "No line of play beats it, as X or as O. It gave the same answer each time it "
                f"was asked again, in all {positions}."
            )
        )
    else:
        parts.append(
            wrap(
                "It answers differently from time to time. No loss was found among the answers "
                f"seen in {positions}, but an unseen one could lose."
            )
        )
    slips = f"a forced win slip in {check.slips:,} of {positions}" if check.slips else "no win slip"
    parts.append(f"It let {slips}.")
    if check.slip and check.slip != check.mistake:
        parts[-1] += " For example:"
        parts.append(mistake_text(check.slip))
    return "\n\n".join([*parts, *notes])


def class_text(checks: Sequence[BotCheck]) -> str:
    """A row for each bot."""
    table = new_table("Bot", "Verdict", ">Wins let slip", "Why")
    for check in checks:
        verdict = Text(check.verdict, _COLOURS[check.verdict])
        table.add_row(check.name, verdict, "" if check.fault else str(check.slips), check.evidence)
    tally = Counter(check.verdict for check in checks)
    summary = ", ".join(f"{tally[verdict]} {verdict}" for verdict in sorted(tally))
    closing = f"{counted(len(checks), 'bot')}: {summary}. Check one file alone to see its game."
    notes = [wrap(f"{check.name}: {check.note}") for check in checks if check.note]
    return "\n\n".join([render(table), *notes, wrap(closing)])
