"""The errors that Noughts raises on purpose. Each message is fit to show to a user."""


class NoughtsError(Exception):
    """The base of every error of ours."""


class IllegalMoveError(NoughtsError, ValueError):
    """The cell is taken or off the board, or the game is over."""


class MalformedMoveError(IllegalMoveError, TypeError):
    """What was given is not a row and a column at all."""


class InvalidBoardError(NoughtsError, ValueError):
    """A size that is not allowed, or a position that no game reaches."""


class UnclearSizeError(InvalidBoardError):
    """A diagram could show boards of several sizes. `boards` lists them."""

    def __init__(self, boards: str) -> None:
        super().__init__(boards)
        self.boards = boards

    def __str__(self) -> str:
        return f"That could be {self.boards}. Paste the one you mean, or give --size."


class InvalidOptionError(NoughtsError, ValueError):
    """An unknown level or player, or a number that is out of its range."""


class SavedGameError(NoughtsError):
    """A saved game cannot be read or written."""
