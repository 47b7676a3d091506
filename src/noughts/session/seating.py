"""Who has which mark, the computer players behind the seats, and the score."""

from collections.abc import Mapping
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
from noughts.rules import Mark

MAX_GUESTS = 8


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


class SeatingState(NamedTuple):
    """All that is stored of a `Seating`."""

    seats: dict[Mark, Seat]
    draws: int
    seconds: float | None  # for `hard` to think
    guests: tuple[str, ...] = ()


class Seating:
    """Two players who keep their score, and their random choices, when they swap sides."""

    def __init__(self, settings: Settings, seed: int | None) -> None:
        self.seats: dict[Mark, Seat] = {}
        self.draws = 0
        self.guests: tuple[str, ...] = ()  # the latest named people and programs to have sat here
        self.settings, self._random = settings, Random(seed)
        self._seeds = [self._random.getrandbits(64) for _ in Mark]  # by seat number
        self._players: dict[int, Player] = {}  # by seat number

    def state(self) -> SeatingState:
        """The seats and the score, to be stored."""
        return SeatingState(dict(self.seats), self.draws, self.settings.seconds, self.guests)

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
        self._note_guests()

    def specs(self) -> dict[Mark, str]:
        """Each mark's PLAYER."""
        return {mark: seat.spec for mark, seat in self.seats.items()}

    def people(self) -> list[Mark]:
        """The sides that people play."""
        return [mark for mark in Mark if self.seats[mark].is_person]

    def start_new_score(self, specs: Mapping[Mark, str]) -> None:
        """Seat these two players, with no wins and no draws."""
        self.close_players()
        self.seats = {mark: Seat(specs[mark], number) for number, mark in enumerate(Mark)}
        self.draws = 0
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

    def _note_guests(self) -> None:
        seated = [spec for spec in self.specs().values() if spec not in BUILT_IN]
        if not set(seated) <= set(self.guests):
            earlier = [spec for spec in self.guests if spec not in seated]
            self.guests = tuple(dict.fromkeys(earlier + seated))[-MAX_GUESTS:]
