"""The bad moves that a program should refuse, whether it does, and the ways to go on after one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from noughts.grading.checks import Check
from noughts.grading.console.flaws import EXPECT_REFUSAL, BadMoveKind, Flaw, FlawKind
from noughts.grading.console.games import PASSED, Game
from noughts.grading.console.input_format import InputFormat
from noughts.grading.console.run_options import typed
from noughts.grading.console.scenarios import CELLS, Moves
from noughts.rules import Move


class BadMove(NamedTuple):
    """A move that should be refused, and when it is made."""

    after: int  # how many good moves come before
    text: str
    times: int = 1


class Detour(NamedTuple):
    """One way to type a bad move, and then to go on with the game."""

    after: int  # how many good moves come before
    bad_entries: Sequence[str]
    recovery: str  # what is typed to make the next good move


def off_the_board(input_format: InputFormat, move: Move) -> list[str]:
    """Moves off the board as they are typed. Where it can, each shares a number with `move`."""
    form = input_format.form
    row, col = input_format.typed_cell(move)
    if "number" in form or "index" in form:
        cells = [Move(3, 0), Move(0, -1), Move(0, 41)]
    else:
        cells = [Move(3, col), Move(row, 3), Move(-1, col), Move(row, -1), Move(row, 10)]
    texts = dict.fromkeys(typed(form, cell) for cell in cells)
    # Where nothing parts a row from a column, there is no way to type a negative number.
    return [text for text in texts if "}{" not in form or "-" not in text]


def with_a_letter(text: str) -> str:
    """A move as it is typed, with a letter for its first digit. No program means "quit" by k.

    >>> with_a_letter("2,3")
    'k,3'
    """
    return re.sub(r"\d", "k", text, count=1) if re.search(r"\d", text) else "k"


def detours(bad_move: BadMove, good: str) -> Iterator[Detour]:
    """Each way to type a bad move and then the `good` one, as programs differ in what they ask."""
    after, bad, times = bad_move
    bad_lines, good_lines = bad.split("\n"), good.split("\n")
    is_same = [one == other for one, other in zip(bad_lines, good_lines, strict=True)]
    if is_same == [False, True] and times == 1:  # it refuses a bad row before asking for a column
        yield Detour(after, bad_lines[:1], good)
    yield Detour(after, [bad] * times, good)  # it asks for the whole move again
    if len(is_same) == 2 and any(is_same) and times == 1:  # it asks again for only the bad number
        yield Detour(after, [bad], good_lines[is_same.index(False)])
    yield Detour(after, [bad] + [f"\n{bad}"] * (times - 1), f"\n{good}")  # it waits for Enter


def judge_refusal(
    kind: BadMoveKind,
    game: Game,
    before: Moves,
    detour: Detour,
    flaw_on_board: Callable[[int], FlawKind | None],
) -> Check | None:
    """A verdict on the replies to a bad move, or None if it seems to be refused.

    `before` has the moves up to then. `flaw_on_board(n)` says what is wrong with reply n's board.
    """
    for repeats in range(len(detour.bad_entries)):
        n = detour.after + 1 + repeats
        reply = game.reply(n)
        if reply.is_broken:
            flaw = Flaw(FlawKind.BAD_MOVE_BREAKS, state=reply.state)
        elif not reply.is_waiting:
            if _is_offered(detour.bad_entries[0], game):
                return PASSED
            flaw = Flaw(FlawKind.BAD_MOVE_ENDS_GAME)
        elif flaw_kind := flaw_on_board(n):
            flaw = Flaw(flaw_kind)
        else:
            continue
        flaw = flaw._replace(bad_move=kind, is_repeated=repeats > 0)
        return game.failed(n, before, flaw, EXPECT_REFUSAL)
    return None


def _is_offered(entry: str, game: Game) -> bool:
    """Whether the program's own words offer a number in this entry, as in "or 0 to quit".

    A number that a legal move has, like the 0 of "row (0-2)", is no such offer.
    """
    legal = " ".join(map(game.input_format.typed, CELLS))
    numbers = (_numbers_in(entry) - _numbers_in(legal)) & {"0", "-1", "9", "10"}
    said = "\n".join(reply.text for reply in game.replies[:1])
    return any(re.search(rf"(?<![\w-]){n}\W+[^\W\d]|[^\W\d]\W+{n}\b", said) for n in numbers)


def _numbers_in(text: str) -> set[str]:
    return set(re.findall(r"-?\d+", text))
