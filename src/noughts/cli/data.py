"""What --json prints. These field names are a promise to the programs that read them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from noughts.coach import Mistake, MoveReport, Puzzle, Review, estimate_of, result_of
from noughts.engine import Solution
from noughts.players.forfeit import Fault
from noughts.rules import Board

if TYPE_CHECKING:
    from noughts.arena.check import BotCheck
    from noughts.arena.match import Match
    from noughts.arena.tournament import Tournament

Data = dict[str, object]


def show(as_json: bool, data: Data, text: Callable[[], str]) -> None:
    """Print a result in the form that was asked for. Tables are slow, so `text` may go uncalled."""
    if as_json:
        show_json(data)
    else:
        click.echo(text())


def show_json(data: Data) -> None:
    """Print a result on one line."""
    click.echo(json.dumps(data))


def solution_data(board: Board, solution: Solution) -> Data:
    """A solution as JSON."""
    return _fields(solution, "result move line") | {"position": str(board)}


def analysis_data(board: Board, reports: list[MoveReport]) -> Data:
    """An analysis as JSON, with the result of the position itself."""
    return {
        "result": result_of(board, reports),
        "estimate": estimate_of(board, reports),
        "moves": [_fields(report, "move result plies reason line estimate") for report in reports],
        "line": reports[0].line if reports else (),
        "position": str(board),
    }


def review_data(review: Review) -> Data:
    """A review as JSON."""
    return {
        "mistakes": [_mistake_data(each) for each in review.mistakes],
        "oversights": [
            _fields(each, "number move better reason line") for each in review.oversights
        ],
        "unproven": review.unproven,
        "estimates": review.estimates,
        "swings": [each._asdict() for each in review.swings],
    }


def puzzles_data(puzzles: Iterable[Puzzle]) -> Data:
    """Puzzles as JSON."""
    return {
        "puzzles": [
            {"position": str(each.board), "k": each.board.k} | _fields(each, "theme answers")
            for each in puzzles
        ]
    }


def match_data(match: Match) -> Data:
    """A match as JSON."""
    exact = None
    if odds := match.odds:
        openings = [{"move": move, "x_wins": str(p)} for move, p in odds.x_by_opening.items()]
        exact = {
            "x_wins": str(odds.x),
            "o_wins": str(odds.o),
            "draws": str(odds.draw),
            "openings": openings,
        }
    faults = [_fault_data(fault) | {"count": count} for fault, count in match.faults]
    counts = _fields(match, "x o games x_wins o_wins draws forfeits intervals")
    return counts | {"exact": exact, "faults": faults}


def check_data(check: BotCheck) -> Data:
    """A bot check as JSON."""
    slip, fault = check.slip, check.fault
    return _fields(check, "name verdict side moves positions slips note") | {
        "mistake": check.mistake and _mistake_data(check.mistake),
        "slip": slip and _mistake_data(slip) | {"position": str(slip.board)},
        "fault": fault and _fault_data(fault) | {"traceback": fault.traceback},
    }


def tournament_data(tournament: Tournament) -> Data:
    """A tournament as JSON."""
    return {
        "games": len(tournament.games),
        "standings": [vars(each) | {"points": each.points} for each in tournament.standings],
        "faults": [_fault_data(fault) | {"count": count} for fault, count in tournament.faults],
    }


def _fault_data(fault: Fault) -> Data:
    position = fault.board and str(fault.board)
    return {"name": fault.name, "position": position, "cause": fault.cause, "where": fault.where}


def _mistake_data(mistake: Mistake) -> Data:
    return _fields(mistake, "number move before after proven reason better better_reason line")


def _fields(source: object, names: str) -> Data:
    """Some attributes of an object, whose `names` are separated by spaces, as a dictionary."""
    return {name: getattr(source, name) for name in names.split()}
