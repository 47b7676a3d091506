"""The checks `wins` and `draw`: does a game end when it should, and with the right result?

A program's endings are compared with each other and with its ordinary turns, so its language does
not matter. Words that we know are needed only to accuse it of naming the wrong result.
"""

import re
from collections.abc import Sequence
from functools import partial

from noughts.coach.places import LINES
from noughts.grading.checks import Check
from noughts.grading.console.flaws import (
    EXPECT_DRAW,
    EXPECT_NEXT_TURN,
    EXPECT_NO_WINNER,
    EXPECT_WIN,
    PLAYER_WORDS,
    Flaw,
    FlawKind,
)
from noughts.grading.console.games import PASSED, Game, combine, words
from noughts.grading.console.scenarios import (
    CELLS,
    Moves,
    board_after,
    draws,
    last_move_wins,
    line_wins,
    same_win,
)

_WIN_WORD = (
    r"(?:wins?|won|winner|ganhou|venceu|vencedor|gan[oó]|gana|ganador|gagn[eé]|gewinnt|gewonnen)"
)
_DRAW_WORDS = {"draw", "drawn", "tie", "tied", "cat", "cats", "stalemate", "empate", "velha", "nul"}


class EndingChecks:
    """Plays the games, learns from them how the program ends one, and then judges each."""

    def __init__(self, trial: Game) -> None:
        """Play every game. `trial` is a few moves that went well, to learn ordinary turns from."""
        turns = range(1, len(trial.entries) + 1)
        self._trial = trial
        self._turn_words = frozenset().union(*(words(trial.prose(n)) for n in turns))
        self._prompts = {_prompt(trial, n) for n in turns} - {""}
        # Some programs print a key to the cells' numbers at every turn, which is no new game.
        self._keys_per_turn = min(_count_fresh_boards(trial, n) for n in turns[1:])
        self._line_wins = self._play(line_wins())
        self._draws: dict[Moves, Game] = {}
        for moves, game in self._play(draws()).items():
            played = moves[:8] if self._stops_at_eight(moves, game) else moves
            self._draws[played] = game
        self._ninth_move_wins = self._play(last_move_wins())
        self._win_messages = self._final_messages(self._line_wins)
        self._draw_messages = self._final_messages(self._draws)

    def wins(self) -> Check:
        """Every line wins for each player, also on the ninth move, and nothing else does."""
        games = self._line_wins | self._ninth_move_wins
        checks = [game.confirmed(partial(self._judge_win, moves)) for moves, game in games.items()]
        for moves, game in self._draws.items():
            check = game.confirmed(partial(self._judge_no_winner, moves))
            if check.passed is False:
                checks.append(check)
        return combine(checks)

    def draw(self) -> Check:
        """A full board with no line ends the game, and not as a win."""
        games = {
            moves: game
            for moves, game in self._draws.items()
            if self._judge_no_winner(moves, game).passed
        }
        if not games:
            return Check(None, "No game reached a full board, so a draw could not be tried.")
        return combine(
            [game.confirmed(partial(self._judge_draw, moves)) for moves, game in games.items()]
        )

    def longest_game(self) -> Moves:
        """The most moves of a drawn game that the program is known to follow."""
        starts = [moves[: game.moves_followed(moves[:8])] for moves, game in self._draws.items()]
        return max(starts, key=len)

    def _play(self, games: Sequence[Moves]) -> dict[Moves, Game]:
        """Play each game, and then one move more, to see whether the game is really over."""
        input_format = self._trial.input_format
        played = {}
        for moves in games:
            entries = [input_format.typed(move) for move in _with_extra_move(moves)]
            played[moves] = Game.play(self._trial.program, input_format, entries)
        return played

    def _final_messages(self, games: dict[Moves, Game]) -> list[frozenset[str]]:
        """The words with which each of these games ends, for those that do end."""
        return [
            self._new_words(game, len(moves))
            for moves, game in games.items()
            if game.moves_followed(moves) >= len(moves) - 1 and not self._goes_on(moves, game)
        ]

    def _new_words(self, game: Game, n: int) -> frozenset[str]:
        """The words of a reply that the program does not use in an ordinary turn."""
        return words(game.prose(n)) - self._turn_words

    def _goes_on(self, moves: Moves, game: Game) -> bool:
        """Whether, after these moves, the program takes or asks for another on the same board."""
        n = len(moves)
        if n < len(CELLS) and game.shows(n + 1, _with_extra_move(moves)):
            return True
        fresh_boards = max(_count_fresh_boards(game, n), _count_fresh_boards(game, n + 1))
        is_new_game = fresh_boards > self._keys_per_turn
        return game.reply(n).is_waiting and _prompt(game, n) in self._prompts and not is_new_game

    def _judge_earlier_moves(self, moves: Moves, game: Game) -> Check | None:
        """A check for what went wrong before a game's last move, or None if nothing did."""
        done = game.moves_followed(moves[:-1])
        if done == len(moves) - 1:
            return None
        if (reply := game.reply(done + 1)).is_broken:
            flaw = Flaw(FlawKind.BREAKS_AFTER_LEGAL_MOVE, state=reply.state)
            return game.failed(done + 1, moves[: done + 1], flaw, EXPECT_NEXT_TURN)
        for n in (done, done + 1):  # if it asked "Play again?", the next move was its answer
            new_words = self._new_words(game, n)
            announces_result = (
                n > 0 and new_words and new_words in self._win_messages + self._draw_messages
            )
            if announces_result or not game.reply(n).is_waiting:
                return game.failed(n, moves[:n], Flaw(FlawKind.ENDS_TOO_SOON), EXPECT_NEXT_TURN)
        return game.undecided(done + 1, "The board that it prints stopped following the moves.")

    def _stops_at_eight(self, moves: Moves, game: Game) -> bool:
        """Whether the program ends a game of nine moves one move early."""
        if game.moves_followed(moves) < 7 or game.shows(9, moves):
            return False
        is_other_question = bool(self._new_words(game, 8)) and _prompt(game, 8) not in self._prompts
        return not game.reply(8).is_waiting or is_other_question

    def _judge_no_winner(self, moves: Moves, game: Game) -> Check:
        """Nobody may win a drawn game. If every full board is called a win, `draw` reports it."""
        if check := self._judge_earlier_moves(moves, game):
            return check
        knows_draws = any(ending not in self._win_messages for ending in self._draw_messages)
        if self._names_a_winner(moves, game) and (knows_draws or len(moves) < len(CELLS)):
            return game.failed(len(moves), moves, Flaw(FlawKind.FALSE_WINNER), EXPECT_NO_WINNER)
        return PASSED

    def _names_a_winner(self, moves: Moves, game: Game) -> bool:
        """Whether a game ends with the words of a win, and names one player as the winner."""
        is_named = len(_named_winners(game, moves)) == 1
        return is_named and self._new_words(game, len(moves)) in self._win_messages

    def _judge_win(self, moves: Moves, game: Game) -> Check:
        """A won game must end, and not name the wrong result."""
        if check := self._judge_earlier_moves(moves, game):
            return check
        n, side = len(moves), _last_mover(moves)
        expected = EXPECT_WIN.format(player=PLAYER_WORDS[side])
        failed = partial(game.failed, n, moves, expected=expected)
        if game.reply(n).is_broken:
            return failed(Flaw(FlawKind.BREAKS_ON_WIN, state=game.reply(n).state))
        if self._goes_on(moves, game):
            return failed(self._missed_win_flaw(moves))
        if n == len(CELLS) and self._says_draw(game) and not self._is_line_missed(moves):
            return failed(Flaw(FlawKind.NINTH_MOVE_WIN_CALLED_DRAW))
        if _named_winners(game, moves) == {1 - side}:
            return failed(Flaw(FlawKind.WRONG_WINNER))
        said = words(game.prose(n))
        usually_says_win = any(_has_win_word(ending) for ending in self._win_messages)
        if not said or (usually_says_win and not _has_win_word(said)):
            return game.undecided(n, "A won game ends, but Noughts sees no word of the result.")
        return PASSED

    def _is_line_missed(self, moves: Moves) -> bool:
        """Whether the line that wins this game is known not to count."""
        cells = set(board_after(moves).winning_cells())
        return any(set(board_after(each).winning_cells()) <= cells for each in self._missed_wins())

    def _missed_wins(self) -> list[Moves]:
        """The shortest won games that the program does not end."""
        return [moves for moves, game in self._line_wins.items() if self._goes_on(moves, game)]

    def _missed_win_flaw(self, moves: Moves) -> Flaw:
        """The flaw of a won game that goes on, as widely as the other games show it to hold."""
        missed = [
            (tuple(board_after(each).winning_cells()), _last_mover(each))
            for each in self._missed_wins()
        ]
        side = _last_mover(moves)
        line = next(each for each in LINES if set(each) <= set(moves[side::2]))
        if len(missed) == len(self._line_wins):
            return Flaw(FlawKind.NO_LINE_WINS)
        if all((each, side) in missed for each in LINES):
            return Flaw(FlawKind.PLAYER_NEVER_WINS, player=side)
        if (line, side) not in missed:
            return Flaw(FlawKind.NINTH_MOVE_WIN_MISSED)
        again = self._play([same_win(moves)]) if len(moves) < len(CELLS) else {}
        if not all(self._goes_on(other, game) for other, game in again.items()):
            return Flaw(FlawKind.LINE_SOMETIMES_WINS, line=line)
        if (line, 1 - side) in missed:
            return Flaw(FlawKind.LINE_NEVER_WINS, line=line)
        return Flaw(FlawKind.LINE_NEVER_WINS_FOR_PLAYER, line=line, player=side)

    def _says_draw(self, game: Game) -> bool:
        """Whether the ninth move gets the words that only draws get, and they mean a draw."""
        if not (self._win_messages and self._draw_messages):
            return False
        new_words = self._new_words(game, len(CELLS))
        of_draws = frozenset.intersection(*self._draw_messages).difference(*self._win_messages)
        of_wins = frozenset.intersection(*self._win_messages).difference(*self._draw_messages)
        is_draw = of_draws & _DRAW_WORDS or (of_wins and not of_wins & new_words)
        return bool(of_draws and of_draws <= new_words and is_draw)

    def _judge_draw(self, moves: Moves, game: Game) -> Check:
        """A drawn game must end, and not as a win."""
        n = len(moves)
        failed = partial(game.failed, n, moves, expected=EXPECT_DRAW)
        if game.reply(n).is_broken:
            return failed(Flaw(FlawKind.BREAKS_ON_DRAW, state=game.reply(n).state))
        if self._goes_on(moves, game):
            return failed(Flaw(FlawKind.DRAW_MISSED))
        # It is right to stop when the last cell cannot matter, but not when it would win.
        if n == 8 and all(self._stops_at_eight(*each) for each in self._ninth_move_wins.items()):
            return failed(Flaw(FlawKind.ALWAYS_ENDS_AT_EIGHT))
        if self._names_a_winner(moves, game):
            return failed(Flaw(FlawKind.DRAW_CALLED_WIN))
        if not self._new_words(game, n) and any(self._win_messages):
            return game.undecided(n, "A drawn game ends, but Noughts sees no word of the result.")
        return PASSED


def _has_win_word(said: frozenset[str]) -> bool:
    return any(re.fullmatch(_WIN_WORD, word) for word in said)


def _last_mover(moves: Moves) -> int:
    """Who made the last move: 0 for the first player, and 1 for the second."""
    return (len(moves) - 1) % 2


def _with_extra_move(moves: Moves) -> Moves:
    """A game with one more move: on a free cell if there is one, and otherwise on the first."""
    free_cells = [cell for cell in CELLS if cell not in moves]
    return (*moves, free_cells[0] if free_cells else CELLS[0])


def _prompt(game: Game, n: int) -> str:
    """A reply's last line, without what tells one turn from another."""
    last = game.prose(n).strip().rpartition("\n")[2]
    return " ".join(sorted(words(last))) or re.sub(r"\w", "", last).strip()


def _count_fresh_boards(game: Game, n: int) -> int:
    """How many boards in a reply have at most one mark: a new game's, or a key to the numbers."""
    return sum(board.count("") >= 8 for board in game.boards(n))


def _named_winners(game: Game, moves: Moves) -> set[int]:
    """Which players, 0 or 1, the last reply names next to a word for winning."""
    ending = game.prose(len(moves)).replace("\n", " ¶ ¶ ")  # too wide a gap for "X ... wins"
    named = set()
    for side, labels in enumerate(_player_labels(game, moves)):
        for label in map(re.escape, labels):
            before = rf"(?<!\w){label}\W{{1,4}}(?:(?:has|have|is|the|you|a|ha|hat) )*{_WIN_WORD}\b"
            after = rf"\bwinner(?: is|\W)+(?:player\W*)?{label}(?!\w)"
            if re.search(f"{before}|{after}", ending, re.I):
                named.add(side)
    return named


def _player_labels(game: Game, moves: Moves) -> list[set[str]]:
    """What each player is called in this game: a mark, and what only that player's prompts say."""
    marks = [{mark.strip("'\"[]()").lower()} for mark in game.marks(2, moves[:2]) or ()]
    said = [set(re.findall(r"[^\W\d_]+|\d+", game.prose(n).lower())) for n in range(5)]
    own = [  # the first player is asked after 0, 2 and 4 moves, and the second after 1 and 3
        (said[0] & said[2] & said[4]) - said[1] - said[3],
        (said[1] & said[3]) - said[2] - said[4],
    ]
    if len(marks) == 2 and all(own) and not (own[0] & marks[1] or own[1] & marks[0]):
        return [own[0] | marks[0], own[1] | marks[1]]
    return marks
