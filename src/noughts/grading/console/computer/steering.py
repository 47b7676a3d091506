"""Choosing our moves against a student's computer, so as to reach what is still to be seen.

This is expectimax: we take the move after which we expect to see most that is new. The computer is
expected to reply as it has before, and in a new position with any move that is like its others.
"""

from collections import Counter
from collections.abc import Hashable

from noughts.grading.console.computer.course import ComputerGame
from noughts.grading.console.computer.positions import Position, positions_in
from noughts.grading.console.scenarios import Moves
from noughts.rules import Mark, Move

TIMES_WANTED = 2  # that each sight is to be seen: once to meet a fault, and once to confirm it
NEW_POSITION_WORTH = 0.05  # beside the weights of the sights, which are from 1 up
AIM_WORTH = 10.0  # for each position of a game that we want again
AIMED_END_WORTH = 200.0  # for ending as that game did


class Steering:
    """Remembers what the computer has done in each position, and what has been seen."""

    def __init__(self) -> None:
        self.is_random = False  # whether it has had two replies to the same moves
        self._is_careful = True  # whether it has always taken a win, or else blocked
        self._reply_to: dict[Moves, Move] = {}
        self._replies: dict[Position, list[Position]] = {}
        self._times_seen: Counter[Hashable] = Counter()
        self._aims: set[Position] = set()
        self._aimed_sights: dict[Hashable, int] = {}
        self._worths: dict[Mark, dict[Position, float]] = {mark: {} for mark in Mark}

    @property
    def goes_by_position(self) -> bool:
        """Whether it has had just one reply to each position, however that was reached."""
        return all(len(replies) <= 1 for replies in self._replies.values())

    def choose(self, moves: Moves) -> Move:
        """Our move after these."""
        now = positions_in(moves)[-1]
        return max(now.after, key=lambda move: self._worth(now.after[move], now.turn))

    def has_more_to_see(self, opening: Moves) -> bool:
        """Whether a game that begins so could reach anything new."""
        start = positions_in(opening)[-1]
        return self._worth(start, start.turn) > 0

    def aim_at(self, moves: Moves, our_mark: Mark) -> None:
        """From now on, seek this game, or one that ends as it does. With no moves, stop."""
        _, *positions = positions_in(moves)
        self._aims = set(positions)
        self._aimed_sights = positions[-1].sights[our_mark] if positions else {}
        self._forget_worths()

    def learn(self, game: ComputerGame) -> None:
        """Take note of a game that has been played."""
        if len(game.opening) > 1:
            return
        habits = self.is_random, self._is_careful
        our_mark = Mark.O if game.opening else Mark.X
        for count in range(not game.opening, len(game.moves), 2):
            reply = game.moves[count]
            self.is_random |= self._reply_to.setdefault(game.moves[:count], reply) != reply
        positions, has_new_sight = positions_in(game.moves), False
        for position, following in zip(positions, [*positions[1:], None], strict=True):
            if position.turn is not our_mark:
                self._learn_reply(position, following)
            for sight in position.sights[our_mark]:
                has_new_sight |= self._times_seen[sight] < TIMES_WANTED
                self._times_seen[sight] += 1
            self._worths[our_mark].pop(position, None)
        if has_new_sight or habits != (self.is_random, self._is_careful):
            self._forget_worths()

    def _learn_reply(self, position: Position, reply: Position | None) -> None:
        replies = self._replies.setdefault(position, [])  # even with no reply, it is no longer new
        if reply and reply not in replies:
            replies.append(reply)
            self._is_careful &= reply in position.after_careful_moves or position.has_fork

    def _forget_worths(self) -> None:
        for worths in self._worths.values():
            worths.clear()

    def _worth(self, position: Position, our_mark: Mark) -> float:
        """How much that is new we expect to see, from this position on."""
        worths = self._worths[our_mark]
        if position not in worths:
            worth = AIM_WORTH * (position in self._aims) + self._worth_to_come(position, our_mark)
            sights = position.sights[our_mark]
            if sights and sights == self._aimed_sights:
                worth += AIMED_END_WORTH
            for sight, weight in sights.items():
                worth += weight * max(0, 1 - self._times_seen[sight] / TIMES_WANTED)
            worths[position] = worth
        return worths[position]

    def _worth_to_come(self, position: Position, our_mark: Mark) -> float:
        if not position.after:
            return 0
        if position.turn is our_mark:
            return max([self._worth(each, our_mark) for each in position.after.values()])
        is_new = position not in self._replies
        replies = self._replies.get(position, [])
        if is_new or self.is_random:
            likely = position.after_careful_moves if self._is_careful else position.after.values()
            replies = [*replies, *likely]
        total = sum([self._worth(each, our_mark) for each in replies])
        return total / max(len(replies), 1) + NEW_POSITION_WORTH * is_new
