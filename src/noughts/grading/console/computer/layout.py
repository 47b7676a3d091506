"""Learning how a program draws its board, where each board also has the computer's reply on it.

The replies to the nine first moves then differ in more than one cell each. But they still differ
only in cells: in three lines, and in three places in each.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import mode

from noughts.grading.console.board_layout import BoardLayout, CellPosition
from noughts.grading.console.vocabulary import could_be_row

MIN_BOARDS = 7  # of the nine replies: the computer may have started on the cell that we name
# For each cell in reading order, which first move marks it: as it is read, or as on a keypad; and
# with the row named first, or the column.
USUAL_ORDERS = [
    tuple(3 * col + row if is_turned else 3 * row + col for row in rows for col in range(3))
    for rows in ((0, 1, 2), (2, 1, 0))
    for is_turned in (False, True)
]


def learn_layout(replies: Sequence[str]) -> BoardLayout | None:
    """The layout of the last board in the replies to the nine first moves, if there is one."""
    texts = _aligned_texts(replies)
    places = _cell_places(list(texts.values())) if len(texts) >= MIN_BOARDS else None
    if not places:
        return None
    boards = {move: [text[line][at] for line, at in places] for move, text in texts.items()}
    marks = _marks(list(boards.values()))
    for order in USUAL_ORDERS:
        named = {move: board[order.index(move)] for move, board in boards.items()}
        if all(mark in marks and boards[move].count(mark) == 1 for move, mark in named.items()):
            empty = list(next(iter(texts.values())))
            blanks = _blanks(list(boards.values()), marks, order)
            for (line, at), blank in zip(places, blanks, strict=True):
                empty[line] = empty[line][:at] + blank + empty[line][at + 1 :]
            cells = zip(places, order, strict=True)
            positions = [CellPosition(line, at, at + 1, 1, move) for (line, at), move in cells]
            return BoardLayout.of(empty, positions)
    return None


def _aligned_texts(replies: Sequence[str]) -> dict[int, list[str]]:
    """The last lines of each reply that ends in the commonest way, by the number of its move."""

    def outline(lines: list[str]) -> tuple[int | None, ...]:
        return tuple(len(line) if could_be_row(line) else None for line in lines)

    texts = [reply.split("\n") for reply in replies]
    height = sorted(map(len, texts))[-MIN_BOARDS]
    usual = mode(outline(lines[-height:]) for lines in texts)
    return {
        n: lines[-height:] for n, lines in enumerate(texts) if outline(lines[-height:]) == usual
    }


def _cell_places(texts: Sequence[Sequence[str]]) -> list[tuple[int, int]] | None:
    """The line and the column of each cell, on the last board."""
    changes: dict[int, set[int]] = {}
    for number, versions in enumerate(zip(*texts, strict=True)):
        if could_be_row(versions[0]):
            columns = {
                at for at, each in enumerate(zip(*versions, strict=True)) if len({*each}) > 1
            }
            if 2 <= len(columns) <= 3:
                changes[number] = columns
    lines = list(changes)[-3:]
    columns = {at for line in lines for at in changes[line]}
    if len(lines) == len(columns) == 3:
        return [(line, at) for line in lines for at in sorted(columns)]
    return None


def _marks(boards: Sequence[Sequence[str]]) -> set[str]:
    """The signs that move about, and fill less than half of the cells. A cell's number stays."""
    counts = Counter(sign for board in boards for sign in board)
    cells = Counter(sign for sign, _ in {(s, n) for board in boards for n, s in enumerate(board)})
    return {sign for sign in counts if cells[sign] > 1 and 2 * counts[sign] < counts.total()}


def _blanks(boards: Sequence[Sequence[str]], marks: set[str], order: Sequence[int]) -> list[str]:
    """How each cell looks when it is empty, even one that the computer always takes first."""
    seen = {n: sign for board in boards for n, sign in enumerate(board) if sign not in marks}
    known, sign = next(iter(seen.items()))
    step = len(set(seen.values())) > 1  # the cells are numbered
    return [seen.get(n, chr(ord(sign) + step * (order[n] - order[known]))) for n in range(9)]
