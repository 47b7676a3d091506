"""The report of a match."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rich.text import Text

from noughts.arena.match import Match
from noughts.arena.odds import Odds, interval
from noughts.players.forfeit import Fault
from noughts.players.specs import RANDOM
from noughts.rules import Board, Mark, Move
from noughts.terminal.boards import COLOURS
from noughts.terminal.console import can_draw, paint, wrap
from noughts.terminal.tables import new_table, render
from noughts.text import counted, printable

BAR_CHARACTERS = 20  # for 100%


class _Result(NamedTuple):
    """A row of a match's table: the wins of one side, or the draws."""

    title: str
    games: int
    colour: str
    exact_chance: Fraction | None


def match_text(match: Match, board: Board) -> str:
    """A match's report: the results; for random play, the odds; and then any forfeits."""
    x, o = (match.x, match.o) if match.openings else (f"{match.x} (X)", f"{match.o} (O)")
    title = f"{x} against {o}: {games_text(match.games, board, match.openings)}."
    parts = [wrap(title), _results_table(match)]
    if match.x == match.o == RANDOM and board == board.emptied() and not match.openings:
        parts.append(wrap(_first_move_advantage_text(match)))
    if match.odds:
        parts.append(_heat_map(match.odds, board))
    return "\n\n".join([*parts, *faults_text(match.faults)])


def games_text(games: int, board: Board, openings: Sequence[Board]) -> str:
    """How many games were played, on what board, and from how many openings."""
    size = f"on {board.width}x{board.height}, {board.k} in a row"
    rules = size if board.is_plain_grid else f"of {board.variant}"
    text = f"{counted(games, 'game')} {rules}"
    return f"{text}, from both sides of {counted(len(openings), 'opening')}" if openings else text


def faults_text(faults: Iterable[tuple[Fault, int]]) -> list[str]:
    """A paragraph for each kind of forfeit."""
    return [f"{counted(count, 'forfeit')}: {fault_text(fault)}" for fault, count in faults]


def fault_text(fault: Fault) -> str:
    """A fault, and the last lines that the bot printed before it."""
    printed = [printable(line, 76) for line in fault.output.splitlines() if line.strip()][-3:]
    if not printed:
        return str(fault)
    return "\n  | ".join([f"{fault} It had printed:", *printed])


def _results_table(match: Match) -> str:
    """Each result's count and share, with a bar, an interval and any exact chance."""
    table = new_table("", ">Games", ">Share", "", ">95% interval")
    if match.odds:
        table.add_column("Exact", overflow="fold")
    x, o = (match.x, match.o) if match.openings else ("X", "O")
    odds = match.odds
    rows = [
        _Result(f"{x} wins", match.x_wins, COLOURS[Mark.X], odds.x if odds else None),
        _Result("Draws", match.draws, "yellow", odds.draw if odds else None),
        _Result(f"{o} wins", match.o_wins, COLOURS[Mark.O], odds.o if odds else None),
    ]
    digits = 2 if match.games >= 1_000_000 else 1
    for row in rows:
        share = row.games / max(match.games, 1)
        low, high = interval(row.games, match.games)
        cells: list[str | Text] = [
            row.title,
            f"{row.games:,}",
            f"{share:.{digits}%}",
            _bar(share, row.colour),
            f"{100 * low:.{digits}f}-{high:.{digits}%}",
        ]
        if odds:
            cells.append(str(row.exact_chance))
        table.add_row(*cells)
    return render(table)


def _bar(share: float, colour: str) -> Text:
    full, blank = "█░" if can_draw() else "#."
    length = round(BAR_CHARACTERS * share)
    return Text.assemble((full * length, colour), (blank * (BAR_CHARACTERS - length), "dim"))


def _first_move_advantage_text(match: Match) -> str:
    odds, games = match.odds, max(match.games, 1)
    x, o = (odds.x, odds.o) if odds else (match.x_wins / games, match.o_wins / games)
    basis = "By the exact odds" if odds else "In these games"
    figures = f"{basis}, X, who starts, wins {float(x):.1%} and O wins {float(o):.1%}."
    if match.stronger is None:
        advice = "" if odds else " That is within chance; more --games may tell."
        return f"No sign that going first helps. {figures}{advice}"
    return f"Going first {'helps' if match.stronger is Mark.X else 'hurts'}. {figures}"


def _heat_map(odds: Odds, board: Board) -> str:
    """X's chance after each first move, as a shaded grid and as exact fractions."""
    chances = odds.x_by_opening
    low, high = min(chances.values()), max(chances.values())
    shades = "░▒▓█" if can_draw() else ".:*#"

    def cell(move: Move) -> str:
        if move not in chances:
            return f"{board[move]!s:^8}"
        heat = round(3 * (chances[move] - low) / (high - low)) if high > low else 0
        colour = ("blue", "cyan", "yellow", "red")[heat]
        return f"{paint(shades[heat] * 2, colour)}{float(chances[move]):>6.1%}"

    lines = [f"X's chance of winning, by {board.turn}'s opening cell:"]
    lines.append("   " + "  ".join(f"{col:^8}" for col in range(board.width)).rstrip())
    for row in range(board.height):
        lines.append(f"{row:<3}" + "  ".join(cell(Move(row, col)) for col in range(board.width)))
    firsts: dict[Fraction, Move] = {}  # the first cell with each chance
    for move, chance in chances.items():
        firsts.setdefault(chance, move)
    exact = ", ".join(f"{chance} at {firsts[chance]}" for chance in sorted(firsts, reverse=True))
    return "\n".join([*lines, wrap(f"Exactly: {exact}.")])
