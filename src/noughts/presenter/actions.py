"""Every action: its label, and when it is enabled. `handlers` says what each one does."""

from functools import lru_cache

from noughts.coach import Reader, explainer_for
from noughts.engine.minimax import is_classic
from noughts.game import HUMAN
from noughts.presenter import choices, learning, lessons, my_games
from noughts.presenter.view import Action
from noughts.presenter.viewer import Viewer
from noughts.rules import Board, Mark
from noughts.session import Snapshot
from noughts.session.friends import Friends
from noughts.session.lesson import Lesson

Actions = dict[str, Action]


def actions_for(viewer: Viewer, now: Snapshot, *, line_length: int, has_offer: bool) -> Actions:
    """A viewer's actions, by name.

    `line_length` counts the numbered moves to step through, and `has_offer` says whether an
    unfinished game is on offer.
    """
    sitting, mode = viewer.sitting, viewer.mode
    actions = _screen_actions(viewer)
    actions["rules"] = Action("How to play", text=_rules_text(now.board.emptied()))
    if mode == "list":
        return actions | _list_actions(viewer)
    save = {"save": Action("Save…" if sitting.saves else "Download")}
    if sitting.friends and mode == "friends":
        return actions | _friends_actions(now, sitting.friends, viewer.own_side(now)) | save
    actions |= {
        "line-back": Action("Back along the line", line_length > 1),
        "line-on": Action("Show next", line_length > 1),
        "copy-position": Action("Copy the position"),
    }
    if sitting.saves and viewer.archive:
        actions["practise-mine"] = Action("Practise my mistakes")
    if not sitting.saves:
        actions["copy-link"] = Action("Copy a link to this board")
    if isinstance(lesson := viewer.active, Lesson):
        return actions | lessons.lesson_actions(lesson.state())
    if mode == "practice":
        return actions | _practice_actions(now)
    if mode == "study":
        actions["back-to-game"] = Action("Show the whole game", _can_go_back(now))
        return actions | _playing_actions(now) | save
    if sitting.saves:
        actions["open"] = Action("Open…")
    elif viewer.archive:
        actions["clear"] = my_games.CLEAR
    if has_offer:
        actions["continue"] = Action("Go on with it")
    if _can_go_back(now):
        actions["back-to-game"] = Action("Back to the game")
    return actions | _own_actions(now) | learning.suggested_actions(viewer, now) | save


def _screen_actions(viewer: Viewer) -> Actions:
    """The ways from one screen to another."""
    sitting, actions = viewer.sitting, {"learn": Action("Learn")}
    if viewer.archive:
        actions["my-games"] = Action("My games")
    if sitting.friends:
        actions["home"] = Action("Play on your own")
    elif not sitting.saves:
        actions["position"] = Action("Open a position")
        if sitting.can_invite:
            actions["invite"] = Action("Play a friend")
    if viewer.active is not sitting.session and sitting.screen:
        actions["leave"] = Action("Back to the list")
    elif viewer.mode not in ("own", "friends"):
        actions["leave"] = Action("Back to the game")
    return actions


def _list_actions(viewer: Viewer) -> Actions:
    """For "My games" and "Learn"."""
    screen = viewer.sitting.screen
    if not (screen and screen.kind == "games" and viewer.archive):
        return learning.path_actions(viewer)
    actions = my_games.paging_actions(viewer.archive, screen.start) | {"open-game": Action("Open")}
    return actions if viewer.sitting.saves else actions | {"clear": my_games.CLEAR}


def _can_go_back(now: Snapshot) -> bool:
    return now.can_go_back or bool(now.review.mistake)


@lru_cache(maxsize=32)
def _rules_text(empty: Board) -> str:
    return Reader().words(empty, explainer_for(empty).rules)


def _own_actions(now: Snapshot) -> Actions:
    """For a game that is the viewer's own: against the computer, or with two at one screen."""
    actions = _playing_actions(now) | _board_actions(now)
    actions |= {
        "new": Action("New game"),
        "swap-sides": Action("Swap sides"),
        "rematch": Action("Rematch", now.is_finished),
        "practice": Action("Practice" if now.board.is_plain_grid else "Practice on 3×3"),
        "paste": Action("Paste position"),
    }
    computers = [seat.spec for seat in now.seats.values() if not seat.is_person]
    opponent = computers[-1] if computers else HUMAN
    actions["opponent"] = Action("Opponent", options=choices.OPPONENTS, chosen=opponent)
    against = dict(choices.OPPONENTS).get(opponent, "A program")
    actions["setup"] = Action(f"{against} · {choices.short_board_title(now.board)}")
    players = choices.player_options(now.guests)
    for mark, seat in now.seats.items():
        actions[f"player-{mark}"] = Action(f"Player {mark}", options=players, chosen=seat.spec)
        actions[f"name-{mark}"] = Action("Type a name…", prompt=f"Who plays {mark}?")
    # On 3×3, `hard` is perfect in no time.
    if "hard" in computers and not is_classic(now.board) and now.seconds is not None:
        times = choices.thinking_options(now.seconds)
        actions["thinking"] = Action("Thinking time", options=times, chosen=str(float(now.seconds)))
    return actions


def _practice_actions(now: Snapshot) -> Actions:
    """For puzzles. Nothing here can touch the game."""
    is_done = bool(now.practice and now.practice.is_done)
    return {
        "hint": Action("Hint", now.phase == "asking"),
        "next-puzzle": Action("More puzzles" if is_done else "Next puzzle", now.phase == "decided"),
        "practice": Action("Practice"),
    }


def _friends_actions(now: Snapshot, friends: Friends, you: Mark | None) -> Actions:
    """For a game between friends, where the coach is silent until it is over."""
    actions = {}
    if now.is_finished:
        actions["review"] = Action("Review", bool(now.moves))
    if not you:
        join = Action("Join", prompt="Your name (optional)")
        return actions | ({"join": join} if friends.is_waiting else {})
    request, name = friends.request(), now.seats[you].given_name
    actions["rename"] = Action("Change my name" if name else "Add my name", prompt="Your name")
    actions["share-link"] = Action("Copy link" if friends.is_waiting else "Show the link")
    if request and request.mark is not you:
        actions |= {"accept": Action("Agree"), "decline": Action("Say no")}
    if now.is_finished:
        actions["rematch"] = Action("Rematch", not (request and request.mark is you))
    actions["undo"] = Action("Undo", bool(friends.moves_to_undo(you)) and not request)
    if friends.can_start_again():
        title = choices.short_board_title(now.board)
        actions |= _board_actions(now) | {"setup": Action(f"Board: {title}")}
    if not (friends.is_waiting or now.is_finished):
        question = "Resign this game? It will count as a win for your friend."
        actions["resign"] = Action("Resign", prompt=question, answers=("Play on", "Yes, resign"))
    return actions


def _playing_actions(now: Snapshot) -> Actions:
    """Moving through a game, and asking the coach."""
    advice, mistake = now.advice, now.review.mistake
    has_other_mistake = bool(now.review.findings) and now.marked != [mistake]
    can_review = bool(now.moves or now.later) and not now.review.awaited
    answers = {"take-back": Action("Take it back"), "play-anyway": Action("Play anyway")}
    return (answers if advice.warned_move else {}) | {
        "undo": Action("Undo", now.can_undo),
        "redo": Action("Redo", bool(now.later)),
        "step-back": Action("Step back", bool(now.moves)),
        "step-forward": Action("Step forward", bool(now.later)),
        "go-to": Action("Moves"),
        "play-on": Action("Play on", now.phase == "paused"),
        "hint": Action("Hint", now.phase in ("asking", "paused")),
        "outcomes": Action("Outcomes", is_on=advice.shows_outcomes),
        "warn": Action("Warn me", is_on=advice.warns),
        "review": Action("Review", can_review and not _is_at_start_of_review(now)),
        "next-mistake": Action("Next mistake", has_other_mistake),
        "previous-mistake": Action("Previous mistake", has_other_mistake),
        "try-again": Action("Try again", bool(mistake and advice.pictured)),
        "copy-moves": Action(
            "Copy the moves", bool(now.moves) and now.start == now.start.emptied()
        ),
    }


def _is_at_start_of_review(now: Snapshot) -> bool:
    """Whether this game's first mistake is drawn already, which is all that Review would do."""
    review, refuted = now.review, now.advice.refuted
    if not (review.mistake and refuted) or review.moves != now.moves + now.later:
        return False
    return review.mistake == review.findings[0] and refuted.move == review.mistake.move


def _board_actions(now: Snapshot) -> Actions:
    options, chosen = choices.board_options(now.board.emptied()), choices.board_value(now.board)
    return {
        "board": Action("Board", options=options, chosen=chosen),
        "custom-board": Action("Custom board…"),
    }
