"""The reports of a bot check and of a tournament."""

import shutil
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from noughts.arena.check import BotCheck
from noughts.arena.tournament import Standing, Tournament
from noughts.game import TicTacToe
from noughts.rules import Board
from noughts.rules.wording import counted
from noughts.terminal.boards import draw_grid, paint
from noughts.terminal.coaching import mistake_text, wrap
from noughts.terminal.matches import fault_text, faults_text, size_of
from noughts.terminal.tables import new_table, render

_COLOURS = {"beaten": "red", "faulty": "magenta", "unbeaten": "green", "unproven": "yellow"}


def check_text(check: BotCheck) -> str:
    """One bot's verdict, with the evidence."""
    parts = [f"{check.name}: {paint(check.verdict, _COLOURS[check.verdict])}"]
    positions = counted(check.positions, "position")
    if check.moves:
        game = TicTacToe()
        for move in check.moves:
            game.put_mark(*move)
        story = ", ".join(f"{'XO'[n % 2]} {move}" for n, move in enumerate(check.moves))
        title = (
            "The game so far"
            if check.fault
            else f"The shortest game that it loses, as {check.side}"
        )
        parts.append(f"{wrap(f'{title}: {story}.')}\n{draw_grid(game.board, last=check.moves[-1])}")
    if check.fault:
        return "\n\n".join([*parts, fault_text(check.fault)])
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
    return "\n\n".join([*parts, f"It let {slips}."])


def class_text(checks: Sequence[BotCheck]) -> str:
    """A row for each bot."""
    table = new_table("Bot", "Verdict", ">Wins let slip", "Why")
    for check in checks:
        verdict = Text(check.verdict, _COLOURS[check.verdict])
        table.add_row(check.name, verdict, "" if check.fault else str(check.slips), evidence(check))
    tally = Counter(check.verdict for check in checks)
    summary = ", ".join(f"{tally[verdict]} {verdict}" for verdict in sorted(tally))
    closing = f"{counted(len(checks), 'bot')}: {summary}. Check one file alone to see its game."
    return f"{render(table)}\n\n{wrap(closing)}"


def evidence(check: BotCheck) -> str:
    """Why a bot has its verdict, in a line."""
    if check.fault:
        return f"in {check.fault.board}, {check.fault.summary}"
    if mistake := check.mistake:
        return f"in {mistake.board}, plays {mistake.move}; {mistake.better} is better"
    return "its answers vary" if check.verdict == "unproven" else ""


def tournament_text(tournament: Tournament, board: Board) -> str:
    """The standings, the cross table and any forfeits."""
    standings = tournament.standings
    table = new_table(">#", "Entrant", ">Points", ">Won", ">Drawn", ">Lost", ">Forfeited")
    for place, each in zip(tournament.places, standings, strict=True):
        counts = each.wins, each.draws, each.losses, each.forfeits
        table.add_row(str(place), each.name, f"{each.points:.1f}", *map(str, counts))
    title = (
        f"{len(standings)} entrants, {counted(len(tournament.games), 'game')} on {size_of(board)}."
    )
    legend = "Points that each row took from each column (win 1, draw 0.5):"
    parts = [title, render(table), legend, *_cross_tables(standings)]
    return "\n\n".join([*parts, *faults_text(tournament.faults)])


def _cross_tables(standings: Sequence[Standing]) -> list[str]:
    """As many tables as it takes for the columns to fit the terminal."""
    numbered = list(enumerate(standings, 1))
    names = max(len(each.name) for each in standings) + 6
    points = [f"{value:g}" for each in standings for value in each.points_against.values()]
    column = max(map(len, [*points, "123"])) + 1
    fit = max(5, (shutil.get_terminal_size().columns - names) // column)
    tables = []
    for first in range(0, len(standings), fit):
        rivals = numbered[first : first + fit]
        table = new_table(">", "", *(f">{number}" for number, _ in rivals))
        table.padding = (0, 0 if table.box else 1, 0, 0)
        for number, each in numbered:
            taken = [each.points_against.get(rival.name) for _, rival in rivals]
            cells = ["-" if value is None else f"{value:g}" for value in taken]
            table.add_row(str(number), each.name, *(cell.rjust(column - 1) for cell in cells))
        tables.append(render(table))
    return tables
