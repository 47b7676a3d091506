"""The list "Learn", the ways into it, and the step that a lost game points to."""

from itertools import islice

from noughts.coach import Fact
from noughts.coach.lesson_wording import HEADINGS, STEP_TITLES, lesson_words
from noughts.coach.lessons.lost_games import Suggestion, suggestion
from noughts.coach.lessons.path import PATH, STEPS, Step
from noughts.presenter.my_games import own_side
from noughts.presenter.view import Action, EntryView, ListView
from noughts.presenter.viewer import Viewer
from noughts.rules import InvalidOptionError, compact
from noughts.session import Snapshot
from noughts.session.my_mistakes import MyGame
from noughts.session.practice import Practice
from noughts.session.progress import Progress
from noughts.text import brief

MY_MISTAKES = "my-mistakes"  # the value of the entry that follows the steps
GAMES_READ, GAMES_SEARCHED = 100, 30  # for the viewer's own mistakes


def path_view(viewer: Viewer) -> ListView:
    """The steps, and how far the viewer has come in each."""
    keeper = viewer.sitting.keeper
    entries = [_entry(step, keeper.progress) for step in PATH]
    if viewer.archive:
        picture = compact(STEPS["block"].idea.question.board).split()
        title, detail = "My mistakes", "Puzzles from your own games"
        entries.append(EntryView(MY_MISTAKES, picture, PATH[0].variant, title, detail, "", "plain"))
    for entry in entries:
        entry.heading = HEADINGS.get(entry.value, "")
    done = sum(not keeper.progress.left_in(step) for step in PATH)
    note = keeper.warning or f"{done} of {len(PATH)} steps done"
    return ListView("steps", "open-step", entries, note)


def path_actions(viewer: Viewer) -> dict[str, Action]:
    """Any step can be opened, and one button opens the next."""
    actions = {"open-step": Action("Open")}
    if step := viewer.sitting.keeper.progress.next_step():
        actions["next-puzzle"] = Action(f"Start step {PATH.index(step) + 1}")
    return actions


def open_step(viewer: Viewer, name: str) -> None:
    """Open an entry of the list."""
    if name == MY_MISTAKES and viewer.archive:
        practise_my_mistakes(viewer)
    elif name in STEPS:
        viewer.sitting.start_lesson(viewer.key, STEPS[name])
    else:
        raise InvalidOptionError(f"There is no step called {brief(name)}.")


def open_next_step(viewer: Viewer) -> None:
    """Open the first step that is not done."""
    if step := viewer.sitting.keeper.progress.next_step():
        viewer.sitting.start_lesson(viewer.key, step)


def practise_my_mistakes(viewer: Viewer) -> None:
    """Pose puzzles from the viewer's newest games, but not from an open one with a friend."""
    kept_games = viewer.archive.games(0, GAMES_READ) if viewer.archive else []
    games = (
        MyGame(kept.game.record, you)
        for kept in sorted(kept_games, key=lambda kept: -kept.time)
        if (you := own_side(kept)) and (kept.game.is_finished or not kept.you)
        if kept.game.record.start.is_plain_grid
    )
    viewer.sitting.start_practice(viewer.key, games=tuple(islice(games, GAMES_SEARCHED)))


def suggested(viewer: Viewer, now: Snapshot) -> Suggestion | None:
    """The step that would have saved the game, if the viewer has just lost it to a computer."""
    you = viewer.own_side(now)
    if viewer.mode != "own" or not you or now.board.winner() is not you.other or now.is_retry:
        return None
    return suggestion(now.start, now.moves, you)


def suggested_actions(viewer: Viewer, now: Snapshot) -> dict[str, Action]:
    """The way to the step that is `suggested`, if one is."""
    found = suggested(viewer, now)
    return {"suggested-step": Action(_label(found))} if found else {}


def open_suggested_step(viewer: Viewer, now: Snapshot) -> None:
    """Open the step that is `suggested`."""
    if found := suggested(viewer, now):
        viewer.sitting.start_lesson(viewer.key, found.step)


def spare_words(viewer: Viewer, now: Snapshot) -> str:
    """For while the coach is silent: why a step is `suggested`, or where a puzzle comes from."""
    if found := suggested(viewer, now):
        return f"{lesson_words(now.board, [found.fact])} Press “{_label(found)}” to see how."
    if not isinstance(practice := viewer.active, Practice) or now.phase != "asking":
        return ""
    if practice.state().is_mine:
        return lesson_words(now.board, [Fact("from-your-game", now.board.turn)])
    return lesson_words(now.board, [Fact("stand-in")]) if practice.state().is_stand_in else ""


def _label(found: Suggestion) -> str:
    return f"Learn: {STEP_TITLES[found.step.name][0]}"


def _entry(step: Step, progress: Progress) -> EntryView:
    title, detail = STEP_TITLES[step.name]
    picture, left = compact(step.idea.question.board).split(), len(progress.left_in(step))
    count = f"{len(step.drills) - left} of {len(step.drills)}"
    title = f"{PATH.index(step) + 1}. {title}"
    entry = EntryView(step.name, picture, step.variant, title, detail, count, "plain")
    if not left:
        entry.state, entry.tone = "Done", "good"
    elif step == progress.next_step():
        entry.state, entry.tone = "Next" if left == len(step.drills) else f"Next: {count}", "next"
    return entry
