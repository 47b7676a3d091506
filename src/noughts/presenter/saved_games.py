"""An automatic save in words, for a list of recent games."""

from datetime import date, datetime
from typing import NamedTuple

from noughts.game.autosave import SavedGame
from noughts.players.specs import short_name
from noughts.presenter.choices import board_title
from noughts.rules import Mark
from noughts.text import counted


class Summary(NamedTuple):
    """One row of the list."""

    players: str
    board: str
    result: str
    played: str


def summary(saved: SavedGame) -> Summary:
    """Who played a game, on which board, how it stands, and when it was last played."""
    game, when = saved.game, datetime.fromtimestamp(saved.time)
    names = {mark: short_name(game.players[mark]) for mark in Mark}
    if winner := game.winner():
        result = f"{winner if names[winner] == names[winner.other] else names[winner]} won"
    elif game.board.is_over():
        result = "Draw"
    else:
        result = f"Unfinished, {counted(len(game.moves), 'move')}"
    day = "today" if when.date() == date.today() else f"{when.day} {when:%b %Y}"
    players = f"{names[Mark.X]} against {names[Mark.O]}"
    return Summary(players, board_title(game.board), result, f"{day} {when:%H:%M}")


def offer_words(saved: SavedGame) -> str:
    """The sentence that goes with the offer to continue an unfinished game."""
    players, board, _, played = summary(saved)
    return f"You have an unfinished game from {played}: {players}, {board}."
