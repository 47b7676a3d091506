"""The board's part of the view, and the board in words for those who cannot see it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from noughts.coach import Reader, explainer_for
from noughts.coach.places import cell_name, short_cell_name
from noughts.coach.wording import capitalised
from noughts.engine.minimax import is_classic
from noughts.presenter import words
from noughts.presenter.view import BoardView, SmallBoardView
from noughts.rules import Board, Mark, Move, SmallBoard, compact, small_board_at
from noughts.session import Snapshot


def board_view(
    board: Board,
    *,
    legal: Sequence[Move] = (),
    last: Move | None = None,
    winner: Mark | None = None,
    notes: Mapping[Move, str] | None = None,
) -> BoardView:
    """A position to paint. `notes` are what the coach has put on some cells, in words."""
    position = _position_view(board)
    labels = position.labels
    if notes:
        labels = noted = [list(row) for row in labels]
        for (row, col), note in notes.items():
            noted[row][col] += f", {note}"
    winner = winner or position.winner
    changes: dict[str, Any] = {"labels": labels, "legal": legal, "last": last, "winner": winner}
    return BoardView(**vars(position) | changes)  # as `dataclasses.replace` does, but quicker


@lru_cache(maxsize=32)
def cell_names(width: int, height: int) -> Sequence[Sequence[str]]:
    """The short name of every cell of a board of this size, by row and column."""
    board = Board(width, height)
    return [[short_cell_name(board, Move(r, c)) for c in range(width)] for r in range(height)]


def next_boards(board: Board, move: Move) -> list[int]:
    """The numbers of the small boards in which a move could be answered."""
    return [n for n, small in enumerate(board.play(move).small_boards()) if small.is_due]


def announcement(now: Snapshot) -> str:
    """How the board came to be as it is, and where the next move must be."""
    sentences = []
    if now.practice and not now.moves:
        if now.phase != "asking":
            return ""
        sentences.append(f"Puzzle {now.practice.number} of {now.practice.total}.")
    elif now.later:
        sentences.append(f"Now at move {len(now.moves)}." if now.moves else "Back at the start.")
    elif not now.moves:
        sentences.append("New game.")
    sentences += _last_move_sentences(now, now.last) if now.last else _marks_sentences(now.board)
    if now.phase == "asking":
        sentences.append(now.board.where_to_play())
    return " ".join(filter(None, sentences))


def refusal_words(board: Board, cell: Sequence[int], you: Mark | None) -> str:
    """Why a cell cannot be played; "" if it can. One off the board raises `IllegalMoveError`."""
    if not board[cell] and tuple(cell) in board.legal_moves():
        return ""
    facts = explainer_for(board).why_not(Move(*cell))
    return Reader(you, needs_coordinates=False).words(board, facts)


@lru_cache(maxsize=32)
def _position_view(board: Board) -> BoardView:
    """What is the same for all who look at a position, whatever they point at."""
    rows, small_boards = compact(board).split(), board.small_boards()
    names = cell_names(board.width, board.height)
    labels = [
        [
            f"{capitalised(name)}, {'empty' if mark == '-' else mark}"
            for name, mark in zip(row_of_names, row, strict=True)
        ]
        for row_of_names, row in zip(names, rows, strict=True)
    ]
    for small in small_boards:
        description = _small_board_label(small)
        for row, col in small.cells:
            labels[row][col] += f", {description}"
    return BoardView(
        variant=board.variant,
        rows=rows,
        names=names,
        labels=labels,
        has_named_cells=is_classic(board),
        turn=board.turn,
        winner=board.winner(),
        legal=(),
        where_to_play=board.where_to_play(),
        last=None,
        winning=board.winning_cells(),
        strikes=board.winning_runs(),
        small_boards=list(map(_small_board_view, small_boards)),
    )


def _small_board_view(small: SmallBoard) -> SmallBoardView:
    label = "Draw" if small.is_closed and not small.winner else ""
    return SmallBoardView(small.cells, small.winner, small.is_closed, small.is_due, label)


def _small_board_label(small: SmallBoard) -> str:
    if small.winner:
        return f"{small.name} board, won by {small.winner}"
    return f"{small.name} board, drawn" if small.is_closed else f"{small.name} board"


def _last_move_sentences(now: Snapshot, last: Move) -> list[str]:
    """Who played where, and whether that closed a small board."""
    mover = words.title(now, now.board.turn.other)
    sentences = [f"{mover} played {cell_name(now.board, last, coordinates=False)}."]
    small = small_board_at(now.board, last)
    if small and small.winner:
        sentences.append(f"{small.winner} has won the {small.name} board.")
    elif small and small.is_closed:
        sentences.append(f"The {small.name} board is drawn.")
    return sentences


def _marks_sentences(board: Board) -> list[str]:
    """Where each side's marks are, in a position that no move has led to."""
    held: dict[Mark, list[str]] = {mark: [] for mark in Mark}
    for row, marks in enumerate(compact(board).split()):
        for col, mark in enumerate(marks):
            if mark != "-":
                held[Mark(mark)].append(cell_name(board, Move(row, col), coordinates=False))
    return [f"{mark} has {', '.join(names)}." for mark, names in held.items() if names]
