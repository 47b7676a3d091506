"""A run of puzzles, and "Warn me"."""

import pytest

import oracle
from noughts import Board, IllegalMoveError, Mark, TicTacToe
from noughts.coach import Reader
from noughts.coach.composer import CLASSIC_THEMES
from noughts.presenter.words import advice_words, status
from noughts.rules import SavedGameError
from noughts.session import InlineRunner, Session
from noughts.session.practice import Practice, my_puzzles, new_practice
from support import check_answers, game_of, keeping

LOST_BY_O = [(0, 0), (1, 1), (2, 2), (0, 2), (2, 0), (1, 0), (2, 1)]


class Pupil:
    """A sitting of puzzles whose computer answers at once."""

    def __init__(self, empty=None, **options):
        self.runner = InlineRunner()
        self.practice = Practice(self.runner, new_practice(empty or Board(), seed=1, **options))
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
            posed.append((self.practice.state().puzzle.theme, self.now.board))
            if self.now.practice.number in errs:
                self.err()
            while self.now.phase == "asking":
                self.play(keeping(self.now.board)[0])
            self.next()
        return zip(*posed, strict=True)


def test_themes_rise_and_no_position_comes_twice():
    you = Pupil()
    themes, boards = you.sit()
    assert list(themes) == [theme for theme in CLASSIC_THEMES for _ in range(2)]
    assert (len(set(boards)), status(you.now)) == (8, "8 of 8 right first time")


def test_a_missed_theme_comes_back_sooner():
    you = Pupil()
    themes, _ = you.sit(errs=[2, 8])
    assert themes[:5] == ("win", "win", "block", "win", "block")
    assert status(you.now) == "6 of 8 right first time"


def test_a_wrong_answer_is_refuted_and_asked_again():
    you = Pupil(count=4)
    you.play(keeping(you.now.board)[0])
    you.next()
    before = you.now
    you.err()
    assert (you.now.board, status(you.now)) == (before.board, status(before))
    line = you.now.advice.refuted.line
    assert oracle.replay(before.board, line)[0] == before.board.turn.other
    assert "It does not block" in advice_words(you.now, Reader())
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
        you.play(you.now.advice.hint.move)
        assert advice_words(you.now, Reader()).startswith("Yes!")
    assert (oracle.replay(you.now.start, you.now.moves)[0], len(you.now.moves)) == (me, 3)
    assert status(you.now) == "0 of 1 right first time"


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


@pytest.mark.parametrize("then", [(2, 2), (0, 2)], ids=["insists", "takes it back"])
def test_warn_me_holds_a_move_back_once(then):
    session = Session(InlineRunner(), saves=False)
    session.open(TicTacToe(Board.parse("XX./O../...")))
    session.adviser.give_warnings(True)
    session.play(Mark.O, (2, 2), session.snapshot().revision)
    now = session.snapshot()
    assert advice_words(now, Reader()).startswith(
        "Careful! Then X can win in the top right corner (0, 2)."
    )
    assert (now.moves, now.advice.refuted.strokes) == ((), (("X", (0, 0), (0, 2)),))
    session.play(Mark.O, then, now.revision)
    assert (session.snapshot().moves, session.snapshot().advice.facts) == ((then,), ())
