"""Learning how a program draws its board, and then reading that board from its output.

Nine runs, each with a different first move, give nine replies that are nearly the same. A row of
the board is a line that is the same in six of them, and different in each of the other three. What
differs there is a cell. So no layout, language or sign for an empty cell has to be known.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode
from typing import NamedTuple, Self

from noughts.grading.console.vocabulary import could_be_row

PrintedBoard = tuple[str, ...]  # what stands in each cell, in reading order; "" where it is empty


class CellPosition(NamedTuple):
    """Where a cell is in the printed text: the place that one first move changed."""

    line: int
    start: int  # the columns of the empty cell, as a slice of the line
    end: int
    width: int  # of the mark that it left
    reply: int  # which of the nine it was
    is_lettered: bool = True  # whether its mark has a letter or a digit


class BoardLayout(NamedTuple):
    """One program's way to draw a board."""

    pattern: re.Pattern[str]  # matches a whole board, with a group for each cell
    blanks: tuple[str, ...]  # how each cell looks when it is empty
    order: tuple[int, ...]  # for each cell, which of the nine replies marked it

    @classmethod
    def learn(cls, replies: Sequence[str]) -> Self | None:
        """The layout in the replies to the nine first moves, or None if they show no board."""
        for versions in _aligned_lines(replies):
            empty = list(map(_empty_line, versions))
            found = list(_cell_positions(versions, empty))
            # Of two boards we take the later, or else the earlier, which has no computer's reply.
            # But a key to the free cells, with a dot for each taken one, yields to one of marks.
            for in_order in (found, found[::-1]):
                ranked = sorted(in_order, key=lambda each: each.is_lettered)
                positions = sorted({position.reply: position for position in ranked}.values())
                is_whole = len({(position.line, position.start) for position in positions}) == 9
                if is_whole and _are_on_one_board(positions, empty):
                    return cls.of(empty, positions)
        return None

    @classmethod
    def of(cls, empty: Sequence[str], positions: Sequence[CellPosition]) -> Self:
        """The layout with these nine cells, in these lines of text around an empty board."""
        rows = [
            _line_pattern(empty[line], [each for each in positions if each.line == line])
            for line in range(positions[0].line, positions[-1].line + 1)
        ]
        blanks = tuple(empty[each.line][each.start : each.end] for each in positions)
        order = tuple(each.reply for each in positions)
        return cls(re.compile("\n".join(rows) + "$", re.M), blanks, order)

    def boards(self, text: str) -> list[PrintedBoard]:
        """Each board in a reply. A key to the cells' numbers, in the same frame, is not one."""
        return [board for board in map(self._cells, self._frames(text)) if _has_few_marks(board)]

    def prose(self, text: str) -> str:
        """A reply without its boards."""
        for frame in reversed(list(self._frames(text))):
            text = text[: frame.start()] + text[frame.end() :]
        return text

    def _frames(self, text: str) -> Iterator[re.Match[str]]:
        """Each board or key. A word such as "Tie" above a bare board is not taken for a row."""
        at = 0
        while found := self.pattern.search(text, at):
            cells = self._cells(found)
            if _has_few_marks(cells) or "".join(cells).isdigit():
                yield found
                at = found.end()
            else:
                at = found.start() + 1

    def _cells(self, frame: re.Match[str]) -> PrintedBoard:
        return tuple(map(_mark_in, frame.groups(), self.blanks))


def could_be_boards(replies: Sequence[str]) -> bool:
    """Whether the replies to some first moves may show boards, so that the rest are worth a run."""
    changes = sum(len(set(characters)) > 1 for characters in zip(*replies, strict=False))
    is_distinct = len(set(replies)) == len(replies)
    is_board_sized = len(replies[-1].strip().split("\n")) >= 3 or replies[-1].count(",") >= 8
    return is_distinct and is_board_sized and (len(replies) == 1 or changes >= len(replies))


def filled_column(reply: str) -> int | None:
    """Where in its lines a reply has three marks above each other, if it has just those.

    >>> filled_column("- X -\\n- X -\\n- X -\\nX wins"), filled_column("- X -\\n- - -\\n- - -")
    (2, None)
    """
    rows = [line for line in reply.split("\n") if could_be_row(line)]
    columns = Counter(
        mark.start() for row in rows for mark in re.finditer(r"\b[XxOo]\b|(?<=_)[XxOo]", row)
    )
    full = [column for column, count in columns.items() if count % 3 == 0]
    return full[0] if len(full) == 1 else None


def _are_on_one_board(positions: Sequence[CellPosition], empty: Sequence[str]) -> bool:
    """Whether nine cells are not spread over two boards that are printed one below the other."""
    lines = Counter(position.line for position in positions)
    if len(lines) != 3:
        return len(lines) == 1
    top, middle, bottom = lines
    # Words may stand beside a board, but not across it.
    has_sentence = any(
        re.match(r"\s*[^\W\d_]{3}", empty[n]) for n in {*range(top, bottom)} - {*lines}
    )
    return abs((bottom - middle) - (middle - top)) <= 1 and not has_sentence


def _has_few_marks(board: PrintedBoard) -> bool:
    return len(set(board) - {""}) <= 3  # the third may strike out a winning line


def _mark_in(cell: str, blank: str) -> str:
    return "" if cell == blank else cell.strip()


def _aligned_lines(replies: Sequence[str]) -> Iterator[list[tuple[str, ...]]]:
    """Each line as it stands in every reply: counted from the bottom, and then from the top."""
    texts = [reply.split("\n") for reply in replies]
    height = min(map(len, texts))
    yield list(zip(*(lines[-height:] for lines in texts), strict=True))
    yield list(zip(*texts, strict=False))


def _empty_line(versions: Sequence[str]) -> str:
    """A line as it is with no mark, by a vote: letter by letter if it is the whole board."""
    if len(set(versions)) < len(versions):
        return mode(versions)
    return "".join(map(mode, zip(*versions, strict=False)))


def _cell_positions(
    versions: Sequence[Sequence[str]], empty: Sequence[str]
) -> Iterator[CellPosition]:
    """The cells in each line that is a row of the board, or the whole board on one line."""
    for number, (line, blank) in enumerate(zip(versions, empty, strict=True)):
        positions = []
        for reply, marked in enumerate(line):
            if marked != blank:
                start = _common_prefix_length(blank, marked)
                rest = _common_prefix_length(blank[start:][::-1], marked[start:][::-1])
                width = len(marked) - rest - start
                is_lettered = any(map(str.isalnum, marked[start : start + width]))
                end = len(blank) - rest
                positions.append(CellPosition(number, start, end, width, reply, is_lettered))
        starts = {position.start for position in positions}
        is_whole_board = len(starts) == 9 and all(position.width == 1 for position in positions)
        # A message that pushes the board down changes a whole line, and not just one cell of it.
        are_apart = all(one.end <= other.start for one, other in pairwise(sorted(positions)))
        if are_apart and (is_whole_board or len(starts) == len(positions) == 3):
            yield from positions


def _common_prefix_length(one: str, other: str) -> int:
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length


def _line_pattern(empty: str, positions: Sequence[CellPosition]) -> str:
    """A regular expression for a line of the board, where a cell is empty or as wide as a mark."""
    edges = [0, *(at for each in positions for at in (each.start, each.end)), len(empty)]
    frame = [empty[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    # With no bars between its cells, a row could be mistaken for the end of any sentence.
    is_bare = not "".join(frame).strip()
    pattern = "^" if is_bare else ""
    for position, before in zip(positions, frame, strict=False):
        choices = [re.escape(empty[position.start : position.end]), f".{{{position.width}}}"]
        if not is_bare:
            choices.append(r"\S{1,2}")  # the other player's mark may be wider
        pattern += f"{re.escape(before)}({'|'.join(choices)})"
    return pattern + re.escape(frame[-1])
