"""What a program says in an ordinary turn, so that whatever else it says stands out."""

from collections.abc import Iterable

from noughts.grading.console.games import Game
from noughts.grading.console.vocabulary import shape, words


class OrdinaryTurns:
    """Learns from the turns after which a game is known to have gone on."""

    def __init__(self, turns: Iterable[tuple[Game, int]]) -> None:
        """Each turn is a game, and a number of entries after which it took another move."""
        turns = list(turns)
        self._prompts = {_prompt(game, n) for game, n in turns}
        openings = [(game, 0) for game, _ in turns]
        self._lines = {line for game, n in openings + turns for line in game.lines(n)}
        self._shapes = set(map(shape, self._lines))
        # Some programs print a key to the cells' numbers at every turn, which is no new game.
        keys = (_count_fresh_boards(game, n) for game, n in turns if n > 1)
        self._keys_per_turn = min(keys, default=0)

    def announcement(self, game: Game, n: int) -> tuple[str, ...]:
        """The lines of a reply that have words, and that no ordinary turn has."""
        return tuple(
            line for line in game.lines(n) if words(line) and shape(line) not in self._shapes
        )

    def is_silent(self, game: Game, n: int) -> bool:
        """Whether a reply has nothing of its own at all: not even a sign or a number."""
        return self._lines.issuperset(game.lines(n))

    def asks_for_move(self, game: Game, n: int) -> bool:
        """Whether a reply ends as an ordinary turn does, and no new game has begun."""
        fresh_boards = max(_count_fresh_boards(game, n), _count_fresh_boards(game, n + 1))
        # A new game need not show its empty board. Then it shows our next move, and any reply.
        marks_before = max(_most_marks(game, n - 1), _most_marks(game, n))
        is_wiped = 0 < _most_marks(game, n + 1) <= 2 < marks_before
        is_new_game = is_wiped or fresh_boards > self._keys_per_turn
        return self.has_usual_prompt(game, n) and not is_new_game

    def seems_to_go_on(self, game: Game, n: int) -> bool:
        """Whether a game that should be over asks for another move."""
        # A program may also wait, with no words, only to keep its window open.
        is_pause = not game.lines(n) and not game.reply(n + 1).is_waiting
        return self.asks_for_move(game, n) and not is_pause

    def has_ended(self, game: Game, n: int) -> bool:
        """Whether the game is over, though the program may wait to be asked for another."""
        if not game.reply(n).is_waiting:
            return not game.reply(n).is_broken
        return bool(self.announcement(game, n)) and not self.asks_for_move(game, n)

    def has_usual_prompt(self, game: Game, n: int) -> bool:
        """Whether the program waits, after the words with which it usually asks for a move."""
        return game.reply(n).is_waiting and _prompt(game, n) in self._prompts


def _prompt(game: Game, n: int) -> frozenset[str]:
    """The words of the last line of a reply that has any."""
    return next(filter(None, map(words, reversed(game.lines(n)))), frozenset())


def _most_marks(game: Game, n: int) -> int:
    """How many marks the fullest board in a reply has."""
    return max(map(len, game.taken_cells(n)), default=0)


def _count_fresh_boards(game: Game, n: int) -> int:
    """How many boards in a reply have at most one mark: a new game's, or a key to the numbers."""
    return sum(board.count("") >= 8 for board in game.boards(n))
