"""A lesson's part of the view, and its actions."""

from dataclasses import replace

from noughts.coach import Sketch, ghosts
from noughts.coach.lesson_wording import STEP_TITLES, lesson_words
from noughts.coach.lessons.path import PATH, Step
from noughts.presenter import boards, coaching
from noughts.presenter.view import Action, BadgeView, CoachView, PracticeView, View
from noughts.presenter.viewer import Viewer
from noughts.session.lesson import Lesson
from noughts.session.lesson_state import LessonState


def lesson_view(view: View, lesson: LessonState, notice: str) -> View:
    """A view of a lesson's position, with the lesson's own words and sketch."""
    coach, board = _coach_view(lesson, notice), lesson.board
    title, _ = STEP_TITLES[lesson.step_name]
    score = f"{lesson.done} of {lesson.total} done"
    is_idea = lesson.stage == "idea"
    marks = {"asking": lesson.you, "replying": lesson.you.other, "lost": lesson.you.other}
    return replace(
        view,
        status=_status(lesson),
        status_mark=marks.get(lesson.stage),  # a cross beside praise would read as "wrong"
        is_over=view.is_over and not is_idea,
        announcement=f"Step {PATH.index(lesson.step) + 1}: {title}."
        if is_idea
        else view.announcement,
        board=boards.board_view(
            board,
            legal=[lesson.idea_move] if lesson.idea_move else view.board.legal,
            last=lesson.question.last,
            notes=coaching.cell_notes(coach),
        ),
        coach=coach,
        practice=PracticeView(title, lesson.done, lesson.total, score),
    )


def lesson_actions(lesson: LessonState) -> dict[str, Action]:
    """What can be done in a lesson. Nothing here can touch the game."""
    can_go_on = lesson.stage in ("idea", "solved", "lost")
    return {
        "hint": Action("Hint", lesson.stage == "asking"),
        "line-back": Action("Back along the line", lesson.can_step(-1)),
        "line-on": Action("Show next", lesson.can_step(1)),
        "next-puzzle": Action(_next_label(lesson), can_go_on),
    }


def go_on(viewer: Viewer, lesson: Lesson) -> None:
    """Go on in a lesson; when it is done, to the next step; and after the last, to the path."""
    state = lesson.state()
    if not state.is_done:
        lesson.next()
    elif step := _step_after(state.step):
        viewer.sitting.start_lesson(viewer.key, step)
    else:
        viewer.sitting.end_side_session(viewer.key)


def _step_after(step: Step) -> Step | None:
    """The step that follows on the path, if there is one."""
    return next(iter(PATH[PATH.index(step) + 1 :]), None)


def _next_label(lesson: LessonState) -> str:
    if lesson.is_done:
        return "Next step" if _step_after(lesson.step) else "Finish"
    return {"idea": "Start", "lost": "Show me"}.get(lesson.stage, "Next")


def _status(lesson: LessonState) -> str:
    if lesson.stage == "idea":
        return "Look at this"
    if lesson.stage == "asking":
        return lesson_words(lesson.board, [lesson.task])
    if lesson.is_done:
        return "Step done!"
    if lesson.stage == "lost":
        return f"{lesson.you.other} wins"
    if lesson.stage == "replying":
        return f"{lesson.you.other} is thinking…"
    if lesson.board.is_over():
        return "You win!" if lesson.board.winner() else "It's a draw"
    return "Well done!"


def _coach_view(lesson: LessonState, notice: str) -> CoachView:
    remark, board = lesson.remark, lesson.board
    words = notice or lesson_words(board, remark.facts)
    length = len(lesson.refutation[-1].ghosts if lesson.wrong else remark.ghosts)
    return CoachView(
        words=words,
        is_guidance=False,
        spoken=words,
        step=f"{len(remark.ghosts)} of {length}" if len(lesson.refutation) > 1 else "",
        hint=remark.hint,
        sketch=Sketch(remark.lit, remark.strokes, ghosts(board, remark.ghosts), length),
        next_boards=remark.boards,
        badges=[BadgeView(lesson.wrong, "refuted", "Not here", "")] if lesson.wrong else [],
        previews=[],
    )
