"""The facts about moves on a plain grid: lines, blocks, forks and gomoku's shapes."""

from collections.abc import Sequence
from functools import cached_property

from noughts.coach.explainer import Explainer
from noughts.coach.facts import Fact, strokes_for
from noughts.coach.shapes import DECISIVE_SHAPES, Shape, shape_of
from noughts.engine import Tactics, Verdict
from noughts.engine.minimax import is_classic
from noughts.rules import Board, Move, winning_moves

MAX_THREAT_STROKES = 4


class StandardExplainer(Explainer):
    """Explains the moves of one position where k in a row win."""

    goal = Fact("standard-goal")
    rules = (Fact("standard-rules"),)
    missed_save_kind = "missed-block"

    def explain_move(self, verdict: Verdict) -> list[Fact]:
        move = verdict.move
        if verdict.plies == 1:
            strokes = self.winning_strokes(move)
            if len(strokes) > 1:
                return [Fact("wins-twice", number=len(strokes), strokes=strokes)]
            return [Fact("wins-now", line=(strokes[0].first, strokes[0].last), strokes=strokes)]
        after = self._tactics.after(move)
        defence = self._block(move) or self._fork_defence(move, after)
        return defence + self._attack(verdict, after) or self._quiet_move(move)

    def explain_miss(self, best: Verdict, played: Verdict) -> Fact:
        if best.plies == 1 or not (fork := _fork(self.board, self._tactics, best.move)):
            return super().explain_miss(best, played)
        kind = "passes-over-fork" if played.result == "unknown" else "misses-fork"
        strokes = strokes_for(self.mover, fork.lines)
        return Fact(kind, cell=best.move, shape=fork.kind, lit=(best.move,), strokes=strokes)

    def explain_loss(self, verdict: Verdict) -> list[Fact]:
        move, reply, *rest = verdict.line
        opponent, after = self.opponent, self._tactics.after(move)
        if not rest and verdict.result == opponent:
            kind = "blocks-one-of-two" if move in self._cells_to_block else "does-not-block"
            strokes = strokes_for(opponent, after.threats()[:MAX_THREAT_STROKES])
            return [Fact(kind, opponent, reply, lit=(reply,), strokes=strokes)]

        board = self.board.play(move)
        shape = _fork(board, after, reply) or shape_of(board, reply, opponent)
        later_fork = _fork_after_forced_blocks(board, after, verdict.line[1:])
        if reply in after.passed().wins():
            kind = "forces-shape" if shape else "forces-block"
        else:
            kind = "allows-shape" if shape else "allows-threat" if later_fork else "allows"
        answer = Fact(kind, opponent, reply, lit=(reply,))
        if shape:
            answer = answer._replace(shape=shape.kind, strokes=strokes_for(opponent, shape.lines))
        block = [] if self._tactics.wins() else self._block(move)
        return [*block, answer, *later_fork]

    def saving_moves(self, played: Move) -> list[Move]:
        """With two ways to lose, blocking either one is the best that can be done."""
        blocks = winning_moves(self.board.play(played))
        has_blocked_one = played in winning_moves(self.board.play(blocks[0]))
        return [] if has_blocked_one else blocks

    def threats(self) -> list[tuple[Move, Move]]:
        return self._tactics.passed().threats()

    @cached_property
    def _tactics(self) -> Tactics:
        return Tactics.of(self.board)

    @cached_property
    def _cells_to_block(self) -> Sequence[Move]:
        return self._tactics.passed().wins()

    def _block(self, move: Move) -> list[Fact]:
        """The opponent's win in one that a move blocks, if there is one."""
        line = move in self._cells_to_block and self._tactics.passed().fullest_line(move)
        if not line:
            return []
        ends = line.first, line.last
        return [
            Fact("blocks", self.opponent, line=ends, strokes=strokes_for(self.opponent, [ends]))
        ]

    def _fork_defence(self, move: Move, after: Tactics) -> list[Fact]:
        """A fork that the opponent could have made, if the move leaves them none."""
        theirs, opponent = self._tactics.passed(), self.opponent
        if theirs.forks() and not after.forks():
            cell = move if move in theirs.forks() else next(iter(theirs.forks()))
            shape = shape_of(self.board, cell, opponent)
            kind = "stops-open-three" if shape and shape.kind == "open-four" else "stops-shape"
            strokes = strokes_for(opponent, theirs.after(cell).passed().threats())
            return [Fact(kind, opponent, shape=_fork_kind(self.board), strokes=strokes)]
        shape = shape_of(self.board, move, opponent)
        if shape and shape.kind in DECISIVE_SHAPES:
            strokes = strokes_for(opponent, shape.lines)
            return [Fact("takes-cell", opponent, shape=shape.kind, strokes=strokes)]
        return []

    def _attack(self, verdict: Verdict, after: Tactics) -> list[Fact]:
        """The shape or the threat that a move makes, and the fork that it leads to."""
        board, move, ours = self.board, verdict.move, after.passed()
        later_fork = _fork_after_forced_blocks(board, self._tactics, verdict.line)
        if shape := _fork(board, self._tactics, move) or shape_of(board, move, self.mover):
            strokes = strokes_for(self.mover, shape.lines)
            return [Fact("makes", shape=shape.kind, strokes=strokes), *later_fork]
        if wins := ours.wins():
            kind = "threatens" if later_fork else "threatens-cell"
            strokes = strokes_for(self.mover, ours.threats())
            return [Fact(kind, cell=wins[0], lit=tuple(wins), strokes=strokes), *later_fork]
        return []

    def _quiet_move(self, move: Move) -> list[Fact]:
        """The lines that a move adds to or closes, when it makes no threat and stops none."""
        ours, theirs = self._tactics.fullest_line(move), self._tactics.passed().fullest_line(move)
        facts = []
        if ours and ours.marks:
            strokes = strokes_for(self.mover, [(ours.first, ours.last)])
            facts.append(Fact("builds", number=ours.marks + 1, strokes=strokes))
        if theirs and theirs.marks:
            kind = "closes-named-line" if is_classic(self.board) else "closes-line"
            ends, side = (theirs.first, theirs.last), self.opponent
            strokes = strokes_for(side, [ends])
            facts.append(Fact(kind, side, line=ends, number=theirs.marks, strokes=strokes))
        return facts or [Fact("starts-line" if ours else "no-line", self.mover)]


def _fork_kind(board: Board) -> str:
    """Two ways to win at once have a name of their own in gomoku."""
    return "double-four" if board.k == 5 else "fork"


def _fork(board: Board, tactics: Tactics, move: Move) -> Shape | None:
    """The shape that a move makes, if one block cannot stop it."""
    shape = shape_of(board, move, board.turn)
    if shape and shape.kind in DECISIVE_SHAPES:
        return shape
    ours = tactics.after(move).passed()
    return Shape(_fork_kind(board), ours.threats()) if len(ours.wins()) > 1 else None


def _fork_after_forced_blocks(board: Board, tactics: Tactics, line: Sequence[Move]) -> list[Fact]:
    """The fork that a winning line comes to after its first move, if every reply is forced."""
    winner, blocks = board.turn, line[1::2]
    for turn, (move, block) in enumerate(zip(line[::2], blocks, strict=False)):
        if fork := _fork(board, tactics, move):
            if turn == 0:
                break
            fact = Fact(
                "block-then-fork" if turn == 1 else "blocks-then-fork",
                winner,
                move,
                block=blocks[0],
                shape=fork.kind,
                lit=(*blocks[:turn], move),
                strokes=strokes_for(winner, fork.lines),
            )
            return [fact]
        if block not in tactics.after(move).passed().wins():
            break
        board, tactics = board.play(move).play(block), tactics.after(move).after(block)
    return []
