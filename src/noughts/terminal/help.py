"""What `help` prints during a game."""

from noughts.rules import Board

# By variant. Unlike the coach's rules, these say how a move is typed.
RULES = {
    "standard": """\
Get {k} in a row: across, down or diagonally. Rows and columns count from 0 at the
top left. You can give both at once, row first: 1 2""",
    "ultimate": """\
Three in a row win a small board, and three small boards in a row win the game.
Your cell picks the next board: a top right cell sends the other player to the
top right board. If that one is won or full, they may play in any open board.
Rows and columns count from 0 to 8. You can give both at once, row first: 4 5
The @ under the board numbers the board to play in, for when you paste it.""",
}
COMMANDS = """\
  hint         suggest a move, and say why
  review       show where a win or a draw has been given away
  undo, redo   take back your last move, or play it again
  save FILE    keep this game; --load FILE opens it
  quit         stop playing"""
TERMINAL_COMMANDS = """\
  step         watch the coach's numbered moves, one at a time
  warn         say Careful before a move that loses at once, or stop saying it"""
RETRY_COMMANDS = """\
  next, back   return to the review, at the next mistake or the one before
  done         leave this retry, and go back to the game that was reviewed"""


def help_text(board: Board, *, is_terminal: bool, is_retry: bool = False) -> str:
    """The rules of this board, and the commands. A pipe is not told of those that need an eye."""
    parts = [RULES[board.variant].format(k=board.k), COMMANDS]
    if is_terminal:
        parts.append(TERMINAL_COMMANDS)
    if is_retry:
        parts.append(RETRY_COMMANDS)
    return "\n".join(parts)
