"""Who has which mark, the computer players behind the seats, and the score."""

from collections.abc import Mapping
from operator import add
from random import Random
from typing import NamedTuple

from noughts.game import HUMAN, Player
from noughts.players.specs import (
    BUILT_IN,
    HUMAN_PREFIX,
    Settings,
    is_person,
    make_player,
    short_name,
)
from noughts.rules import Board, Mark

MAX_GUESTS = 8
MAX_OTHER_SCORES = 100  # the latest are kept


def pairing(board: Board, specs: Mapping[Mark, str]) -> str:
    """Names two players on one kind of board, whichever marks they have. Each has its own score.

    >>> pairing(Board(), {Mark.X: "human", Mark.O: "easy"})
    "standard 3 3 3 ['easy', 'human']"
    """
    return f"{board.variant} {board.width} {board.height} {board.k} {sorted(specs.values())}"


class Seat(NamedTuple):
    """One of the two players, whichever mark they have at present."""

    spec: str  # a PLAYER, as after --x
    number: int  # 0 for whoever was X first, and 1 for the other
    wins: int = 0

    @property
    def is_person(self) -> bool:
        """Whether a person sits here."""
        return is_person(self.spec)

    @property
    def given_name(self) -> str:
        """A person's own name, safe to show, if they have one."""
        return short_name(self.spec) if self.spec.startswith(HUMAN_PREFIX) else ""


class Score(NamedTuple):
    """The score of a pairing that is not playing at present."""

    wins: tuple[int, ...] = (0, 0)  # by the players' specs in alphabetical order
    draws: int = 0


class SeatingState(NamedTuple):
    """All that is stored of a `Seating`."""

    seats: dict[Mark, Seat]
    draws: int
    seconds: float | None  # for `hard` to think
    guests: tuple[str, ...] = ()
    other_scores: dict[str, Score] = {}  # noqa: RUF012  (it is never changed)


class Seating:
    """Two players who keep their score, and their random choices, when they swap sides."""

    def __init__(self, settings: Settings, seed: int | None) -> None:
        self.seats: dict[Mark, Seat] = {}
        self.draws = 0
        self.guests: tuple[str, ...] = ()  # the latest named people and programs to have sat here
        self.settings, self._random = settings, Random(seed)
        self._seeds = [self._random.getrandbits(64) for _ in Mark]  # by seat number
        self._players: dict[int, Player] = {}  # by seat number
        self._other_scores: dict[str, Score] = {}  # by pairing, the latest last

    def state(self) -> SeatingState:
        """The seats and the score, to be stored."""
        seconds = self.settings.seconds
        return SeatingState(dict(self.seats), self.draws, seconds, self.guests, self._other_scores)

    def restore(self, state: SeatingState) -> None:
        """Go on from stored seats. Stored data never starts a program: a person takes its seat."""

        def is_safe(spec: str) -> bool:
            return spec in BUILT_IN or is_person(spec)

        self.set_seconds(state.seconds)
        self.seats = {
            mark: seat if is_safe(seat.spec) else seat._replace(spec=HUMAN)
            for mark, seat in state.seats.items()
        }
        self.draws, self.guests = state.draws, tuple(filter(is_safe, state.guests))
        self._other_scores = state.other_scores
        self._note_guests()

    def specs(self) -> dict[Mark, str]:
        """Each mark's PLAYER."""
        return {mark: seat.spec for mark, seat in self.seats.items()}

    def people(self) -> list[Mark]:
        """The sides that people play."""
        return [mark for mark in Mark if self.seats[mark].is_person]

    def has_results(self) -> bool:
        """Whether any game is in the score."""
        return bool(self.draws or any(seat.wins for seat in self.seats.values()))

    def change_pairing(self, old_board: Board, board: Board, specs: Mapping[Mark, str]) -> None:
        """Put the score on `old_board` away, and seat two players with their score on `board`."""
        scores = dict(self._other_scores)
        if self.has_results():
            name = pairing(old_board, self.specs())
            earlier = scores.pop(name, Score())  # a new name may have made two pairings one
            wins = (self.seats[mark].wins for mark in self._marks_by_spec())
            scores[name] = Score(tuple(map(add, wins, earlier.wins)), self.draws + earlier.draws)
        score = scores.pop(pairing(board, specs), Score())
        self._other_scores = dict(list(scores.items())[-MAX_OTHER_SCORES:])

        self.close_players()
        if specs != self.specs():
            self.seats = {mark: Seat(specs[mark], number) for number, mark in enumerate(Mark)}
        for mark, count in zip(self._marks_by_spec(), score.wins, strict=True):
            self.seats[mark] = self.seats[mark]._replace(wins=count)
        self.draws = score.draws
        self._note_guests()

    def rename(self, mark: Mark, spec: str) -> None:
        """Give a person a name. They keep their score."""
        self.seats[mark] = self.seats[mark]._replace(spec=spec)
        self._note_guests()

    def swap(self) -> None:
        """Give each player the other mark."""
        self.seats = {mark: self.seats[mark.other] for mark in Mark}

    def add_result(self, winner: Mark | None) -> None:
        """Add a game to the score."""
        if winner:
            self.seats[winner] = self.seats[winner]._replace(wins=self.seats[winner].wins + 1)
        else:
            self.draws += 1

    def set_seconds(self, seconds: float | None) -> None:
        """Give `hard` another time for each move."""
        self.settings = self.settings._replace(seconds=seconds)
        self.close_players()

    def player(self, mark: Mark) -> Player:
        """The computer that plays a side."""
        spec, number = self.seats[mark].spec, self.seats[mark].number
        if number not in self._players:
            self._players[number] = make_player(spec, self.settings, self._seeds[number])
            self._seeds[number] = self._random.getrandbits(64)
        return self._players[number]

    def replace_player(self, mark: Mark, player: Player) -> None:
        """Keep the copy of a player that another process has sent back with its move."""
        self._players[self.seats[mark].number] = player

    def close_players(self, *, only_programs: bool = False) -> None:
        """End the players' processes. They start again if they are needed."""
        for seat in self.seats.values():
            if seat.number in self._players and not (only_programs and seat.spec in BUILT_IN):
                self._players.pop(seat.number).close()

    def _marks_by_spec(self) -> list[Mark]:
        """The marks in an order that follows the players when they swap sides."""
        return sorted(self.seats, key=lambda mark: (self.seats[mark].spec, self.seats[mark].number))

    def _note_guests(self) -> None:
        seated = [spec for spec in self.specs().values() if spec not in BUILT_IN]
        if not set(seated) <= set(self.guests):
            earlier = [spec for spec in self.guests if spec not in seated]
            self.guests = tuple(dict.fromkeys(earlier + seated))[-MAX_GUESTS:]
