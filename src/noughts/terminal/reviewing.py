"""A review at a terminal: one mistake at a time, with the chance to find a better move."""

from noughts.players.human import parse_move
from noughts.rules import IllegalMoveError, Move
from noughts.session import Session
from noughts.terminal.advice import advice_text, step_text
from noughts.terminal.coaching import doubt_text
from noughts.terminal.console import QUIT_WORDS, Console, Quit, wrap

HELP = """\
  1 2     try a better move, row first; if it is better, you play on from it
  Enter   go to the next mistake; back goes to the one before
  hint    show the better move
  step    watch the numbered moves, one at a time
  done    go back to the game"""


def step_through(console: Console, session: Session) -> Move | None:
    """Go from the next mistake to the last, or return the better move that has begun a branch."""
    game, length = session.game, len(session.game.moves)
    steps = 1
    while steps:
        session.step_review(steps)
        now = session.snapshot()
        assert now.advice.moment
        console.say(advice_text(now, now.advice.moment.headline))
        steps = _ask(console, session)
    if not session.snapshot().advice.moment:
        return session.game.moves[-1]
    if (found := now.advice.review) and found.unproven:
        console.say(wrap(doubt_text(found)))
    console.say("Back to the game.")
    session.go_to(length if session.game is game else len(now.moves + now.later))
    session.play_on()
    return None


def _ask(console: Console, session: Session) -> int:
    """Stay at one mistake. Say whether to go to the next (1), the one before (-1) or none (0)."""
    now = session.snapshot()
    assert now.advice.review
    moments, mark = now.advice.review.moments, now.board.turn
    number = moments.index(now.advice.moment) + 1
    is_last = number == len(moments)
    ways = "or Enter to finish" if is_last else "Enter for the next, or done"
    prompt = f"[{number}/{len(moments)}] Type a better move for {mark}, {ways}: "
    while True:
        match answer := console.ask(prompt).lower():
            case "" | "next":
                return 0 if is_last else 1
            case "back":
                return -1
            case "done":
                return 0
            case "help" | "?":
                console.say(HELP)
            case "hint":
                session.adviser.give_hint()
                console.say(advice_text(session.snapshot()))
            case "step":
                session.adviser.step_line(1)
                console.say(step_text(session.snapshot()))
            case _ if answer in QUIT_WORDS:
                raise Quit
            case _:
                if _try_again(console, session, answer):
                    return 0


def _try_again(console: Console, session: Session, answer: str) -> bool:
    """Have a move judged, and say whether it was better."""
    before = session.snapshot()
    try:
        session.play(before.board.turn, parse_move(answer, before.board), before.revision)
    except IllegalMoveError as error:
        console.say(wrap(str(error)))
        return False
    if (now := session.snapshot()).advice.moment:
        console.say(advice_text(now))
    return not now.advice.moment
