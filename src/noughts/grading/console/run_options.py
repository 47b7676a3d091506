"""What a teacher may say about running a program, and how a move is typed."""

from dataclasses import dataclass

from noughts.players.commands import split_command
from noughts.rules import InvalidOptionError, Move
from noughts.text import brief, listed

FIELDS = ("number", "index", "row", "col", "row0", "col0", "letter", "LETTER")
UNKNOWN_NAME = "p"  # off the board, where cells have names; one letter, as theirs may be


@dataclass(frozen=True)
class RunOptions:
    """The command, the form of a move and the opening answers. What is not given is found out."""

    run: str | None = None
    move: str | None = None
    answers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        try:
            if self.run is not None and not self.command():
                raise ValueError("it is empty")
        except (ValueError, AttributeError) as error:
            raise InvalidOptionError(f"Cannot run {brief(self.run)}: {error}.") from None
        if self.move is not None and not _tells_cells_apart(self.move):
            fields = listed(("{" + field + "}" for field in FIELDS), "or")
            raise InvalidOptionError(
                f"The move {brief(self.move)} must name one cell, with {fields}. "
                'For example: "{row},{col}". Or list nine names: "q|w|e|a|s|d|z|x|c".'
            )

    def command(self) -> list[str]:
        """The command in `run`, split into words. It is empty if none was given."""
        return split_command(self.run or "")


def typed(form: str, move: Move) -> str:
    r"""A move as it is typed in this form. It may be off the board.

    >>> typed("{number}", Move(2, 2)), typed(r"{letter}\n{col0}", Move(1, -1))
    ('9', 'b\n-1')
    >>> typed("q|w|e|a|s|d|z|x|c", Move(1, 0))
    'a'
    """
    row, col = move
    if len(names := form.split("|")) == 9:
        return names[3 * row + col] if row in range(3) and col in range(3) else UNKNOWN_NAME
    letter = "abcdz"[row]  # row 3 is d and row -1 is z, which are both off the board
    return form.replace(r"\n", "\n").format(
        number=3 * row + col + 1,
        index=3 * row + col,
        row=row + 1,
        col=col + 1,
        row0=row,
        col0=col,
        letter=letter,
        LETTER=letter.upper(),
    )


def _tells_cells_apart(form: str) -> bool:
    """Whether a form is a valid template that gives a different text for each of the nine cells."""
    try:
        return len({typed(form, Move(*divmod(cell, 3))) for cell in range(9)}) == 9
    except (ValueError, LookupError, AttributeError, TypeError):
        return False
