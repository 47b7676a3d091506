"""A bad move in a game for two people must change nothing, and cost no turn."""

from collections.abc import Sequence
from functools import partial

from noughts.grading.checks import Check
from noughts.grading.console.detours import (
    BadMove,
    Detour,
    detours,
    judge_refusal,
    off_the_board,
    with_a_letter,
)
from noughts.grading.console.endings import Endings
from noughts.grading.console.flaws import (
    BAD_MOVE_WORDS,
    EXPECT_NEXT_TURN,
    EXPECT_REFUSAL,
    BadMoveKind,
    Flaw,
    FlawKind,
)
from noughts.grading.console.games import PASSED, Game, until_failure
from noughts.grading.console.scenarios import CELLS, Moves


class BadMoveChecks:
    """Puts bad moves into a game that the program is known to follow."""

    def __init__(self, endings: Endings) -> None:
        self._program = endings.trial.program
        self._input_format = endings.trial.input_format
        self._moves = endings.longest_open_game()
        self._turns = endings.turns

    def taken_cell(self) -> Check:
        """Each player tries the other's cell, one tries their own, and one tries twice."""
        first, second = map(self._input_format.typed, self._moves[:2])
        bad_moves = [
            BadMove(after=1, text=first),
            BadMove(after=2, text=second),
            BadMove(after=2, text=first),
            BadMove(after=1, text=first, times=2),
        ]
        return self._try_all(BadMoveKind.TAKEN_CELL, bad_moves)

    def out_of_range(self) -> Check:
        """Each player tries numbers that are just too low, just too high and far too high."""
        bad_moves = [
            BadMove(after, text)
            for after in (1, 0)  # a lost turn is plain only once a mark is on the board
            for text in off_the_board(self._input_format, self._moves[after])
        ]
        far_too_high = [each for each in bad_moves if each.after][-1]
        if "\n" not in far_too_high.text:  # with two prompts, there is no telling what is asked
            bad_moves.append(far_too_high._replace(times=2))
        return self._try_all(BadMoveKind.OFF_THE_BOARD, bad_moves)

    def letter(self) -> Check:
        """The second player types a letter in place of a number."""
        text = with_a_letter(self._input_format.typed(self._moves[1]))
        return self._try_all(BadMoveKind.LETTER, [BadMove(after=1, text=text)])

    def _try_all(self, kind: BadMoveKind, bad_moves: Sequence[BadMove]) -> Check:
        """Try each bad move in a game of its own, until one shows a flaw."""
        return until_failure(self._try(kind, bad_move) for bad_move in bad_moves)

    def _try(self, kind: BadMoveKind, bad_move: BadMove) -> Check:
        """The first clear verdict from any of the ways to go on after a bad move."""
        good = [self._input_format.typed(move) for move in self._moves]
        before = good[: bad_move.after]
        instead, *rest = good[bad_move.after :]
        undecided = []
        for detour in detours(bad_move, instead):
            entries = [*before, *detour.bad_entries, detour.recovery, *rest]
            game = Game.play(self._program, self._input_format, entries)
            judge = partial(self._judge, kind, detour)
            check = judge(game)
            if check.passed is not None:
                return game.confirmed(judge)
            undecided.append(check)
        return undecided[0]

    def _judge(self, kind: BadMoveKind, detour: Detour, game: Game) -> Check:
        """A verdict on a game with a detour in it."""
        before = self._moves[: detour.after]

        def flaw_on_board(n: int) -> FlawKind | None:
            shows_a_mark = any(any(board) for board in game.boards(n))
            is_unchanged = game.marks(n, before) == (game.marks(detour.after, before) or ())
            return FlawKind.BAD_MOVE_CHANGES_BOARD if shows_a_mark and not is_unchanged else None

        check = judge_refusal(kind, game, before, detour, flaw_on_board)
        return check or self._judge_rest(kind, detour, game)

    def _judge_rest(self, kind: BadMoveKind, detour: Detour, game: Game) -> Check:
        """A verdict on the rest of the game, which must go on as if there had been no bad move."""
        moves = self._moves
        before = moves[: detour.after]
        extra = len(detour.bad_entries)
        n = detour.after + extra + 1
        if before and _is_turn_lost(game, n, moves[: detour.after + 1]):
            flaw = Flaw(FlawKind.BAD_MOVE_COSTS_TURN, bad_move=kind, is_repeated=extra > 1)
            return game.failed(n, before, flaw, EXPECT_REFUSAL)
        for count in range(detour.after + 1, len(moves) + 1):
            n = count + extra
            if n >= len(CELLS) and self._turns.has_ended(game, n):
                flaw = Flaw(FlawKind.BAD_MOVE_IS_COUNTED, bad_move=kind)
                return game.failed(n, moves[:count], flaw, EXPECT_NEXT_TURN)
            if game.shows(n, moves[:count]) and game.reply(n).is_waiting:
                continue
            if self._is_spoiled(game, n, moves[:count], detour):
                flaw = Flaw(FlawKind.BAD_MOVE_SPOILS_NEXT, bad_move=kind, is_repeated=extra > 1)
                return game.failed(n, moves[:count], flaw, EXPECT_NEXT_TURN)
            reason = f"Noughts could not tell how to go on after {BAD_MOVE_WORDS[kind]}."
            return game.undecided(n, reason)
        return PASSED

    def _is_spoiled(self, game: Game, n: int, moves: Moves, detour: Detour) -> bool:
        """Whether a good move that was asked for in the usual way crashes, or marks wrongly."""
        is_whole_move = game.entries[n - 1] == self._input_format.typed(moves[-1])
        if not (is_whole_move and self._turns.has_usual_prompt(game, n - 1)):
            return False
        if "\n" in game.entries[n - 1] and n == detour.after + len(detour.bad_entries) + 1:
            # One prompt may serve both numbers, so only the mark proves that they were in step.
            return any(moves[-1] in taken for taken in game.taken_cells(n))
        return game.reply(n).is_broken or any(moves[-1] in taken for taken in game.taken_cells(n))


def _is_turn_lost(game: Game, n: int, moves: Moves) -> bool:
    """Whether the right cells are marked, but the last two moves have the same mark."""
    for board in game.boards(n):
        held = {cell: mark for cell, mark in zip(CELLS, board, strict=True) if mark}
        if set(held) == set(moves) and held[moves[-1]] == held[moves[-2]]:
            return True
    return False
