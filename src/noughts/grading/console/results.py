"""The checks `wins` and `draw`: does a game end when it should, and with the right result?

A program's endings are compared with each other and with its ordinary turns, so its language does
not matter. Words that we know are needed only to accuse it of naming the wrong result.
"""

import re
from collections.abc import Sequence
from functools import partial

from noughts.coach.places import LINES
from noughts.grading.checks import Check
from noughts.grading.console import scenarios
from noughts.grading.console.games import PASSED, Game, overall, words
from noughts.grading.console.scenarios import CELLS, Moves, position

_WINS = (
    r"(?:wins?|won|winner|ganhou|venceu|vencedor|gan[oó]|gana|ganador|gagn[eé]|gewinnt|gewonnen)"
)
_DRAWS = {"draw", "drawn", "tie", "tied", "cat", "cats", "stalemate", "empate", "velha", "nul"}
_PLAYERS = "first player", "second player"
LOST_TRACK = "The board that it prints stopped following the moves."


class Results:
    """Plays the games, learns from them how the program ends one, and then judges each."""

    def __init__(self, trial: Game) -> None:
        """`trial` is a few moves that went well."""
        turns = range(1, len(trial.entries) + 1)
        self._trial = trial
        self._routine = frozenset().union(*(words(trial.prose(n)) for n in turns))
        self._prompts = {_prompt(trial, n) for n in turns} - {""}
        self._keys = min(_fresh_boards(trial, n) for n in turns[1:])
        self._lines = self._play(scenarios.line_wins())
        self._draws = {
            moves[:8] if self._stops_at_eight(moves, game) else moves: game
            for moves, game in self._play(scenarios.draws()).items()
        }
        self._ninths = self._play(scenarios.last_move_wins())
        self._wins_say = self._endings(self._lines)
        self._draws_say = self._endings(self._draws)

    def wins(self) -> Check:
        """Every line wins for each player, also on the ninth move, and nothing else does."""
        games = self._lines | self._ninths
        checks = [game.judged(partial(self._win, moves)) for moves, game in games.items()]
        near_misses = (game.judged(partial(self._no_win, m)) for m, game in self._draws.items())
        return overall([*checks, *(check for check in near_misses if check.passed is False)])

    def draw(self) -> Check:
        """A full board with no line ends the game, and not as a win."""
        games = {m: game for m, game in self._draws.items() if self._no_win(m, game).passed}
        if not games:
            return Check(None, "No game reached a full board, so a draw could not be tried.")
        return overall([game.judged(partial(self._draw, moves)) for moves, game in games.items()])

    def longest_game(self) -> Moves:
        """The most moves of a drawn game that the program is known to follow."""
        return max((m[: game.followed(m[:8])] for m, game in self._draws.items()), key=len)

    def _play(self, games: Sequence[Moves]) -> dict[Moves, Game]:
        """Each game gets one more move than it has, to see whether it is over."""
        program, dialect = self._trial.program, self._trial.dialect
        return {m: Game.play(program, dialect, map(dialect.typed, _and_one(m))) for m in games}

    def _endings(self, games: dict[Moves, Game]) -> list[frozenset[str]]:
        return [
            self._news(game, len(moves))
            for moves, game in games.items()
            if game.followed(moves) >= len(moves) - 1 and not self._goes_on(moves, game)
        ]

    def _news(self, game: Game, n: int) -> frozenset[str]:
        return words(game.prose(n)) - self._routine

    def _goes_on(self, moves: Moves, game: Game) -> bool:
        """Whether it takes or asks for another move on the same board."""
        n = len(moves)
        if n < len(CELLS) and game.shows(n + 1, _and_one(moves)):
            return True
        is_new_game = max(_fresh_boards(game, n), _fresh_boards(game, n + 1)) > self._keys
        return game.reply(n).is_waiting and _prompt(game, n) in self._prompts and not is_new_game

    def _cut_short(self, moves: Moves, game: Game) -> Check | None:
        """What went wrong before the last move, if anything did."""
        done = game.followed(moves[:-1])
        if done == len(moves) - 1:
            return None
        expected = "the next player is asked for a move."
        if (reply := game.reply(done + 1)).is_broken:
            hint = f"The program {reply.state.value} after a legal move."
            return game.fault(done + 1, moves[: done + 1], hint, expected)
        for n in (done, done + 1):  # if it asked "Play again?", the next move was its answer
            news = self._news(game, n)
            if not game.reply(n).is_waiting or (
                n and news and news in self._wins_say + self._draws_say
            ):
                hint = "The game ends too soon, when nobody has three in a row."
                return game.fault(n, moves[:n], hint, expected)
        return game.doubt(done + 1, LOST_TRACK)

    def _stops_at_eight(self, moves: Moves, game: Game) -> bool:
        if game.followed(moves) < 7 or game.shows(9, moves):
            return False
        is_other_question = bool(self._news(game, 8)) and _prompt(game, 8) not in self._prompts
        return not game.reply(8).is_waiting or is_other_question

    def _no_win(self, moves: Moves, game: Game) -> Check:
        """Nobody wins a drawn game. But if every full board is called a win, `draw` says so."""
        if check := self._cut_short(moves, game):
            return check
        knows_draws = any(ending not in self._wins_say for ending in self._draws_say)
        if self._says_won(moves, game) and (knows_draws or len(moves) < len(CELLS)):
            hint = "A winner is named when nobody has three in a row."
            return game.fault(len(moves), moves, hint, "nobody wins.")
        return PASSED

    def _says_won(self, moves: Moves, game: Game) -> bool:
        is_named = len(_named_winners(game, moves)) == 1
        return is_named and self._news(game, len(moves)) in self._wins_say

    def _win(self, moves: Moves, game: Game) -> Check:
        if check := self._cut_short(moves, game):
            return check
        n, side = len(moves), (len(moves) - 1) % 2
        fault = partial(
            game.fault, n, moves, expected=f"the {_PLAYERS[side]} wins, and the game ends."
        )
        if game.reply(n).is_broken:
            return fault(f"The program {game.reply(n).state.value} when a game is won.")
        if self._goes_on(moves, game):
            return fault(self._missed_win(moves))
        if n == len(CELLS) and self._says_draw(game) and not self._is_missed(moves):
            return fault("A win on the ninth move is called a draw: look for a winner first.")
        if _named_winners(game, moves) == {1 - side}:
            return fault("The wrong player is named as the winner.")
        said = words(game.prose(n))
        if not said or (_says_win(frozenset().union(*self._wins_say)) and not _says_win(said)):
            return game.doubt(n, "A won game ends, but Noughts sees no word of the result.")
        return PASSED

    def _is_missed(self, moves: Moves) -> bool:
        """Whether the line that wins this game is known not to count."""
        cells = set(position(moves).winning_cells())
        return any(set(position(m).winning_cells()) <= cells for m in self._missed())

    def _missed(self) -> list[Moves]:
        return [moves for moves, game in self._lines.items() if self._goes_on(moves, game)]

    def _missed_win(self, moves: Moves) -> str:
        missed = [(tuple(position(m).winning_cells()), (len(m) - 1) % 2) for m in self._missed()]
        side = (len(moves) - 1) % 2
        line = next(each for each in LINES if set(each) <= set(moves[side::2]))
        if len(missed) == len(self._lines):
            return "Three in a row never ends the game."
        if all((each, side) in missed for each in LINES):
            return f"The game goes on when the {_PLAYERS[side]} has three in a row."
        if (line, side) not in missed:
            return "A win on the ninth move does not end the game."
        again = self._play([scenarios.same_win(moves)]) if len(moves) < len(CELLS) else {}
        if not all(self._goes_on(*each) for each in again.items()):
            return f"{LINES[line].capitalize()} wins in some games, but not in this one."
        whom = "" if (line, 1 - side) in missed else f" for the {_PLAYERS[side]}"
        return f"{LINES[line].capitalize()} never wins{whom}."

    def _says_draw(self, game: Game) -> bool:
        """Whether the ninth move gets the words that only draws get, and they mean a draw."""
        if not (self._wins_say and self._draws_say):
            return False
        news = self._news(game, len(CELLS))
        of_draws = frozenset.intersection(*self._draws_say).difference(*self._wins_say)
        of_wins = frozenset.intersection(*self._wins_say).difference(*self._draws_say)
        is_draw = of_draws & _DRAWS or (of_wins and not of_wins & news)
        return bool(of_draws and of_draws <= news and is_draw)

    def _draw(self, moves: Moves, game: Game) -> Check:
        n = len(moves)
        fault = partial(game.fault, n, moves, expected="the game ends in a draw.")
        if game.reply(n).is_broken:
            return fault(f"The program {game.reply(n).state.value} when the board is full.")
        if self._goes_on(moves, game):
            return fault("A full board does not end the game: it asks for another move.")
        # It is right to stop when the last cell cannot matter, but not when it would win.
        if n == 8 and all(self._stops_at_eight(*each) for each in self._ninths.items()):
            return fault("Every game ends after eight moves, with a cell still empty.")
        if self._says_won(moves, game):
            return fault("A draw is called a win.")
        if not self._news(game, n) and any(self._wins_say):
            return game.doubt(n, "A drawn game ends, but Noughts sees no word of the result.")
        return PASSED


def _says_win(said: frozenset[str]) -> bool:
    return any(re.fullmatch(_WINS, word) for word in said)


def _and_one(moves: Moves) -> Moves:
    return (*moves, next((cell for cell in CELLS if cell not in moves), CELLS[0]))


def _prompt(game: Game, n: int) -> str:
    """A reply's last line, without what tells one turn from another."""
    last = game.prose(n).strip().rpartition("\n")[2]
    return " ".join(sorted(words(last))) or re.sub(r"\w", "", last).strip()


def _fresh_boards(game: Game, n: int) -> int:
    """How many boards in a reply have at most one mark: a new game's, or a key to the numbers."""
    return sum(picture.count("") >= 8 for picture in game.pictures(n))


def _named_winners(game: Game, moves: Moves) -> set[int]:
    """Which players, 0 or 1, the last reply names next to a word for winning."""
    ending, named = game.prose(len(moves)), set()
    for side, labels in enumerate(_labels(game, moves)):
        for label in map(re.escape, labels):
            before = rf"(?<!\w){label}\W{{1,4}}(?:(?:has|have|is|the|you|a|ha|hat) )*{_WINS}\b"
            after = rf"\bwinner(?: is|\W)+(?:player\W*)?{label}(?!\w)"
            if re.search(f"{before}|{after}", ending.replace("\n", " ¶ ¶ "), re.I):
                named.add(side)
    return named


def _labels(game: Game, moves: Moves) -> list[set[str]]:
    """What each player is called in this game: a mark, and what only that player's prompts say."""
    marks = [{mark.strip("'\"[]()").lower()} for mark in game.marks(2, moves[:2]) or ()]
    said = [set(re.findall(r"[^\W\d_]+|\d+", game.prose(n).lower())) for n in range(5)]
    own = [
        (said[0] & said[2] & said[4]) - said[1] - said[3],
        (said[1] & said[3]) - said[2] - said[4],
    ]
    if len(marks) == 2 and all(own) and not (own[0] & marks[1] or own[1] & marks[0]):
        return [own[0] | marks[0], own[1] | marks[1]]
    return marks
