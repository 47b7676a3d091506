"""The view: all that a front end paints, as plain data. Views share parts, so change none."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from noughts.coach import Sketch
from noughts.rules import Mark, Move

# Playing alone or at one screen; against a friend; going over such a game; doing puzzles or a
# lesson; choosing a game or a lesson from a list.
Mode = Literal["own", "friends", "study", "practice", "list"]

# Writes a view, or anything that holds one, as JSON. A named tuple becomes a list.
to_json = json.JSONEncoder(default=vars, separators=(",", ":"), check_circular=False).encode


class Option(NamedTuple):
    """One entry of a list to choose from. `value` is what `Presenter.press` takes."""

    value: str
    label: str


@dataclass
class Action:
    """Something that can be asked for. An action that has no place in a mode is not in its view."""

    label: str
    is_enabled: bool = True
    is_on: bool | None = None  # for a switch
    options: Sequence[Option] = ()  # for a list
    chosen: str = ""  # the value of the list's present option
    prompt: str = ""  # what to ask before it is done
    answers: Sequence[str] = ()  # the labels for "no" and "yes", if `prompt` asks only that
    text: str = ""  # words to show, for an action that does nothing else


@dataclass
class Layout:
    """The names of the actions that a small screen keeps in sight, and of those in its menu.

    An action is always in the same place, and a place with no action has "". With the menu's button
    and one list, of moves or of entries, there are never more than nine controls.
    """

    top: Sequence[str]  # three: the ways to other screens
    corner: str  # beside the score: the settings, or the way back
    buttons: Sequence[str]  # three, under the board: to go back, for help, and to go on
    menu: Sequence[Sequence[str]]  # all the others, in groups


@dataclass
class SmallBoardView:
    """One of ultimate's small boards."""

    cells: Sequence[Move]  # in reading order
    winner: Mark | None
    is_closed: bool
    is_due: bool  # the side to move may play in it
    label: str  # to write across it, if it is drawn


@dataclass
class BadgeView:
    """A label on a cell: a move's outcome or, for the kind "refuted", that it is the wrong move."""

    cell: Move
    kind: Literal["win", "draw", "loss", "saves", "ranked", "refuted"]
    text: str  # in one or two short lines
    sign: str  # for a cell that has no room for `text`


@dataclass
class Preview:
    """What is shown while a cell is pointed at, in place of the coach's own words and sketch."""

    cell: Move
    words: str  # if empty, the coach's words stay
    sketch: Sketch | None  # if None, the coach's sketch stays
    next_boards: Sequence[int]  # the small boards in which the move could be answered


@dataclass
class BoardView:
    """The position. `rows`, `names` and `labels` are indexed by row, and then by column."""

    variant: str
    rows: Sequence[str]  # of X, O and -
    names: Sequence[Sequence[str]]  # such as "top left" or "(7, 7)"
    labels: Sequence[Sequence[str]]  # all that a screen reader says of a cell
    has_named_cells: bool  # if not, the rows and columns need their numbers
    turn: Mark
    winner: Mark | None
    legal: Sequence[Move]  # the cells that this viewer may play now
    where_to_play: str  # in words, if the rules allow only some of the empty cells
    last: Move | None
    winning: Sequence[Move]
    strikes: Sequence[tuple[Move, Move]]  # the ends of the winner's lines
    small_boards: Sequence[SmallBoardView]


@dataclass
class CoachView:
    """The words under the board, and what is drawn on it to go with them."""

    words: str
    is_guidance: bool  # they only recall the rules, so they need not stand out or be announced
    spoken: str  # what a screen reader says when it changes
    step: str  # such as "2 of 5", if the sketch has a line to step through
    hint: Move | None
    sketch: Sketch
    next_boards: Sequence[int]  # the small boards in which the hint could be answered
    badges: Sequence[BadgeView]
    previews: Sequence[Preview]
    progress: float | None = None  # from 0 to 1, while a review is being made


@dataclass
class SeatView:
    """One side of the score."""

    mark: Mark
    name: str
    note: str  # under the name, such as "away"
    wins: int
    label: str  # for a screen reader
    is_to_move: bool
    is_away: bool


@dataclass
class MoveView:
    """One row of the list of moves. Its number is the value for the action "go-to"."""

    text: str
    mark: Mark | None  # None for the start
    flag: str  # as in chess: "??" changed the result, "?" did not, and "?!" is an estimate
    label: str  # for a screen reader; with a flag, it also says what was wrong


@dataclass
class GraphView:
    """Who was ahead at the start and after each move. A place on it is a value for "go-to"."""

    title: str
    label: str  # for a screen reader
    estimates: Sequence[float]  # X's expected score, from 0 to 1
    proven: Sequence[bool]  # for each move: whether the estimates before and after it both are
    marked: Sequence[int]  # the numbers of the moves that the review has flagged


@dataclass
class GameView:
    """The score and the moves."""

    seats: Sequence[SeatView]
    draws: str
    moves: Sequence[MoveView]  # the start, and then every move
    current_move: int  # the last move shown, or the one under review
    mistakes: str  # such as "Mistake 1 of 2", counting those that `moves` flags
    note: str  # that this game is a retry, or who has resigned it
    graph: GraphView | None  # from a review that could not prove everything


@dataclass
class PracticeView:
    """How far the puzzles have come."""

    title: str
    completed: int
    total: int
    score: str


@dataclass
class EntryView:
    """A game in "My games", or a step in "Learn"."""

    value: str  # for the list's action
    picture: Sequence[str]  # a board's rows, of X, O and -
    variant: str
    title: str  # the opponent, or the step's name
    detail: str  # the board, or the step's idea
    state: str  # such as "Your turn", "You won" or "2 of 4"
    tone: Literal["next", "good", "bad", "plain"]  # how `state` should look
    heading: str = ""  # to put above it, if it begins a group
    time: float | None = None  # seconds since 1970. Only a front end knows the reader's time zone.


@dataclass
class ListView:
    """A screen of entries, which is shown in place of the board."""

    kind: Literal["games", "steps"]
    action: str  # the name of the action that opens an entry
    entries: Sequence[EntryView]
    note: str  # such as "21 to 40 of 130", or that there is nothing yet


@dataclass
class View:
    """One viewer's picture of a sitting at one moment."""

    revision: str  # names the position; a move is taken only with the newest
    mode: Mode
    status: str
    status_mark: Mark | None  # to draw beside the status
    is_over: bool
    announcement: str  # how the board came to be as it is, for someone who cannot see it
    friends_note: str  # what is going on between two friends
    board: BoardView
    coach: CoachView
    game: GameView | None  # None during practice
    practice: PracticeView | None
    actions: dict[str, Action]
    is_watching: bool  # the viewer has no seat
    next_step: str  # the name of the action that is plainly next; "" if a move is
    layout: Layout
    listing: ListView | None  # in the mode "list"
    alert: str  # what a friend has just done, for someone who is looking elsewhere
