"""Moving through a game's history as a person means it, whichever front end they use."""

from collections.abc import Collection, Sequence

from noughts.game.tictactoe import TicTacToe
from noughts.rules import Board, Mark, Move


def replayed(moves: Sequence[Move], start: Board | None = None) -> TicTacToe:
    """The game in which these moves were played."""
    game = TicTacToe(start)
    for move in moves:
        game.put_mark(*move)
    return game


def moves_to_undo(game: TicTacToe, humans: Collection[Mark]) -> int:
    """How many moves lead back to a human's previous turn; 0 if no human has had one."""
    last_mover = game.board.turn.other
    count = 1 if last_mover in humans or not humans else 2
    return count if count <= len(game.moves) else 0


def undo_turn(game: TicTacToe, humans: Collection[Mark]) -> bool:
    """Go back to a human's previous turn, and say whether there was one."""
    count = moves_to_undo(game, humans)
    for _ in range(count):
        game.undo()
    return count > 0


def redo_turn(game: TicTacToe, humans: Collection[Mark]) -> bool:
    """Play an undone move again, with the computer's reply, and say whether there was one."""
    if not game.redo():
        return False
    if humans and game.board.turn not in humans:
        game.redo()
    return True
