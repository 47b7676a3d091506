"""Which player an ending names as the winner.

A player is known by their mark, and by what only their own prompts say. Those labels can accuse a
program. A label that is merely usual, such as 1 for whoever starts, can only confirm that it is
right.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from noughts.grading.console.endings import Ending
from noughts.grading.console.vocabulary import (
    FILLER_WORDS,
    LOSS_WORDS,
    NAMES,
    WIN_WORDS,
    clauses,
    shape,
    tokens,
    words,
)

Labels = Sequence[set[str]]  # of the first player and of the second, such as "x" or "player 1"

MAX_PROMPT_LABELS = 2  # if more words differ between two players' prompts, they are no labels
_ORDINALS = ({"1", "one", "first"}, {"2", "two", "second"})
_NAMES_OF_O = {"nought", "noughts", "circle", "circles", "zero", "zeros", "zeroes"}
MARK_NAMES = {
    "x": {"cross", "crosses"},
    "o": {"0", *_NAMES_OF_O},
    "0": {"o", *_NAMES_OF_O},
}
_BEAT_WORDS = {"beat", "beats", "defeats", "defeated"}
_PORTUGUESE_THE = re.compile(r"\bo (?=jogador|computador)", re.I)  # which is not the mark O


class _Mention(NamedTuple):
    """One place where an ending has a player's label."""

    player: int
    context: tuple[str, ...]  # the label, with the word on each side of it


class WinnerNames:
    """Judges one won game's words, by comparing them with those of all the others."""

    def __init__(self, wins: Sequence[Ending]) -> None:
        self._wins = wins

    def is_right(self, ending: Ending) -> bool | None:
        """True if it names the winner or nobody, False if surely the loser, and otherwise None."""
        winner = ending.last_mover
        labels = self.proven_labels(ending)
        named = self._named_players(ending, self.proven_labels)
        claims = set(_sure_claims(ending.lines, labels))
        if len(claims) == 1:
            ((subject, has_won),) = claims
            if (subject == winner) != has_won:  # where both are named, we may have misread it
                return False if named <= {subject} else None
        if claims or named:
            return _names_winner(ending, labels, named)
        if named := self._named_players(ending, self.usual_labels):
            return _names_winner(ending, self.usual_labels(ending), named)
        is_always_same_player = any(_mentions(ending.lines, self.usual_labels(ending)))
        return None if is_always_same_player or self.has_unknown_labels() else True

    @classmethod
    def mentions_a_player(cls, ending: Ending) -> bool:
        """Whether an ending has anything in it that may stand for a player."""
        return any(_mentions(ending.lines, cls.usual_labels(ending)))

    @classmethod
    def proven_labels(cls, ending: Ending) -> Labels:
        """What each player is called in this game: a mark, and what only their own prompts say."""
        game = ending.game
        marks = [set(tokens(mark)) for mark in game.players_marks(ending.moves) or ("", "")]
        # A line that follows a move, but is not there before the first, speaks of the last mover.
        echoes = set(map(shape, game.lines(2))) - set(map(shape, game.lines(0)))
        said = [
            {
                label
                for line in game.lines(n)
                if shape(line) not in echoes
                for label in _as_labels(tokens(line))
            }
            for n in range(5)
        ]
        own = [  # the first player is asked after 0, 2 and 4 moves, and the second after 1 and 3
            (said[0] & said[2] & said[4]) - said[1] - said[3] - FILLER_WORDS,
            (said[1] & said[3]) - said[2] - said[4] - FILLER_WORDS,
        ]
        if own[0] & marks[1] or own[1] & marks[0]:  # its prompts and its board disagree
            return marks
        if all(0 < len(own[player] - marks[player]) <= MAX_PROMPT_LABELS for player in (0, 1)):
            return [own[0] | marks[0], own[1] | marks[1]]
        return marks

    @classmethod
    def usual_labels(cls, ending: Ending) -> Labels:
        """The proven labels, and those that programs tend to use for the two players."""
        answers, proven_labels = ending.game.input_format.answers, cls.proven_labels(ending)
        names = [answer.lower() for answer in answers if answer in NAMES]
        # Player 1 is whoever starts, or else whoever is the first to choose a mark.
        chosen = next((each.lower() for each in answers if each.lower() in ("x", "o")), None)
        numbers = (1, 0) if chosen in proven_labels[1] else (0, 1)
        labels = []
        for number, proven in zip(numbers, proven_labels, strict=True):
            of_mark = (name for label in proven for name in MARK_NAMES.get(label, ()))
            labels.append({*proven, *of_mark, *_ORDINALS[number], *names[number : number + 1]})
        return labels

    def _named_players(self, ending: Ending, labels_of: Callable[[Ending], Labels]) -> set[int]:
        """Whom an ending names, apart from labels that are there whoever wins.

        Those are a table of scores, or the O of the Portuguese "O jogador X venceu".
        """
        roles = defaultdict(set)
        for win in self._wins:
            for player, context in _mentions(win.lines, labels_of(win)):
                roles[context].add(player == win.last_mover)
        mentions = _mentions(ending.lines, labels_of(ending))
        return {player for player, context in mentions if len(roles[context]) < 2}

    def has_unknown_labels(self) -> bool:
        """Whether each player's wins all have some word that the other's never do."""
        said: list[list[set[str]]] = [[], []]
        for win in self._wins:
            said[win.last_mover].append(set(tokens(" ".join(win.lines))))
        return all(said) and all(
            set.intersection(*said[player]).difference(*said[1 - player]) for player in (0, 1)
        )


def _names_winner(ending: Ending, labels: Labels, named: set[int]) -> bool | None:
    """True if the words leave no doubt that the right player won, and otherwise None."""
    winner = ending.last_mover
    claims = {*_sure_claims(ending.lines, labels), *likely_claims(ending.lines, labels)}
    if claims:
        return all((subject == winner) == has_won for subject, has_won in claims) or None
    said = words(" ".join(ending.lines))
    speaks_of_losing = said & LOSS_WORDS and not said & WIN_WORDS
    return (named == {winner} and not speaks_of_losing) or None


def _sure_claims(lines: Sequence[str], labels: Labels) -> Iterator[tuple[int, bool]]:
    """Each player, and whether they won, in a clause that says just that and nothing more."""
    for said in _labelled_clauses(lines, labels):
        players = {each for each in said if isinstance(each, int)}
        rest = set(said) - players
        if len(players) == 1 and rest and (rest <= WIN_WORDS or rest <= LOSS_WORDS):
            yield players.pop(), rest <= WIN_WORDS


def likely_claims(lines: Sequence[str], labels: Labels) -> Iterator[tuple[int, bool]]:
    """Each player, and whether they won, by word order: as in "X beats O" or "you lost to me"."""
    for said in _labelled_clauses(lines, labels):
        if any(isinstance(each, str) and each.isdigit() for each in said):
            continue  # it may be a table of scores
        for one, other in pairwise(said):
            if one == "winner" and isinstance(other, int):
                yield other, True
            elif isinstance(one, int) and other in {"wins", "won", *_BEAT_WORDS}:
                yield one, True
            elif isinstance(one, int) and other in {"lose", "loses", "lost"}:
                yield one, False


def _labelled_clauses(lines: Sequence[str], labels: Labels) -> Iterator[list[str | int]]:
    """The words of each clause, with no fillers, and with 0 or 1 in place of a player's label."""
    for line in lines:
        for clause in clauses(_PORTUGUESE_THE.sub("", line)):
            said = _with_players(tokens(clause), labels)
            yield [each for each in said if each not in FILLER_WORDS]


def _mentions(lines: Sequence[str], labels: Labels) -> Iterator[_Mention]:
    for line in lines:
        said = tokens(line)
        around = ["", *("#" if each.isdigit() else each for each in said), ""]
        for at, each in enumerate(_with_players(said, labels)):
            if isinstance(each, int):
                yield _Mention(each, (around[at], said[at], around[at + 2]))


def _with_players(said: Sequence[str], labels: Labels) -> list[str | int]:
    """Some words, with 0 or 1 in place of each that is a player's label."""
    return [
        next((player for player, own in enumerate(labels) if own & {word, label}), word)
        for word, label in zip(said, _as_labels(said), strict=True)
    ]


def _as_labels(said: Sequence[str]) -> list[str]:
    """Some words, with each number joined to the word before it: "player 1" is not "move 1"."""
    return [f"{last} {word}" if word.isdigit() else word for last, word in pairwise(["", *said])]
