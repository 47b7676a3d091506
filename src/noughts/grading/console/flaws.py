"""What a console game can get wrong in play, as data, and the words for each flaw.

Code compares flaws by their kind and fields. Nothing reads the sentences, so any may be reworded.
"""

from enum import Enum, auto
from typing import NamedTuple

from noughts.coach.places import LINES
from noughts.processes.pseudoterminal import State
from noughts.rules import Move


class FlawKind(Enum):
    """What the program got wrong. `HEADLINES` shows which fields of a `Flaw` each kind uses."""

    # On the printed board.
    NO_BOARD = auto()
    MOVE_FILLS_COLUMN = auto()
    MOVES_ARE_FORGOTTEN = auto()
    LAST_MOVE_NOT_SHOWN = auto()
    # Before the end of a game.
    BREAKS_AFTER_LEGAL_MOVE = auto()
    ENDS_TOO_SOON = auto()
    DRAW_TOO_SOON = auto()
    FALSE_WINNER = auto()
    # When a game is won.
    BREAKS_ON_WIN = auto()
    NO_LINE_WINS = auto()
    PLAYER_NEVER_WINS = auto()
    LINE_NEVER_WINS = auto()
    LINE_NEVER_WINS_FOR_PLAYER = auto()
    LINE_SOMETIMES_WINS = auto()
    LINE_MISSED = auto()
    NINTH_MOVE_WIN_MISSED = auto()
    NINTH_MOVE_WIN_CALLED_DRAW = auto()
    WIN_CALLED_DRAW = auto()
    WIN_NOT_ANNOUNCED = auto()
    WRONG_WINNER = auto()
    # When a game is drawn.
    BREAKS_ON_DRAW = auto()
    DRAW_MISSED = auto()
    ALWAYS_ENDS_AT_EIGHT = auto()
    DRAW_CALLED_WIN = auto()
    DRAW_NOT_ANNOUNCED = auto()
    ENDINGS_READ_ALIKE = auto()
    # After a move on a taken cell, or off the board.
    BAD_MOVE_BREAKS = auto()
    BAD_MOVE_ENDS_GAME = auto()
    BAD_MOVE_CHANGES_BOARD = auto()
    BAD_MOVE_COSTS_TURN = auto()
    BAD_MOVE_IS_COUNTED = auto()
    BAD_MOVE_SPOILS_NEXT = auto()
    # In the computer's turn.
    COMPUTER_BREAKS = auto()
    COMPUTER_SKIPS = auto()
    COMPUTER_MOVES_TWICE = auto()
    COMPUTER_OVERWRITES = auto()
    COMPUTER_MOVES_AFTER_END = auto()
    COMPUTER_MISSES_WIN = auto()
    COMPUTER_MISSES_BLOCK = auto()


class Player(Enum):
    """One side of a game, with what the student's feedback calls it."""

    FIRST = "first player"
    SECOND = "second player"
    PERSON = "person"
    COMPUTER = "computer"


class BadMoveKind(Enum):
    """Why a move should be refused."""

    TAKEN_CELL = auto()
    OFF_THE_BOARD = auto()
    LETTER = auto()


class Flaw(NamedTuple):
    """One thing that a program got wrong. Two runs with equal flaws fail in the same way."""

    kind: FlawKind
    state: State | None = None  # how it broke
    player: Player | None = None
    line: tuple[Move, ...] | None = None
    bad_move: BadMoveKind | None = None
    is_repeated: bool = False  # whether it showed only when the bad move was made twice

    @property
    def is_about_the_board(self) -> bool:
        """Whether the flaw is one that may leave the printed board wrong."""
        return self.bad_move is not None or self.kind in (
            FlawKind.MOVES_ARE_FORGOTTEN,
            FlawKind.COMPUTER_MOVES_TWICE,
            FlawKind.COMPUTER_OVERWRITES,
        )


HEADLINES = {
    FlawKind.NO_BOARD: "It plays a game without ever printing the board.",
    FlawKind.MOVE_FILLS_COLUMN: (
        'One move fills a whole column. The usual cause is a board such as [["-"] * 3] * 3, '
        "whose three rows are one and the same list: make each row separately."
    ),
    FlawKind.MOVES_ARE_FORGOTTEN: (
        "Each move is forgotten when the next is made. The usual cause is a board that is made "
        "afresh in every turn: make it once, before the loop."
    ),
    FlawKind.LAST_MOVE_NOT_SHOWN: (
        "The move that ends a game is never shown: print the board once more."
    ),
    FlawKind.BREAKS_AFTER_LEGAL_MOVE: "The program {state} after a legal move.",
    FlawKind.ENDS_TOO_SOON: "The game ends too soon, when nobody has three in a row.",
    FlawKind.DRAW_TOO_SOON: "A draw is announced when the game can still be won.",
    FlawKind.FALSE_WINNER: "A winner is named when nobody has three in a row.",
    FlawKind.BREAKS_ON_WIN: "The program {state} when a game is won.",
    FlawKind.NO_LINE_WINS: "Three in a row never ends the game.",
    FlawKind.PLAYER_NEVER_WINS: "The game goes on when the {player} has three in a row.",
    FlawKind.LINE_NEVER_WINS: "{line} never wins.",
    FlawKind.LINE_NEVER_WINS_FOR_PLAYER: "{line} never wins for the {player}.",
    FlawKind.LINE_SOMETIMES_WINS: "{line} wins in some games, but not in this one.",
    FlawKind.LINE_MISSED: "Three in a row does not always end the game.",
    FlawKind.NINTH_MOVE_WIN_MISSED: "A win on the ninth move does not end the game.",
    FlawKind.NINTH_MOVE_WIN_CALLED_DRAW: (
        "A win on the ninth move is called a draw: look for a winner first."
    ),
    FlawKind.WIN_CALLED_DRAW: "A win is called a draw, so its endings cannot be told apart.",
    FlawKind.WIN_NOT_ANNOUNCED: "A won game ends without a word of the result.",
    FlawKind.WRONG_WINNER: "The wrong player is named as the winner.",
    FlawKind.BREAKS_ON_DRAW: "The program {state} when the board is full.",
    FlawKind.DRAW_MISSED: "A full board does not end the game: it asks for another move.",
    FlawKind.ALWAYS_ENDS_AT_EIGHT: "Every game ends after eight moves, with a cell still empty.",
    FlawKind.DRAW_CALLED_WIN: "A draw is called a win, so its endings cannot be told apart.",
    FlawKind.DRAW_NOT_ANNOUNCED: "A drawn game ends without a word of the result.",
    FlawKind.ENDINGS_READ_ALIKE: (
        "A win and a draw end with the same words, so its endings cannot be told apart."
    ),
    FlawKind.BAD_MOVE_BREAKS: "{bad_move} is not refused: the program {state}.",
    FlawKind.BAD_MOVE_ENDS_GAME: "{bad_move} ends the game.",
    FlawKind.BAD_MOVE_CHANGES_BOARD: "{bad_move} changes the board.",
    FlawKind.BAD_MOVE_COSTS_TURN: "{bad_move} costs the player their turn.",
    FlawKind.BAD_MOVE_IS_COUNTED: (
        "{bad_move} is counted as one of the nine, so the game ends too soon."
    ),
    FlawKind.BAD_MOVE_SPOILS_NEXT: "{bad_move} makes a later move go wrong.",
    FlawKind.COMPUTER_BREAKS: "The program {state} in the computer's turn.",
    FlawKind.COMPUTER_SKIPS: "The computer sometimes makes no move in its turn.",
    FlawKind.COMPUTER_MOVES_TWICE: "The computer makes more than one move in a turn.",
    FlawKind.COMPUTER_OVERWRITES: "The computer moves on a taken cell.",
    FlawKind.COMPUTER_MOVES_AFTER_END: (
        "The computer moves when the game is over: look for a winner after every move."
    ),
    FlawKind.COMPUTER_MISSES_WIN: "The computer passes over a win in one move.",
    FlawKind.COMPUTER_MISSES_BLOCK: "The computer does not block two in a row.",
}
STATE_WORDS = {
    State.READING: "waits for input",
    State.QUIET: "waits for input",
    State.ENDED: "ends",
    State.CRASHED: "crashes",
    State.PRINTING_FOREVER: "prints without end",
    State.TIMED_OUT: "never answers",
}
BAD_MOVE_WORDS = {
    BadMoveKind.TAKEN_CELL: "a move on a taken cell",
    BadMoveKind.OFF_THE_BOARD: "a move off the board",
    BadMoveKind.LETTER: "a letter in place of a number",
}

# What the program should have done instead.
EXPECT_NEXT_TURN = "the next player is asked for a move."
EXPECT_NO_WINNER = "nobody wins."
EXPECT_BOARD = "this board is printed."
EXPECT_DRAW = "the game ends in a draw."
EXPECT_ONE_REPLY = "the computer marks one free cell."
EXPECT_REFUSAL = "the move is refused, and the same player is asked again."


def expect_win(player: Player) -> str:
    """What should have happened when this player made a line."""
    return f"the {player.value} wins, and the game ends."


def describe(flaw: Flaw) -> str:
    """A flaw as one sentence, which is the same for every student who has it.

    >>> describe(Flaw(FlawKind.BREAKS_ON_WIN, state=State.CRASHED))
    'The program crashes when a game is won.'
    """
    words = {}
    if flaw.state:
        words["state"] = STATE_WORDS[flaw.state]
    if flaw.player:
        words["player"] = flaw.player.value
    if flaw.line:
        words["line"] = LINES[flaw.line].capitalize()
    if flaw.bad_move:
        twice = ", made twice," if flaw.is_repeated else ""
        words["bad_move"] = BAD_MOVE_WORDS[flaw.bad_move].capitalize() + twice
    return HEADLINES[flaw.kind].format(**words)
