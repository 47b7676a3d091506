"""The puzzles on ultimate's rules. Each asks for a move that does something, not for the best."""

from abc import abstractmethod
from collections.abc import Iterator
from random import Random

from noughts.coach.facts import Fact, Stroke, strokes_for
from noughts.coach.lessons.drill import Drill, Idea, Question, Remark, random_questions
from noughts.coach.ultimate import small_lines
from noughts.rules import Board, Mark, Move, UltimateBoard, winning_moves
from noughts.rules.ultimate import board_of, cell_in, sends_to

FEWEST_CHOICES = 4  # in a puzzle


class UltimateDrill(Drill):
    """Positions from random games, in which some of X's moves do a task and some do not."""

    name: str  # its sentences are "task-NAME", "ask-NAME" and "does-NAME"
    most_marks = 24  # a crowded board would hide the idea

    @abstractmethod
    def does_task(self, question: Question, move: Move) -> bool:
        """Whether a move does what is asked."""

    @abstractmethod
    def fitting(self, question: Question, random: Random) -> Question | None:
        """The question that this drill could ask of a position, if any."""

    def questions(self, random: Random) -> Iterator[Question]:
        while True:  # each puzzle is from a game of its own
            games = random_questions(UltimateBoard(), random, self.most_marks)
            yield next(filter(None, (self._puzzle(each, random) for each in games)))

    def task(self, question: Question) -> Fact:
        return Fact(f"task-{self.name}", Mark.X, question.goal)

    def prompt(self, question: Question) -> Remark:
        facts = Fact("you-are", Mark.X), Fact(f"ask-{self.name}", Mark.X, question.goal)
        return Remark(facts, boards=(board_of(question.goal),) if question.goal else ())

    def answers(self, question: Question) -> list[Move]:
        return [move for move in question.board.legal_moves() if self.does_task(question, move)]

    def hint(self, question: Question) -> Remark:
        move = self.answers(question)[0]
        facts = Fact("try-here", Mark.X), self._explain_move(move)
        return _picture(question.board, move)._replace(facts=facts, ghosts=(), hint=move)

    def praise(self, question: Question, move: Move) -> Remark:
        strokes = _picture(question.board, move).strokes
        return Remark((Fact("yes", Mark.X), self._explain_move(move)), strokes=strokes)

    def refutation(self, question: Question, move: Move) -> list[Remark]:
        after, target = question.board.play(move), _target(move)
        is_free = after.small_boards()[sends_to(move)].is_closed
        fact = Fact("sends-to-closed" if is_free else "sends-elsewhere", Mark.X, target)
        return [Remark((fact,), ghosts=(move,), boards=_due_boards(after))]

    def _explain_move(self, move: Move) -> Fact:
        """What a right move does."""
        return Fact(f"does-{self.name}", Mark.X, _target(move))

    def _puzzle(self, position: Question, random: Random) -> Question | None:
        board, choices = position.board, len(position.board.legal_moves())
        if board.turn is not Mark.X or choices < FEWEST_CHOICES:
            return None
        question = self.fitting(position, random)
        if not question or not 0 < len(answers := self.answers(question)) < choices:
            return None
        return question if set(winning_moves(board)) <= set(answers) else None


class Sending(UltimateDrill):
    """Send O to a given small board."""

    name = "send"

    def does_task(self, question: Question, move: Move) -> bool:
        return _target(move) == question.goal

    def fitting(self, question: Question, random: Random) -> Question | None:
        """The goal is not the board that X plays in, or there would be nothing to see."""
        goal = random.randrange(9)
        if not question.last or sends_to(question.last) == goal:
            return None
        is_early = not any(small.is_closed for small in question.board.small_boards())
        return question._replace(goal=cell_in(goal, 0)) if is_early else None


class WinningBoard(UltimateDrill):
    """Win the small board that X has been sent to."""

    name = "win-board"

    def does_task(self, question: Question, move: Move) -> bool:
        return bool(_lines_won(question.board, move))

    def fitting(self, question: Question, random: Random) -> Question | None:
        return None if is_free_move(question.board) else question

    def refutation(self, question: Question, move: Move) -> list[Remark]:
        (sending,) = super().refutation(question, move)
        return [sending._replace(facts=(Fact("wins-no-board", Mark.X), *sending.facts))]


class WinningGame(WinningBoard):
    """Win a third small board in a row."""

    name = "win-game"
    most_marks = 50

    def does_task(self, question: Question, move: Move) -> bool:
        return bool(question.board.play(move).winner())

    def fitting(self, question: Question, random: Random) -> Question | None:
        return question

    def refutation(self, question: Question, move: Move) -> list[Remark]:
        if strokes := _lines_won(question.board, move):
            return [Remark((Fact("wins-other-board", Mark.X),), strokes=strokes, ghosts=(move,))]
        return super().refutation(question, move)


class PlayingAnywhere(WinningBoard):
    """X has been sent to a closed board, and can win another."""

    name = "anywhere"

    def fitting(self, question: Question, random: Random) -> Question | None:
        return question if question.last and is_free_move(question.board) else None


class AvoidingClosed(UltimateDrill):
    """Do not send O to a closed board."""

    name = "avoid-closed"
    most_marks = 34

    def does_task(self, question: Question, move: Move) -> bool:
        return not question.board.play(move).small_boards()[sends_to(move)].is_closed

    def fitting(self, question: Question, random: Random) -> Question | None:
        """Several moves must be wrong, or a guess would do. No move may end the game."""
        board = question.board
        closed = [small.is_closed for small in board.small_boards()]
        wrong = sum(closed[sends_to(move)] for move in board.legal_moves())
        return None if wrong < 2 or is_free_move(board) or winning_moves(board) else question


def is_free_move(board: Board) -> bool:
    """Whether the side to move may choose among several small boards."""
    moves = board.legal_moves()
    return any(board_of(move) != board_of(moves[0]) for move in moves)


def _target(move: Move) -> Move:
    """The first cell of the small board to which a move sends the other side."""
    return cell_in(sends_to(move), 0)


def _due_boards(board: Board) -> tuple[int, ...]:
    return tuple(number for number, small in enumerate(board.small_boards()) if small.is_due)


def _lines_won(board: Board, move: Move) -> tuple[Stroke, ...]:
    """The lines with which a move wins its small board."""
    return small_lines(board, move, board.turn, 2)


def _picture(board: Board, move: Move) -> Remark:
    """What a move would do: the lines that it makes or, with none, where it sends O."""
    after = board.play(move)
    strokes = _lines_won(board, move) + strokes_for(board.turn, after.winning_runs())
    return Remark((), strokes=strokes, ghosts=(move,), boards=() if strokes else _due_boards(after))


def _idea(kind: str, moves: str) -> Idea:
    """The idea of the last of some moves. Each is written as its small board and its place."""
    *earlier, move = (cell_in(int(each[0]), int(each[1])) for each in moves.split())
    question = Question(UltimateBoard())
    for each in earlier:
        question = Question(question.board.play(each), each)
    facts = (Fact(kind, Mark.X, _target(move)),)
    if question.last and is_free_move(question.board):  # the open boards are the picture
        return Idea(question, Remark(facts, lit=(question.last,)))
    return Idea(question, _picture(question.board, move)._replace(facts=facts, lit=(move,)))


_CLOSED_IDEA = _idea("idea-closed", "40 04 41 14 42 24 88")
DRILLS: dict[str, Drill] = {
    "send": Sending(_idea("idea-send", "00 04 42")),
    "win-board": WinningBoard(_idea("idea-win-board", "40 04 41 14 42")),
    "win-game": WinningGame(
        _idea("idea-win-game", "03 30 04 40 05 51 13 31 14 41 15 52 26 62 27 72 28")
    ),
    "anywhere": PlayingAnywhere(_CLOSED_IDEA),
    "avoid-closed": AvoidingClosed(_CLOSED_IDEA),
}


def drill_for_loss(board: Board, move: Move) -> str | None:
    """The name of the drill that would have saved a move after which the game was lost at once."""
    if winning_moves(board):
        return "win-game"
    if all(winning_moves(board.play(each)) for each in board.legal_moves()):
        return None
    return "avoid-closed" if board.play(move).small_boards()[sends_to(move)].is_closed else "send"
