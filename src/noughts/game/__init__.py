"""A game in progress: its history, the base of all players, and saved games."""

from noughts.game.savefile import HUMAN, Record
from noughts.game.tictactoe import (
    Player,
    PlayerOrFunction,
    TicTacToe,
    as_player,
    game_from,
    open_game,
    pasted_game,
    record_of,
    replayed,
)

__all__ = [
    "HUMAN",
    "Player",
    "PlayerOrFunction",
    "Record",
    "TicTacToe",
    "as_player",
    "game_from",
    "open_game",
    "pasted_game",
    "record_of",
    "replayed",
]
