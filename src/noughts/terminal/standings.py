"""The report of a tournament."""

import shutil
from collections import Counter
from collections.abc import Sequence

from noughts.arena.tournament import Standing, Tournament
from noughts.players.forfeit import Fault
from noughts.rules import Board
from noughts.terminal.console import wrap
from noughts.terminal.matches import faults_text, games_text
from noughts.terminal.tables import new_table, render

MAX_CROSS_TABLE_ENTRANTS = 12
MAX_FAULTS_IN_FULL = 6


def tournament_text(tournament: Tournament, board: Board) -> str:
    """The standings, the cross table if the entrants are few, and any forfeits."""
    standings = tournament.standings
    table = new_table(">#", "Entrant", ">Points", ">Won", ">Drawn", ">Lost", ">Forfeited")
    for place, each in zip(tournament.places, standings, strict=True):
        counts = each.wins, each.draws, each.losses, each.forfeits
        table.add_row(str(place), each.name, f"{each.points:.1f}", *map(str, counts))
    games = games_text(len(tournament.games), board, tournament.openings)
    parts = [wrap(f"{len(standings)} entrants, {games}."), render(table)]
    if len(standings) <= MAX_CROSS_TABLE_ENTRANTS:
        parts.append("Points that each row took from each column (win 1, draw 0.5):")
        parts += _cross_tables(standings)
    else:
        parts.append("For the points that each took from each other, add --json.")
    tied = max(Counter(tournament.places).values())
    if tied > max(2, len(standings) // 3) and not tournament.openings:
        parts.append(f"{tied} entrants share a place. --openings 10 may tell them apart.")
    return "\n\n".join([*parts, *_forfeits(tournament)])


def _forfeits(tournament: Tournament) -> list[str]:
    """A few faults in full, or else a line for each entrant that had any."""
    if len(tournament.faults) <= MAX_FAULTS_IN_FULL:
        return faults_text(tournament.faults)
    first: dict[str, Fault] = {}
    for fault, _ in tournament.faults:
        first.setdefault(fault.name, fault)
    return ["\n".join(["Each entrant's first forfeit:", *(f"  {each}" for each in first.values())])]


def _cross_tables(standings: Sequence[Standing]) -> list[str]:
    """The points that each took from each other, in as many tables as fit the terminal."""
    numbered = list(enumerate(standings, 1))
    name_width = max(len(each.name) for each in standings) + 6
    points = [f"{value:g}" for each in standings for value in each.points_against.values()]
    column_width = max(map(len, [*points, "123"])) + 1
    columns_per_table = max(5, (shutil.get_terminal_size().columns - name_width) // column_width)
    tables = []
    for first in range(0, len(standings), columns_per_table):
        rivals = numbered[first : first + columns_per_table]
        table = new_table(">", "", *(f">{number}" for number, _ in rivals))
        table.padding = (0, 0 if table.box else 1, 0, 0)
        for number, each in numbered:
            taken = [each.points_against.get(rival.name) for _, rival in rivals]
            cells = ["-" if value is None else f"{value:g}" for value in taken]
            table.add_row(str(number), each.name, *(cell.rjust(column_width - 1) for cell in cells))
        tables.append(render(table))
    return tables
