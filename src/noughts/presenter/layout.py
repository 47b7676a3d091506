"""Which few actions are in sight, where each has its place, and which of them is the next step."""

from collections.abc import Mapping
from functools import lru_cache

from noughts.coach import explainer_for
from noughts.presenter.view import Action, Layout
from noughts.presenter.viewer import Viewer
from noughts.session import Snapshot

# Each place goes to the first of its actions that is due. No action has two places.
_TOP = (("my-games",), ("learn",), ("invite", "home"))
_CORNER = ("leave", "back-to-game", "suggested-step", "share-link", "setup")
_BUTTONS = (
    ("decline", "take-back", "try-again", "newer-games", "undo"),
    ("line-on", "review", "hint", "clear"),
    (
        *("accept", "join", "play-anyway", "next-puzzle", "older-games", "continue", "play-on"),
        *("next-mistake", "rematch", "rules", "new"),
    ),
)
_MENU = (
    ("new", "swap-sides", "setup", "back-to-game", "undo", "redo", "play-on"),
    ("hint", "review", "previous-mistake", "outcomes", "warn", "practice", "rules"),
    ("share-link", "rename", "resign"),
    ("copy-link", "paste", "save", "clear"),
)
# The first of these that is in sight and enabled is the next step. With none, it is a move.
_NEXT_STEPS = (
    *("accept", "join", "take-back", "try-again", "next-puzzle", "continue", "play-on"),
    *("next-mistake", "rematch", "share-link"),
)


def layout_for(viewer: Viewer, now: Snapshot, actions: Mapping[str, Action]) -> Layout:
    """Where a viewer's actions go."""
    enabled = frozenset([name for name, action in actions.items() if action.is_enabled])
    return _arranged(_due_actions(viewer, now, actions), enabled)


@lru_cache(maxsize=256)  # most moves leave everything in its place
def _arranged(due: frozenset[str], enabled: frozenset[str]) -> Layout:
    def first_due(names: tuple[str, ...]) -> str:
        return next((name for name in names if name in due), "")

    corner, buttons = first_due(_CORNER), list(map(first_due, _BUTTONS))
    rest = enabled - {corner, *buttons}
    groups = ([name for name in group if name in rest] for group in _MENU)
    return Layout(list(map(first_due, _TOP)), corner, buttons, list(filter(None, groups)))


def next_step(now: Snapshot, actions: Mapping[str, Action], layout: Layout) -> str:
    """The name of the action that is plainly the next step, or "" if that is a move or a wait."""
    usable = {
        name for name in (layout.corner, *layout.buttons) if name and actions[name].is_enabled
    }
    if now.phase != "decided" or now.review.awaited:  # a move or the review comes first
        usable -= {"next-mistake", "rematch"}
    return next((name for name in _NEXT_STEPS if name in usable), "")


def _due_actions(viewer: Viewer, now: Snapshot, actions: Mapping[str, Action]) -> frozenset[str]:
    """The actions that deserve their place now. Any other is only in the menu."""
    is_in_review = bool(now.review.mistake) or now.is_retry
    is_between_mistakes = bool(now.marked and now.later) and not is_in_review
    friends = viewer.sitting.friends
    conditions = {
        "try-again": bool(now.review.mistake),
        "next-mistake": is_between_mistakes or (is_in_review and len(now.review.findings) > 1),
        "review": now.phase == "decided",
        "rematch": now.is_finished,
        "rules": bool(explainer_for(now.board).rules_to_learn) and viewer.mode != "list",
        "share-link": bool(friends and friends.is_waiting),
        "clear": viewer.mode == "list",
        "line-on": "line-on" in actions and actions["line-on"].is_enabled,
        "play-on": now.phase == "paused" and not is_between_mistakes,
    }
    return frozenset([name for name in actions if conditions.get(name, True)])
