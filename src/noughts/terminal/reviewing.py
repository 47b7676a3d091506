"""A review at a terminal: one mistake at a time, with the chance to find a better move."""

from noughts.coach import Reader, Review
from noughts.players.human import parse_move
from noughts.rules import Move, NoughtsError
from noughts.session import Session
from noughts.terminal.advice import advice_text, step_text
from noughts.terminal.coaching import doubt_text
from noughts.terminal.console import QUIT_WORDS, Console, Quit, wrap
from noughts.terminal.graph import graph_text
from noughts.terminal.saving import Saver

HELP = """\
  1 2         try a better move, row first; if it is better, you play on from it
  Enter       go to the next mistake; back goes to the one before
  hint        show the better move
  step        watch the numbered moves, one at a time
  save FILE   keep the whole game
  done        go back to the game"""


def show_graph(console: Console, review: Review) -> None:
    """Show who was ahead, and wait: a large board would push the graph off the screen."""
    console.say(graph_text(review))
    numbers = ", ".join(str(each.number) for each in review.findings)
    answer = console.ask(f"Press Enter to look at the moves marked ^ ({numbers}): ")
    if answer.lower() in QUIT_WORDS:
        raise Quit


def step_through(console: Console, session: Session, saver: Saver, direction: int) -> Move | None:
    """Show mistakes, from the next (1) or the one before (-1), until the person is done (None).

    If they find a better move first, it has begun a branch, and is returned.
    """
    while direction:
        session.step_review(direction)
        now = session.snapshot()
        mistake = now.review.mistake
        assert mistake
        why = Reader().words(now.board, mistake.explanation)
        console.say(advice_text(now, headline=mistake.headline, words=why))
        direction = _stay_at_mistake(console, session, saver)
    if not session.snapshot().review.is_showing:
        return session.game.moves[-1]
    return None


def leave_review(console: Console, session: Session, number: int) -> None:
    """Go back to the reviewed game, which was left after `number` moves."""
    if (review := session.snapshot().review.review) and review.unproven:
        console.say(wrap(doubt_text(review)))
    console.say("Back to the game.")
    session.leave_review(number)


def _stay_at_mistake(console: Console, session: Session, saver: Saver) -> int:
    """Take commands. Say whether to go to the next mistake (1), the one before (-1) or none (0)."""
    now = session.snapshot()
    numbers = [each.number for each in now.review.findings]
    place = numbers.index(now.review.visited) + 1
    is_last = place == len(numbers)
    ways = "or Enter to finish" if is_last else "Enter for the next, or done"
    prompt = f"[{place}/{len(numbers)}] Type a better move for {now.board.turn}, {ways}: "
    while session.snapshot().review.is_showing:
        match (answer := console.ask(prompt)).lower():
            case "" | "next":
                return 0 if is_last else 1
            case "back":
                return -1
            case "done":
                return 0
            case _:
                try:
                    _obey(console, session, saver, answer)
                except NoughtsError as error:
                    console.say(wrap(str(error)))
    return 0


def _obey(console: Console, session: Session, saver: Saver, line: str) -> None:
    """Carry out a command, or else have the line judged as a move."""
    word, *rest = line.split(maxsplit=1)
    match word.lower(), rest:
        case "help" | "?", []:
            console.say(HELP)
        case "hint", []:
            session.adviser.give_hint()
            console.say(advice_text(session.snapshot()))
        case "step", []:
            session.adviser.step_line(1)
            console.say(step_text(session.snapshot()))
        case "save", _:
            if saver.save(*rest) in QUIT_WORDS:
                raise Quit
        case command, [] if command in QUIT_WORDS:
            raise Quit
        case _:
            board = session.game.board
            session.play(board.turn, parse_move(line, board), session.revision)
            if (now := session.snapshot()).review.is_showing:
                console.say(advice_text(now))
