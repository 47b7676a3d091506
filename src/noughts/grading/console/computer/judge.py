"""The verdicts on a game against the computer. Only what the games reached is judged."""

from collections import Counter

from noughts.grading.checks import Check
from noughts.grading.console.computer.bad_moves import ComputerBadMoves
from noughts.grading.console.computer.course import ComputerGame
from noughts.grading.console.computer.endings import ComputerEndings, Verdict
from noughts.grading.console.computer.sparring import Sparring, is_lost_by_computer
from noughts.grading.console.computer.tactics import judge_chances, judge_moves, lost_game_check
from noughts.grading.console.games import FailedGame, combine, unconfirmed
from noughts.grading.console.questions import level_played
from noughts.grading.console.scenarios import board_after
from noughts.text import counted

MIN_FINISHED_GAMES = 10  # none of them lost, before we say that no loss was found


class ComputerJudge:
    """Plays a program's computer, and then answers for each check."""

    def __init__(self, sparring: Sparring) -> None:
        self._sparring, self._games = sparring, sparring.games
        self.bad_moves = ComputerBadMoves(sparring)
        self._level = level_played(sparring.program, sparring.formats[0].answers)
        sparring.explore()
        self._endings = ComputerEndings(self._games)
        if in_doubt := self._games_with_a_lone_flaw():
            sparring.repeat(in_doubt)
            self._endings = ComputerEndings(self._games)

    def first_marks(self) -> list[str]:
        """The mark of the first move in each game that began with the first answers found."""
        games = (game for game in self._games if game.input_format == self._sparring.formats[0])
        return [marks[0] for game in games if (marks := game.players_marks(game.moves))]

    def shows_board(self) -> Check:
        """Each move appears on a printed board, and so does the last."""
        return _verdict(list(self._endings.shows_board()), "No game reached its end.")

    def wins(self) -> Check:
        """Each win that was reached ends the game, for the right player."""
        verdicts, seen = list(self._endings.wins()), self._endings.wins_seen
        return _verdict(verdicts, "No game reached three in a row.", seen)

    def draw(self) -> Check:
        """Each full board that was reached ends the game, as a draw."""
        return _verdict(list(self._endings.draws()), "No game reached a full board.")

    def computer_moves(self) -> Check:
        """The computer makes one move a turn, on a free cell, while the game is open."""
        verdicts = list(judge_moves(self._games, self._endings))
        return self._with_level(_verdict(verdicts, "No game could be followed."))

    def computer_blocks(self) -> Check:
        """The computer takes a win in one move, and otherwise blocks a single threat."""
        verdicts = list(judge_chances(self._games))
        return self._with_level(_verdict(verdicts, "No game gave it a chance to win or block."))

    def never_loses(self) -> Check:
        """No game was found that the computer loses."""
        if lost := list(filter(is_lost_by_computer, self._games)):
            return self._with_level(lost_game_check(min(lost, key=lambda game: len(game.moves))))
        finished = sum(board_after(game.moves).is_over() for game in self._games)
        games = counted(len(self._games), "game")
        if self._sparring.has_tried_every_line:
            check = Check(True, f"Every line of play was tried, in {games}.")
        elif finished >= MIN_FINISHED_GAMES:
            check = Check(True, f"No loss was found in {games}, but not every line was tried.")
        else:
            check = Check(None, f"No loss was found, but only {finished} of {games} finished.")
        return self._with_level(check)

    def _with_level(self, check: Check) -> Check:
        return Check(check.passed, f"{check.evidence}\n{self._level}".strip(), check.board)

    def _games_with_a_lone_flaw(self) -> list[ComputerGame]:
        """The games with a flaw that no other game has shown."""
        verdicts = [
            *self._endings.shows_board(),
            *self._endings.wins(),
            *self._endings.draws(),
            *judge_moves(self._games, self._endings),
            *judge_chances(self._games),
        ]
        flaws = [(game, check.flaw) for game, check in verdicts if isinstance(check, FailedGame)]
        counts = Counter(flaw for _, flaw in flaws)
        return [game for game, flaw in flaws if counts[flaw] == 1]


def _verdict(verdicts: list[Verdict], if_none: str, if_passed: str = "") -> Check:
    """Many games' checks as one, in which a flaw stands only if two games have it."""
    if not verdicts:
        return Check(None, if_none)
    checks = sorted((each.check for each in verdicts), key=lambda check: len(check.evidence))
    failures = [check for check in checks if isinstance(check, FailedGame)]
    counts = Counter(check.flaw for check in failures)
    if repeated := [check for check in failures if counts[check.flaw] > 1]:
        return combine(repeated)
    if failures:
        return unconfirmed(failures[0])
    return next((check for check in checks if check.passed is None), Check(True, if_passed))
