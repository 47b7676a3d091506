"""Puzzles against the oracle, a sitting of them, and "Warn me"."""

from collections import Counter

import pytest

import oracle
from noughts import Board, IllegalMoveError, Mark, TicTacToe
from noughts.coach import Puzzle
from noughts.coach.analysis import warning
from noughts.coach.composer import CLASSIC_THEMES, compose
from noughts.engine import Verdict
from noughts.rules import SavedGameError
from noughts.session import InlineRunner, Practice, Session
from noughts.session.practice import my_puzzles
from support import game_of, open_positions

LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (1, 0), (2, 1)]


def keeping(board):
    return [m for m in board.legal_moves() if oracle.verdict(board, m)[0] == oracle.result(board)]


def check_answers(puzzle):
    assert list(puzzle.answers) == keeping(puzzle.board) != list(puzzle.board.legal_moves())


@pytest.mark.parametrize("theme", CLASSIC_THEMES)
def test_a_3x3_puzzle_asks_what_its_theme_says_in_every_orientation(theme):
    puzzles = [compose(Board(), theme, seed) for seed in range(80)]
    for puzzle in puzzles:
        check_answers(puzzle)
        board, answers = puzzle.board, list(puzzle.answers)
        rows, me, them = oracle.rows_of(board), board.turn, board.turn.other
        assert puzzle.theme == theme
        if theme in ("win", "block"):
            assert answers == oracle.threats(rows, 3, me if theme == "win" else them)
            continue
        assert oracle.threats(rows, 3, me) == oracle.threats(rows, 3, them) == []
        if theme == "fork":
            assert answers == oracle.forks(rows, 3, me)
        else:
            wrong = set(board.legal_moves()) - set(answers)
            assert {oracle.verdict(board, move) for move in wrong} == {(them, 4)}
    assert {move for each in puzzles for move in each.answers} >= {*Board().legal_moves()} - {
        (1, 1)
    }
    assert {each.board.turn for each in puzzles} == {"X", "O"}


@pytest.mark.parametrize(
    "empty", [Board(4, 3), Board(4, k=3), Board(4), Board(5, 3, k=4)], ids=repr
)
@pytest.mark.parametrize("moves", [2, 3])
def test_a_win_in_n_on_a_small_board_is_the_quickest(empty, moves):
    puzzle = compose(empty, f"win-in-{moves}", 1)
    check_answers(puzzle)
    quickest = min(oracle.verdict(puzzle.board, move)[1] for move in puzzle.answers)
    assert puzzle.theme == f"win-in-{(quickest + 1) // 2}"


@pytest.mark.parametrize("moves", [2, 3, 4])
def test_every_move_of_a_15x15_puzzle_is_played_out_to_its_result(moves):
    puzzle = compose(Board(15), f"win-in-{moves}", 1)
    me = puzzle.board.turn
    assert (puzzle.theme, len(puzzle.reports[0].line)) == (f"win-in-{moves}", 2 * moves - 1)
    assert 0 < len(puzzle.answers) < len(puzzle.reports) == len(puzzle.board.legal_moves())
    for report in puzzle.reports:
        winner = me if report.move in puzzle.answers else me.other
        assert oracle.replay(puzzle.board, report.line)[0] == winner


def test_a_draw_is_a_right_answer_where_no_win_is_known():
    board = Board(4)
    verdicts = [
        Verdict(move, "draw" if move.col else "unknown", None) for move in board.legal_moves()
    ]
    assert Puzzle.of(board, "mistake", verdicts).answers == tuple(board.legal_moves())


class Pupil:
    """A sitting of puzzles whose computer answers at once."""

    THEMES = (("Win", "win"), ("Stop", "block"), ("Give", "fork"), ("Don't", "stop-fork"))

    def __init__(self, empty=None, **options):
        self.runner = InlineRunner()
        self.practice = Practice(self.runner, empty or Board(), seed=1, **options)
        self.next()

    @property
    def now(self):
        return self.practice.snapshot()

    def wait(self):
        while self.runner.waiting:
            self.runner.run_newest()

    def next(self):
        self.practice.next()
        self.wait()

    def play(self, move):
        self.practice.play(self.now.board.turn, move, self.now.revision)
        self.wait()

    def err(self):
        self.play(min(set(self.now.legal_moves) - set(keeping(self.now.board))))

    def sit(self, errs=()):
        """Do every puzzle, with a wrong first try at some. Return their tasks and positions."""
        posed = []
        while not self.practice.is_done:
            posed.append((dict(self.THEMES).get(self.now.status.split()[0]), self.now.board))
            if self.practice.number in errs:
                self.err()
            while self.now.phase == "asking":
                self.play(keeping(self.now.board)[0])
            self.next()
        return zip(*posed, strict=True)


def test_themes_rise_and_no_position_comes_twice():
    you = Pupil()
    themes, boards = you.sit()
    assert list(themes) == [theme for theme in CLASSIC_THEMES for _ in range(2)]
    assert (len(set(boards)), you.now.status) == (8, "8 of 8 right first time")


def test_a_missed_theme_comes_back_sooner():
    you = Pupil()
    themes, _ = you.sit(errs=[2, 8])
    assert themes[:5] == ("win", "win", "block", "win", "block")
    assert you.now.status == "6 of 8 right first time"


def test_a_wrong_answer_is_refuted_and_asked_again():
    you = Pupil(count=4)
    you.play(keeping(you.now.board)[0])
    you.next()
    before = you.now
    you.err()
    assert (you.now.board, you.now.status) == (before.board, before.status)
    line = [ghost.move for ghost in you.now.advice.sketch.ghosts]
    assert oracle.replay(before.board, line)[0] == before.board.turn.other
    assert "It does not block" in you.now.advice.words
    with pytest.raises(IllegalMoveError):
        you.play(min(set(Board().legal_moves()) - set(before.legal_moves)))
    you.practice.play(before.board.turn, keeping(before.board)[0], before.revision - 1)
    you.next()
    assert you.now.board == before.board


@pytest.mark.parametrize("empty", [Board(4, k=3), Board(15)], ids=["4x4", "15x15"])
def test_a_win_is_played_out_and_a_hint_is_no_first_try(empty):
    you = Pupil(empty, count=1)
    me = you.now.board.turn
    while you.now.phase == "asking":
        you.practice.give_hint()
        you.play(you.now.advice.hint)
        assert you.now.advice.words.startswith("Yes!")
    assert (oracle.replay(you.now.start, you.now.moves)[0], len(you.now.moves)) == (me, 3)
    assert you.now.status == "0 of 1 right first time"


def save_lost_game(home, loser):
    game = game_of(*LOST_BY_O)
    game.players = {Mark.X: "human", Mark.O: loser}
    (home / "finished").mkdir(exist_ok=True)
    game.save(home / "finished" / f"{len(list(home.glob('*/*.json')))}.json")


@pytest.mark.parametrize("person", ["human", "Ann", "human:hard"])
def test_ones_own_mistakes_come_from_the_saved_games_of_people(home, person):
    for computer in ("easy", "bot.py"):
        save_lost_game(home, computer)
    with pytest.raises(SavedGameError, match="No mistake"):
        my_puzzles(5)
    assert "No mistake" in Pupil(mine=True).now.trouble
    save_lost_game(home, person)
    save_lost_game(home, person)
    (puzzle,) = my_puzzles(5)
    check_answers(puzzle)
    assert list(Pupil(mine=True).sit())[1] == (Board.parse("X../.O./..X"),)


def test_a_warning_is_for_just_the_moves_that_lose_at_once_and_need_not():
    warned = Counter()
    for board in open_positions():
        fatal = [m for m in board.legal_moves() if oracle.verdict(board, m)[1] == 2]
        for move in board.legal_moves():
            report = warning(board, move)
            assert bool(report) == (move in fatal and len(fatal) < len(board.legal_moves()))
            assert not report or oracle.replay(board, report.line)[0] == board.turn.other
            warned[bool(report)] += 1
    assert warned[True]


@pytest.mark.parametrize("then", [(2, 2), (0, 2)], ids=["insists", "takes it back"])
def test_warn_me_holds_a_move_back_once(then):
    session = Session(InlineRunner(), saves=False)
    session.open(TicTacToe(Board.parse("XX./O../...")))
    session.adviser.warns = True
    session.play(Mark.O, (2, 2), session.snapshot().revision)
    now = session.snapshot()
    assert now.advice.words.startswith("Careful! Then X can win in the top right corner (0, 2).")
    assert (now.moves, now.advice.sketch.strokes) == ((), (("X", (0, 0), (0, 2)),))
    session.play(Mark.O, then, now.revision)
    assert (session.snapshot().moves, session.snapshot().advice.words) == ((then,), "")
