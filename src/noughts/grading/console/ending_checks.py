"""The checks `wins` and `draw`: does a game end just when it should? `results` judges its words."""

from functools import partial

from noughts.coach.places import LINES
from noughts.grading.checks import Check
from noughts.grading.console.endings import Ending, Endings
from noughts.grading.console.flaws import (
    EXPECT_DRAW,
    EXPECT_NEXT_TURN,
    EXPECT_NO_WINNER,
    Flaw,
    FlawKind,
    expect_win,
)
from noughts.grading.console.games import PASSED, FailedGame, combine
from noughts.grading.console.results import Results
from noughts.grading.console.scenarios import CELLS, board_after, same_win
from noughts.grading.console.vocabulary import surely_says_draw
from noughts.grading.console.winner_names import WinnerNames


class EndingChecks:
    """Judges the won games and the drawn games that a program has played."""

    def __init__(self, endings: Endings) -> None:
        self._endings = endings
        self._results = Results(endings.turns, endings.wins, endings.draws, WinnerNames)
        self._ever_ends = any(each.is_over for each in endings.wins + endings.draws)
        self._missed_wins = [each for each in endings.line_wins if each.goes_on]

    def wins(self) -> Check:
        """Every line wins for each player, also on the ninth move, and nothing else does."""
        won = self._endings.judged(self._endings.wins, self._judge_win)
        drawn = self._endings.judged(self._endings.draws, self._judge_no_winner)
        return combine([*won, *(check for check in drawn if not _is_early_draw(check))])

    def draw(self) -> Check:
        """A full board with no line ends the game, as a draw."""
        # A game that went wrong before it could be drawn is for `wins` to report.
        tried = [
            each
            for each in self._endings.draws
            if (check := self._judge_no_winner(each)).passed or _is_early_draw(check)
        ]
        if not tried:
            return Check(None, "No game reached a full board, so a draw could not be tried.")
        return combine(self._endings.judged(tried, self._judge_draw))

    def _judge_win(self, ending: Ending) -> Check:
        """A won game must end at its last move, and give the right result."""
        if check := self._judge_earlier_moves(ending):
            return check
        if ending.moves != ending.planned:
            if self._results.foresees_win(ending):
                return ending.undecided("It names the winner before the last move is on the board.")
            return ending.failed(Flaw(FlawKind.ENDS_TOO_SOON), EXPECT_NEXT_TURN)
        expected, missed = expect_win(ending.winner), partial(self._missed_win, ending)
        if check := ending.judge_stop(FlawKind.BREAKS_ON_WIN, missed, expected, self._ever_ends):
            return check
        if len(ending.moves) == len(CELLS) and self._is_line_missed(ending):
            return ending.undecided("Its line is not counted in a shorter game.")
        return self._results.judge_win(ending)

    def _judge_no_winner(self, ending: Ending) -> Check:
        """Nobody may win a drawn game. If every full board is called a win, `draw` reports it."""
        if check := self._judge_earlier_moves(ending):
            return check
        is_early = ending.moves != ending.planned
        if (self._results.knows_draws or is_early) and self._results.reads_as_win(ending):
            return ending.failed(Flaw(FlawKind.FALSE_WINNER), EXPECT_NO_WINNER)
        return PASSED

    def _judge_draw(self, ending: Ending) -> Check:
        """A drawn game must end at its last move, and give the right result."""
        if check := self._judge_earlier_moves(ending):
            return check
        breaks, missed = FlawKind.BREAKS_ON_DRAW, partial(Flaw, FlawKind.DRAW_MISSED)
        if check := ending.judge_stop(breaks, missed, EXPECT_DRAW, self._ever_ends):
            return check
        # It is right to stop when the last cell cannot matter, but not when it would win.
        if ending.moves != ending.planned and all(
            win.moves != win.planned and not self._results.foresees_win(win)
            for win in self._endings.ninth_move_wins
        ):
            return ending.failed(Flaw(FlawKind.ALWAYS_ENDS_AT_EIGHT), EXPECT_DRAW)
        return self._results.judge_draw(ending)

    def _judge_earlier_moves(self, ending: Ending) -> Check | None:
        """A check for what went wrong before a game's last move, or None if nothing did."""
        if ending.is_reached:
            return None
        game, moves = ending.game, ending.moves
        done = game.moves_followed(moves)
        # It may have ended a move before it stopped following, and then asked "Play again?".
        for n in range(max(done, 1), min(done + 2, ending.n)):
            reply, lines = game.reply(n), self._endings.turns.announcement(game, n)
            if reply.is_broken:
                flaw = Flaw(FlawKind.BREAKS_AFTER_LEGAL_MOVE, state=reply.state)
            elif any(map(surely_says_draw, lines)):
                flaw = Flaw(FlawKind.DRAW_TOO_SOON)
            elif self._results.is_result(lines) or not reply.is_waiting:
                flaw = Flaw(FlawKind.ENDS_TOO_SOON)
            else:
                continue
            return game.failed(n, moves[:n], flaw, EXPECT_NEXT_TURN)
        return game.undecided(done + 1, "The board that it prints stopped following the moves.")

    def _is_line_missed(self, ending: Ending) -> bool:
        """Whether a line that wins this game is known not to count."""
        cells = set(board_after(ending.moves).winning_cells())
        return any(
            cells >= set(board_after(each.moves).winning_cells()) for each in self._missed_wins
        )

    def _missed_win(self, ending: Ending) -> Flaw:
        """The flaw of a won game that goes on, as widely as the other games show it to hold."""
        missed = [
            (tuple(board_after(each.moves).winning_cells()), each.last_mover)
            for each in self._missed_wins
        ]
        moves, player = ending.moves, ending.last_mover
        line = next(each for each in LINES if set(each) <= set(moves[player::2]))
        if len(missed) == len(self._endings.line_wins):
            return Flaw(FlawKind.NO_LINE_WINS)
        if all((each, player) in missed for each in LINES):
            return Flaw(FlawKind.PLAYER_NEVER_WINS, player=ending.winner)
        if len(moves) == len(CELLS) and (line, player) not in missed:
            return Flaw(FlawKind.NINTH_MOVE_WIN_MISSED)
        if len(moves) < len(CELLS) and not self._endings.play(same_win(moves)).goes_on:
            return Flaw(FlawKind.LINE_SOMETIMES_WINS, line=line)
        if (line, 1 - player) in missed:
            return Flaw(FlawKind.LINE_NEVER_WINS, line=line)
        return Flaw(FlawKind.LINE_NEVER_WINS_FOR_PLAYER, line=line, player=ending.winner)


def _is_early_draw(check: Check) -> bool:
    return isinstance(check, FailedGame) and check.flaw.kind is FlawKind.DRAW_TOO_SOON
