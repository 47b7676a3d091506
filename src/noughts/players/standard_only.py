"""Refusing a variant to the kinds of program that know only standard boards."""

from noughts.rules import Board, require_standard


def require_standard_for_cs50(name: str, board: Board) -> None:
    """Refuse a variant to a CS50 `minimax(board)`, whose lists cannot say where it must play."""
    require_standard(board, f"{name}, a CS50 file with no choose_move(board),")


def require_standard_for_engine(name: str, board: Board) -> None:
    """Refuse a variant to a Gomocup engine, as its protocol has no way to name one."""
    require_standard(board, f"{name}, a Gomocup engine,")
