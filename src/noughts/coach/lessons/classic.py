"""The puzzles and the games on 3×3. Minimax judges them: a move is right if it keeps the result."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from noughts.coach.facts import Fact, Stroke, strokes_for
from noughts.coach.lessons import rules
from noughts.coach.lessons.drill import Drill, Idea, Question, Remark, random_questions
from noughts.coach.lessons.rules import CENTRE, CORNERS, marks_on, ruling
from noughts.engine import Tactics
from noughts.engine.minimax import best_moves, outcome
from noughts.rules import Board, Mark, Move

MOST_MARKS = 5  # in a puzzle, so that there are four cells or more to choose from


def sound_moves(board: Board) -> list[Move]:
    """The moves that keep a win if there is one, and otherwise the draw."""
    return [move for move in board.legal_moves() if -outcome(board.play(move)) == outcome(board)]


def sound_rule(board: Board) -> str:
    """The name of the rule to follow, or "any" if it could go wrong, as it can off the path."""
    rule, moves = ruling(board)
    return rule if set(moves) <= set(sound_moves(board)) else "any"


class RuleDrill(Drill):
    """Positions in which one of the rules is to be followed. A win is played out to its end."""

    def __init__(self, idea: Idea, side: Mark, fits: Callable[[Board], bool]) -> None:
        super().__init__(idea)
        self._side, self._fits = side, fits

    def questions(self, random: Random) -> Iterator[Question]:
        for board, _, _ in random_questions(Board(), random, MOST_MARKS):
            if board.turn is self._side and self._fits(board):
                yield Question(board)

    def task(self, question: Question) -> Fact:
        return Fact(f"task-{_topic(question.board)}", question.board.turn)

    def prompt(self, question: Question) -> Remark:
        board, last, _ = question
        topic = _topic(board)
        if last:
            kind = "one-way-left" if topic == "win" else "keep-going"
            return Remark((Fact(kind, board.turn, last),))
        return Remark((Fact("you-are", board.turn), Fact(f"ask-{topic}", board.turn)))

    def answers(self, question: Question) -> list[Move]:
        return sound_moves(question.board)

    def hint(self, question: Question) -> Remark:
        board = question.board
        rule = sound_rule(board)
        move = _plain_move(board) if rule == "any" else ruling(board).moves[0]
        reason = _reason(board, rule, move)
        return reason._replace(facts=(Fact("try", board.turn, move), *reason.facts), hint=move)

    def praise(self, question: Question, move: Move) -> Remark:
        board, after, you = question.board, question.board.play(move), question.board.turn
        rule, moves = ruling(board)
        if rule != "any" and move in moves:
            reason = _reason(board, rule, move)
            return reason._replace(facts=(Fact("yes", you), *reason.facts), lit=())
        if self.goes_on(after):
            return Remark((Fact("also-wins", you),), strokes=_threats(after, you))
        if sound_rule(board) == "any":
            return Remark((Fact("also-safe", you),))
        return Remark((Fact("also-safe", you), Fact("rule-picks", you, moves[0])), lit=moves[:1])

    def refutation(self, question: Question, move: Move) -> list[Remark]:
        board, after, you = question.board, question.board.play(move), question.board.turn
        line: tuple[Move, ...] = (move, _plain_move(after))
        position = after.play(line[1])
        missed = (Fact("not-three", you),) if rules.win(board) else ()
        if outcome(after) == 0:  # a win has been let go
            if line[1] not in rules.block(after):
                return [Remark((Fact("no-threat", you, line[1]),), ghosts=line)]
            facts = (*missed, Fact("is-blocked" if missed else "one-way", you, line[1]))
            return [Remark(facts, strokes=_threats(after, you), ghosts=line)]
        pictures = [_picture(position, line, you)]
        while not position.is_over():
            line += (_plain_move(position),)
            position = position.play(line[-1])
            pictures.append(_picture(position, line, you))
        return [pictures[0]._replace(facts=missed + _how_it_loses(after, line[1])), *pictures[1:]]

    def goes_on(self, board: Board) -> bool:
        return not board.is_over() and outcome(board) < 0

    def reply(self, board: Board, seed: int) -> Move:
        return _plain_move(board)


class GameDrill(RuleDrill):
    """A whole game against `hard`."""

    is_game = True

    def __init__(self, idea: Idea, side: Mark) -> None:
        super().__init__(idea, side, lambda board: True)

    def questions(self, random: Random) -> Iterator[Question]:
        while True:  # as O, the learner meets every first move, and not only `hard`'s favourite
            first = random.choice(Board().legal_moves())
            yield (
                Question(Board().play(first), first) if self._side is Mark.O else Question(Board())
            )

    def task(self, question: Question) -> Fact:
        return Fact("task-game", self._side)

    def prompt(self, question: Question) -> Remark:
        is_first = marks_on(question.board) < 2
        kinds = ("you-are", "ask-game") if is_first else ("checklist",)
        return Remark(tuple(Fact(kind, self._side) for kind in kinds))

    def hint(self, question: Question) -> Remark:
        if outcome(question.board) < 0:
            return Remark((Fact("cannot-save", self._side),), hint=_plain_move(question.board))
        return super().hint(question)

    def praise(self, question: Question, move: Move) -> Remark:
        return Remark((Fact("checklist", self._side),))

    def goes_on(self, board: Board) -> bool:
        return not board.is_over()

    def reply(self, board: Board, seed: int) -> Move:
        return Random(seed).choice(best_moves(board))


def _topic(board: Board) -> str:
    """What a task speaks of, which is mostly a rule. The first moves need no search for that."""
    rule = ruling(board).rule
    if rule == "open-x" and marks_on(board):
        return "second-move"
    return rule if rule in ("open-x", "open-o") else sound_rule(board)


@cache
def _plain_move(board: Board) -> Move:
    """The sound move that is easiest to follow: a win, a block, a fork, or two in a row."""
    sound = sound_moves(board)
    threats = [
        move for move in sound if not board.play(move).is_over() and rules.block(board.play(move))
    ]
    liked = (*rules.win(board), *rules.block(board), *rules.fork(board), *threats, *sound)
    return next(move for move in liked if move in sound)


def _threats(board: Board, mark: Mark) -> tuple[Stroke, ...]:
    """The line with which a side has won, or else those in which it has two in a row."""
    if board.winner():
        return strokes_for(mark, board.winning_runs())
    tactics = Tactics.of(board)
    return strokes_for(mark, (tactics if board.turn is mark else tactics.passed()).threats())


def _fork_lines(board: Board, cell: Move) -> tuple[Stroke, ...]:
    """The two ways to win that the other side would get in a danger cell."""
    return strokes_for(board.turn.other, Tactics.of(board).passed().after(cell).passed().threats())


def _reason(board: Board, rule: str, move: Move) -> Remark:
    """What a move does, that a rule has named."""
    you, after = board.turn, board.play(move)
    fact = Fact(f"does-{rule}", you)
    if rule == "block":
        return Remark((fact,), strokes=_threats(board, you.other))
    if rule == "take-danger":
        return Remark((fact,), strokes=_fork_lines(board, move))
    if rule == "force-block":
        fact = fact._replace(cell=rules.block(after)[0])
    elif rule in ("open-x", "open-o"):
        fact = Fact("does-centre" if move == CENTRE else "does-corner", you)
    elif rule == "any" and outcome(board) > 0:
        fact = Fact("does-lead-to-win", you)
    return Remark((fact,), strokes=_threats(after, you))


def _how_it_loses(after: Board, reply: Move) -> tuple[Fact, ...]:
    """What the other side's reply to a losing move does."""
    if reply in rules.win(after):
        kind = "then-wins"
    elif reply not in rules.fork(after):
        kind = "then-forks-soon"
    else:
        kind = "then-blocks-and-forks" if reply in rules.block(after) else "then-forks"
    return (Fact(kind, after.turn.other, reply),)


def _picture(position: Board, line: tuple[Move, ...], you: Mark) -> Remark:
    """The last move of a line that you lose, in the `position` that it leads to."""
    strokes = _threats(position, you.other)
    if position.winner():
        kind = "line-wins"
    elif position.turn is not you:
        kind = "line-blocks-one" if strokes else "line-you-play"
    else:
        kind = "line-forks" if len(rules.block(position)) > 1 else "line-they-play"
    return Remark((Fact(kind, you, line[-1]),), strokes=strokes, ghosts=line)


# The ideas, and the positions that each drill poses


def _rule_idea(text: str) -> Idea:
    """The idea of the rule that is to be followed in a position."""
    board = Board.parse(text)
    rule, (move, *_) = ruling(board)
    strokes = _threats(board.play(move), board.turn)
    if rule in ("block", "take-danger"):
        strokes = _reason(board, rule, move).strokes
    lit = tuple(rules.danger_cells(board)) if rule in ("take-danger", "force-block") else (move,)
    ghosts: tuple[Move, ...] = () if rule == "take-danger" else (move,)
    if rule == "force-block":
        ghosts += tuple(rules.block(board.play(move)))
    elif rule == "open-x":
        lit, strokes = CORNERS, ()
    fact = Fact(f"idea-{rule}", board.turn)
    return Idea(Question(board), Remark((fact,), lit, strokes, ghosts))


def _checklist_idea(text: str) -> Idea:
    """The order of the rules, in a position where a win comes before a block."""
    board = Board.parse(text)
    strokes = _threats(board, board.turn) + _threats(board, board.turn.other)
    wins = tuple(rules.win(board))
    return Idea(Question(board), Remark((Fact("idea-checklist", board.turn),), wins, strokes, wins))


def _needs(rule: str) -> Callable[[Board], bool]:
    """A test for positions where a rule applies, and a wrong move is there to be made."""

    def fits(board: Board) -> bool:
        applies, moves = ruling(board)
        if applies != rule:
            return False
        sound = sound_moves(board)
        if rule in ("win", "fork"):  # any other way to win would not show the idea
            return sound == sorted(moves)
        return outcome(board) == 0 and set(moves) <= set(sound) < set(board.legal_moves())

    return fits


def _has(marks: int, centre: Mark | None, corners: int) -> Callable[[Board], bool]:
    """A test for openings, by the count of marks, the one in the centre, and those in corners."""

    def fits(board: Board) -> bool:
        in_corners = sum(bool(board[cell]) for cell in CORNERS)
        return (marks_on(board), board[CENTRE], in_corners) == (marks, centre, corners)

    return fits


def _is_trap(board: Board) -> bool:
    """Whether O has begun by the rule, and X's second move has made several danger cells."""
    has_begun_well = board[CENTRE] is Mark.O or (
        board[CENTRE] and any(board[cell] is Mark.O for cell in CORNERS)
    )
    return marks_on(board) == 3 and bool(has_begun_well) and _needs("force-block")(board)


_FORCE_IDEA = _rule_idea("X../.O./..X")
_X_IDEA, _O_IDEA = _rule_idea(".../.../..."), _rule_idea("X../.../...")
_GAME_IDEA = _checklist_idea("X.O/..O/X..")
DRILLS: dict[str, Drill] = {
    "win": RuleDrill(_rule_idea("XX./O../.O."), Mark.X, _needs("win")),
    "block": RuleDrill(_rule_idea("X../OO./.X."), Mark.X, _needs("block")),
    "fork": RuleDrill(_rule_idea("XO./.X./..O"), Mark.X, _needs("fork")),
    "take-danger": RuleDrill(_rule_idea(".X./XO./..."), Mark.O, _needs("take-danger")),
    "force-block": RuleDrill(_FORCE_IDEA, Mark.O, _needs("force-block")),
    "x-first": RuleDrill(_X_IDEA, Mark.X, _has(0, None, 0)),
    "x-after-corner": RuleDrill(_X_IDEA, Mark.X, _has(2, Mark.X, 1)),
    "x-after-side": RuleDrill(_X_IDEA, Mark.X, _has(2, Mark.X, 0)),
    "o-after-corner": RuleDrill(_O_IDEA, Mark.O, _has(1, None, 1)),
    "o-after-centre": RuleDrill(_O_IDEA, Mark.O, _has(1, Mark.X, 0)),
    "o-after-side": RuleDrill(_O_IDEA, Mark.O, _has(1, None, 0)),
    "o-trap": RuleDrill(_FORCE_IDEA, Mark.O, _is_trap),
    "game-as-x": GameDrill(_GAME_IDEA, Mark.X),
    "game-as-o": GameDrill(_GAME_IDEA, Mark.O),
}


def drill_for(board: Board) -> str | None:
    """The name of the drill whose rule gives a sound move in a position, if any does."""
    rule = sound_rule(board)
    if rule == "open-x":
        return "x-after-side"
    if rule == "open-o":
        in_corner = any(board[cell] for cell in CORNERS)
        return "o-after-" + ("centre" if board[CENTRE] else "corner" if in_corner else "side")
    return None if rule == "any" else rule
