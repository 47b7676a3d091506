"""Can a 3×3 bot lose? Try every line of play against it, as X and as O."""

import math
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Literal

from noughts.arena.entrants import ArenaPlayer, Entrant, entrant_for
from noughts.arena.options import Interrupted, Progress, checked_settings, event_seed, job_count
from noughts.arena.pool import Pool, has_result, wait_for_result
from noughts.coach import Mistake, review
from noughts.engine.minimax import outcome, plies_to_win
from noughts.game import Player, replayed
from noughts.players.bot import BotPlayer
from noughts.players.forfeit import Fault, ForfeitError
from noughts.players.in_process import seeded_global_random
from noughts.players.specs import DEFAULT_TIMEOUT_SECONDS, Settings, make_player
from noughts.rules import Board, Mark, Move

ROUNDS = 8  # how often a quick bot is asked about each position
ROUNDS_SECONDS = 0.05  # for all the rounds of one position, though it is always asked twice
RESAMPLES = 500  # more questions for each move of the game, shared by the positions in doubt
RESAMPLE_SECONDS = 0.5  # the time that those may take
NOISY_BYTES = 50_000  # printed in one move, to earn a note

Line = tuple[Move, ...]
Verdict = Literal["beaten", "faulty", "unbeaten", "unproven"]


@dataclass(frozen=True)
class BotCheck:
    """A bot's verdict, and the evidence.

    `moves` is the shortest game that a beaten bot loses as `side`, with `mistake` the move that
    lost it; or the game up to a faulty bot's `fault`. `slips` counts the positions in which it
    could force a win and did not keep it, and `slip` is the one with the quickest win. `note` is
    advice that does not bear on the verdict.
    """

    name: str
    verdict: Verdict
    positions: int
    slips: int
    moves: Line = ()
    side: Mark | None = None
    mistake: Mistake | None = None
    fault: Fault | None = None
    note: str = ""
    slip: Mistake | None = None

    @property
    def failed(self) -> bool:
        """Whether the bot was beaten or is faulty."""
        return self.verdict in ("beaten", "faulty")

    @property
    def moves_text(self) -> str:
        """The moves, each with its mark."""
        return ", ".join(f"{'XO'[n % 2]} {move}" for n, move in enumerate(self.moves))

    @property
    def evidence(self) -> str:
        """Why the bot has its verdict, in a line."""
        if self.fault:
            place = f"{self.fault.place}, " if self.fault.board else ""
            return place + self.fault.summary
        if mistake := self.mistake:
            return f"in {mistake.board}, plays {mistake.move}; {mistake.better} is better"
        return "its answers vary" if self.verdict == "unproven" else ""


def check_bot(
    bot: ArenaPlayer, *, timeout: float = DEFAULT_TIMEOUT_SECONDS, seed: int = 0
) -> BotCheck:
    """Check one bot. A function or a `Player` is checked in this process, with no limits.

    >>> check_bot("easy").verdict
    'beaten'
    """
    if isinstance(bot, BotPlayer):  # the grader's, which has a process and reports its own faults
        return _LossSearch(str(bot), bot, event_seed(seed)).run()
    entrant = entrant_for(bot)
    if entrant.in_process:
        with seeded_global_random(seed := event_seed(seed)):
            return _LossSearch(entrant.name, entrant.in_process, seed).run()
    return check_class([entrant], timeout=timeout, seed=seed)[0]


def check_class(
    entrants: Sequence[Entrant],
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress = lambda done: None,
) -> list[BotCheck]:
    """Check many bots, several at a time. Ctrl-C raises `Interrupted`, with the finished checks."""
    settings, seed = checked_settings(None, timeout), event_seed(seed)
    pool = Pool(job_count(jobs))
    futures: list[Future[BotCheck]] = []
    try:
        for entrant in entrants:
            futures.append(pool.submit(_check_entrant, pool, settings, seed, entrant))
        for done, future in enumerate(futures, 1):
            wait_for_result(future)
            progress(done)
    except KeyboardInterrupt:
        # Gathered before the pool closes, as a bot that we kill would look faulty.
        raise Interrupted([each.result() for each in futures if has_result(each)]) from None
    finally:
        pool.close()
    return [each.result() for each in futures]


def _check_entrant(pool: Pool, settings: Settings, seed: int, entrant: Entrant) -> BotCheck:
    if fault := entrant.missing_bot():
        return BotCheck(entrant.name, "faulty", positions=0, slips=0, fault=fault)
    player = make_player(entrant.spec, settings, seed)
    with pool.borrow(entrant, lambda: player, keep=False):
        return _LossSearch(entrant.name, player, seed).run()


def _printing_note(player: Player) -> str:
    """A note for the author of a bot that prints a great deal, or else ""."""
    if not isinstance(player, BotPlayer) or player.most_printed.byte_count < NOISY_BYTES:
        return ""
    size, lines = player.most_printed
    amount = f"{lines:,} lines" if lines >= 100 else f"{size:,} bytes"
    return f"It printed {amount} in one move. Is there a forgotten print()?"


@dataclass
class _Answers:
    """What the bot has said about one position."""

    line: Line  # the shortest game that leads there
    moves: list[Move] = field(default_factory=list)
    asked: int = 0
    quickest_seconds: float = math.inf  # unlike a total, an import or a pause leaves no trace

    def should_ask_again(self, times: int, seconds: float) -> bool:
        """Whether to ask again, if the position is allowed so many questions and so much time."""
        if self.asked < 2:
            return True
        return self.asked < times and self.asked * self.quickest_seconds < seconds


class _LossSearch:
    """Searches the game tree several times, following every answer that the bot has ever given."""

    def __init__(self, name: str, player: Player, seed: int) -> None:
        self._name, self._player, self._seed = name, player, seed
        self._answers: dict[Board, _Answers] = {}
        self._line: Line = ()  # the game up to the position that is being asked about

    def run(self) -> BotCheck:
        """Check the bot, as X and as O."""
        try:
            losses = self._find_losses()
            if self._resample():
                losses = self._find_losses()
        except ForfeitError as error:
            fault = replace(error.fault, name=self._name)
            return replace(
                self._report("faulty", self._line),
                side=replayed(self._line).board.turn,
                fault=fault,
            )
        if not losses:
            is_deterministic = all(len(each.moves) == 1 for each in self._answers.values())
            return self._report("unbeaten" if is_deterministic else "unproven")
        game = replayed(min(losses, key=len))
        mistakes = review(game, seconds=None).mistakes
        side = game.board.turn
        losing = [each for each in mistakes if each.board.turn is side][-1]
        return replace(self._report("beaten", game.moves), side=side, mistake=losing)

    def _find_losses(self) -> list[Line]:
        """Search `ROUNDS` times, and return the games that any of the bot's answers lose."""
        for _ in range(ROUNDS):
            losses = list(self._search_once())
        return losses

    def _resample(self) -> bool:
        """Ask many more times where the bot varies, and at the opening, which is in every game.

        Say whether that drew a new answer from it.
        """
        layers: defaultdict[int, dict[Board, _Answers]] = defaultdict(dict)
        for board, answers in self._answers.items():
            if len(answers.moves) > 1 or not answers.line:
                layers[len(answers.line)][board] = answers
        has_new_answer = False
        for layer in layers.values():
            times = ROUNDS + RESAMPLES // len(layer)
            seconds = RESAMPLE_SECONDS / len(layer)
            for board, answers in layer.items():
                while answers.should_ask_again(times, seconds):
                    has_new_answer |= self._ask(board, answers)
        return has_new_answer

    def _search_once(self) -> Iterator[Line]:
        """Yield the games that the bot loses. It is breadth first, so the shortest come first."""
        layer: dict[tuple[Mark, Board], Line] = {(side, Board()): () for side in Mark}
        while layer:
            next_layer: dict[tuple[Mark, Board], Line] = {}
            for (side, board), line in layer.items():
                if board.winner() is side.other:
                    yield line
                elif not board.is_over():
                    is_bots_turn = board.turn is side
                    moves = self._bot_moves(board, line) if is_bots_turn else board.legal_moves()
                    for move in moves:
                        next_layer.setdefault((side, board.play(move)), (*line, move))
            layer = next_layer

    def _bot_moves(self, board: Board, line: Line) -> list[Move]:
        """Every move that the bot has made in a position, once it is asked again if need be."""
        answers = self._answers.setdefault(board, _Answers(line))
        if answers.should_ask_again(ROUNDS, ROUNDS_SECONDS):
            self._ask(board, answers)
        return answers.moves

    def _ask(self, board: Board, answers: _Answers) -> bool:
        """Ask once, and say whether the answer is a new one."""
        if isinstance(self._player, BotPlayer):
            # Each question has its own seed, so one that time leaves out changes no other.
            self._player.new_game(zlib.crc32(f"{self._seed} {board} {answers.asked}".encode()))
        self._line = answers.line
        started = time.perf_counter()
        move = Move(*self._player.choose_move(board))
        answers.asked += 1
        answers.quickest_seconds = min(answers.quickest_seconds, time.perf_counter() - started)
        if is_new := move not in answers.moves:
            answers.moves.append(move)
        return is_new

    def _report(self, verdict: Verdict, moves: Line = ()) -> BotCheck:
        """The result with this verdict, and the wins that the bot let slip among its answers."""
        # A slip is a move from a won position to one that the opponent, now to move, does not lose.
        slips = {
            board: (*answers.line, move)
            for board, answers in self._answers.items()
            for move in answers.moves
            if outcome(board) > 0 and outcome(board.play(move)) >= 0
        }
        slip = None
        if slips:
            quickest_win = min(slips, key=plies_to_win)
            slip = review(replayed(slips[quickest_win]), seconds=None).mistakes[-1]
        positions, note = len(self._answers), _printing_note(self._player)
        return BotCheck(self._name, verdict, positions, len(slips), moves, note=note, slip=slip)
