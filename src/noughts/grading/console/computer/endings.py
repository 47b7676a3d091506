"""How games against the computer end: when they should, and with the right result?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from noughts.grading.checks import Check
from noughts.grading.console.computer.course import ComputerGame, Seen, Turn
from noughts.grading.console.computer.winner_names import PersonOrComputer
from noughts.grading.console.endings import Ending
from noughts.grading.console.flaws import (
    EXPECT_DRAW,
    EXPECT_NEXT_TURN,
    Flaw,
    FlawKind,
    Player,
    expect_win,
)
from noughts.grading.console.last_move import judge_last_move
from noughts.grading.console.results import Results
from noughts.grading.console.scenarios import CELLS, board_after, could_be_won
from noughts.grading.console.turns import OrdinaryTurns
from noughts.grading.console.vocabulary import surely_says_draw
from noughts.rules import Move
from noughts.text import listed

MAX_ALIKE = 2  # endings that are kept, of those that no check could tell apart


class Verdict(NamedTuple):
    """What one game shows of one check."""

    game: ComputerGame
    check: Check


class ComputerEndings:
    """Sorts games into won, drawn and cut short, and judges each."""

    def __init__(self, games: Sequence[ComputerGame]) -> None:
        self.turns = OrdinaryTurns(
            (game, turn.n)
            for game in games
            for turn, following in zip(game.turns, game.turns[1:], strict=False)
            if following.seen is not Seen.NO_BOARD
        )
        self._wins: list[tuple[ComputerGame, Ending]] = []
        self._draws: list[tuple[ComputerGame, Ending]] = []
        self._cut_short: list[tuple[ComputerGame, Turn]] = []
        alike: Counter[object] = Counter()
        for game in games:
            turn = next((each for each in game.turns if self.is_last(game, each)), None)
            if turn and (ending := self._ending(game, turn)):
                alike[likeness := _likeness(ending)] += 1
                if alike[likeness] <= MAX_ALIKE:
                    is_won = board_after(ending.planned).winner()
                    (self._wins if is_won else self._draws).append((game, ending))
            elif turn:
                self._cut_short.append((game, turn))
        wins, draws = ([ending for _, ending in each] for each in (self._wins, self._draws))
        self._results = Results(self.turns, wins, draws, PersonOrComputer)
        self._ever_ends = any(each.is_over for each in wins + draws)

    @property
    def wins_seen(self) -> str:
        """Which kinds of win were reached, in a sentence. It is empty if none was."""
        kinds = [
            f"a win for the {player.value}"
            for player in (Player.PERSON, Player.COMPUTER)
            if any(ending.winner is player for _, ending in self._wins)
        ]
        if any(len(ending.planned) == len(CELLS) for _, ending in self._wins):
            kinds.append("a win on the ninth move")
        return f"The games reached {listed(kinds)}." if kinds else ""

    def is_last(self, game: ComputerGame, turn: Turn) -> bool:
        """Whether the game is over after this turn: by the rules, or as the program has it."""
        if board_after(turn.all_moves).is_over():
            return True
        is_readable = turn.seen in (Seen.ONE_REPLY, Seen.NO_REPLY, Seen.NO_BOARD)
        if not (is_readable and self.turns.has_ended(game, turn.n)):
            return False
        lines = self.turns.announcement(game, turn.n)
        later = [each for each in game.turns if each.n > turn.n and each.seen is not Seen.NO_BOARD]
        return not later and (not game.reply(turn.n).is_waiting or bool(lines))

    def shows_board(self) -> Iterator[Verdict]:
        """Whether each game that ends shows its final board."""
        for game, ending in self._wins + self._draws:
            if ending.is_over or ending.is_shown:
                yield Verdict(game, judge_last_move(ending))

    def wins(self) -> Iterator[Verdict]:
        """Whether each line ends its game with the right winner, and nothing else ends one."""
        for game, ending in self._wins:
            yield Verdict(game, self._judge_win(ending))
        yield from self._early_ends(are_draws=False)

    def draws(self) -> Iterator[Verdict]:
        """Whether each full board ends its game as a draw, and no game is called one too soon."""
        for game, ending in self._draws:
            yield Verdict(game, self._judge_draw(ending))
        yield from self._early_ends(are_draws=True)

    def _ending(self, game: ComputerGame, turn: Turn) -> Ending | None:
        """The ending at a game's last turn, or None if the game should have gone on."""
        moves = planned = turn.all_moves
        if not turn.reply and (last_reply := _unshown_last_reply(turn)):
            moves = planned = (*moves, last_reply)
        board = board_after(moves)
        if not board.is_over():
            if could_be_won(board):
                return None
            planned = (*moves, *board.legal_moves())
        n, lines = turn.n, self.turns.announcement(game, turn.n)
        takes_another = game.fullest_board(n + 1).keys() > {*moves, *game.fullest_board(n)}
        goes_on = takes_another or self.turns.seems_to_go_on(game, n)
        return Ending(game, planned, moves, n, lines, is_reached=True, goes_on=goes_on)

    def _judge_win(self, ending: Ending) -> Check:
        breaks, missed = FlawKind.BREAKS_ON_WIN, partial(Flaw, FlawKind.LINE_MISSED)
        check = ending.judge_stop(breaks, missed, expect_win(ending.winner), self._ever_ends)
        return check or self._results.judge_win(ending)

    def _judge_draw(self, ending: Ending) -> Check:
        breaks, missed = FlawKind.BREAKS_ON_DRAW, partial(Flaw, FlawKind.DRAW_MISSED)
        check = ending.judge_stop(breaks, missed, EXPECT_DRAW, self._ever_ends)
        return check or self._results.judge_draw(ending)

    def _early_ends(self, *, are_draws: bool) -> Iterator[Verdict]:
        """The games that end while they can be won: those that are called draws, or the others."""
        for game, turn in self._cut_short:
            lines = self.turns.announcement(game, turn.n)
            if any(map(surely_says_draw, lines)) != are_draws:
                continue
            # With no reply on the board, only the words of a result prove that it has ended.
            is_sure = are_draws or not game.reply(turn.n).is_waiting
            is_shown = turn.seen is not Seen.NO_BOARD
            if (turn.reply and is_sure) or (is_shown and self._results.is_result(lines)):
                flaw = Flaw(FlawKind.DRAW_TOO_SOON if are_draws else FlawKind.ENDS_TOO_SOON)
                yield Verdict(game, game.failed(turn.n, turn.all_moves, flaw, EXPECT_NEXT_TURN))
            else:
                reason = "A game seems to end before it is decided."
                yield Verdict(game, game.undecided(turn.n, reason))


def _unshown_last_reply(turn: Turn) -> Move | None:
    """A reply that would end the game, for a program that has ended it and shown none."""
    replies = (move for move in turn.board.legal_moves() if turn.board.play(move).is_over())
    return next(replies, None)


def _likeness(ending: Ending) -> object:
    """All of an ending that any check looks at."""
    game, n = ending.game, ending.n
    result = board_after(ending.planned).is_draw(), ending.winner, len(ending.moves) == len(CELLS)
    marks = game.players_marks(ending.moves)
    return result, marks, ending.lines, ending.goes_on, game.reply(n).state, ending.is_shown
