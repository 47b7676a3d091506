"""From an examiner's findings, the rubric and the teacher's marks, to a student's points."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from noughts.grading.checks import Check, Findings
from noughts.grading.console.examiner import NOT_TRIED
from noughts.grading.grades import Grade, Item, SubmissionKind, percent, total
from noughts.grading.marks import Mark
from noughts.grading.python_faults import NOT_RUN
from noughts.grading.rubric import CHECK_IDS, IDS_BY_KIND, NAMES_CHECK, Rubric
from noughts.text import listed

# With no rubric each check is worth 1. Work that has no checks at all is marked as a whole.
WHOLE_WORK = "whole work"
DEFAULT_MAX_POINTS: Mapping[str, float] = {**dict.fromkeys(CHECK_IDS, 1), WHOLE_WORK: 100}

BY_HAND = "To be marked by hand"
NO_COMPUTER = Check(None, "Noughts found no way to play against the computer.")
_KIND_WORDS = {"console": "a console game", "cs50": "a CS50 file", "bot": "a bot"}


def scored(
    grade: Grade, findings: Findings, rubric: Rubric | None, marks: Mapping[str, Mark]
) -> Grade:
    """Give points to a grade that has only a name, a path and a kind."""
    is_broken = _is_broken(findings, marks.get("runs"))
    if rubric:
        checks, advice = _split_by_rubric(grade.kind, findings, rubric, is_broken)
        max_points = rubric.max_points
    else:
        checks, advice = findings.checks, findings.advice
        max_points = {name: DEFAULT_MAX_POINTS[name] for name in checks or [WHOLE_WORK]}
    items = [
        _item(name, maximum, checks.get(name), marks.get(name), is_broken)
        for name, maximum in max_points.items()
    ]
    out_of = total(max_points.values())
    points: float | None = None
    score = None
    if all(item.points is not None for item in items):
        points = total(item.points for item in items)
        score = percent(points, out_of)
    return replace(
        grade,
        score=score,
        note=_note(items, checks, findings, marks, has_rubric=bool(rubric)),
        checks=checks,
        advice=advice,
        points=points if rubric else score,
        max_points=out_of if rubric else 100,
        items=tuple(items),
        has_rubric=bool(rubric),
    )


def _is_broken(findings: Findings, runs_mark: Mark | None) -> bool:
    """Whether the work does not run, so that the checks that were not tried earn nothing.

    Where Noughts could not run it, the teacher's mark for `runs` decides.
    """
    runs = findings.checks.get("runs")
    has_run = runs.passed if runs else None
    points = runs_mark.points if runs_mark and not runs_mark.is_for_earlier_work else None
    if not has_run and points is not None:
        return points == 0
    return has_run is False


def _split_by_rubric(
    kind: SubmissionKind, findings: Findings, rubric: Rubric, is_broken: bool
) -> tuple[dict[str, Check], dict[str, Check]]:
    """Every check that the rubric lists, whether or not it was tried; and the others that were."""
    found = findings.checks | findings.advice
    tried = {name: check for name, check in found.items() if check not in (NOT_TRIED, NOT_RUN)}
    checks = {
        name: tried.pop(name) if name in tried else _why_not_tried(name, kind, findings, is_broken)
        for name in rubric.points
    }
    return checks, tried


def _why_not_tried(name: str, kind: SubmissionKind, findings: Findings, is_broken: bool) -> Check:
    """An undecided check, for one that the rubric lists and the examiner did not try."""
    if is_broken:
        return Check(
            None, f"It earns nothing, as the work does not run. {_first_problem(findings)}"
        )
    if kind != "unknown" and name not in (*IDS_BY_KIND[kind], NAMES_CHECK):
        return Check(None, f"This is {_KIND_WORDS[kind]}, and the check is for another kind.")
    # `x-starts` is tried on every game that can be played, and all else but the computer's checks.
    if "x-starts" in findings.advice:
        return NO_COMPUTER
    return Check(None, f"{NOT_TRIED.evidence} {_first_problem(findings)}".strip())


def _first_problem(findings: Findings) -> str:
    """What stopped the examiner from trying more."""
    problems = (each.headline for each in findings.checks.values() if not each.passed)
    return next(problems, findings.note)


def _item(
    name: str, max_points: float, check: Check | None, mark: Mark | None, is_broken: bool
) -> Item:
    """What a check has earned, or a by-hand item, which has no check. The teacher's mark wins."""
    if mark and mark.is_for_earlier_work:
        return Item(name, None if max_points else 0, max_points, is_by_teacher=True)
    comment = mark.comment if mark else ""
    if mark and mark.points is not None:
        return Item(name, mark.points, max_points, comment, is_by_teacher=True)
    if check and check.passed is not None:
        return Item(name, max_points if check.passed else 0, max_points, comment)
    # `names` reads the source, so work that does not run can still earn it.
    if not max_points or (check and is_broken and name != NAMES_CHECK):
        return Item(name, 0, max_points, comment)
    return Item(name, None, max_points, comment, is_by_teacher=True)


def _note(
    items: list[Item],
    checks: Mapping[str, Check],
    findings: Findings,
    marks: Mapping[str, Mark],
    *,
    has_rubric: bool,
) -> str:
    """Why a person must look, if one must. It speaks only of the items that have no points yet."""
    unmarked = [item.name for item in items if item.points is None]
    outdated = [name for name in unmarked if name in marks and marks[name].is_for_earlier_work]
    undecided = [name for name in unmarked if name in checks and name not in outdated]
    by_hand = [name for name in unmarked if name not in checks and name not in outdated]
    lines = []
    if outdated:
        lines.append(f"The work has changed since these were marked: {listed(outdated)}.")
    if has_rubric:
        by_reason = defaultdict(list)
        for name in undecided:
            by_reason[checks[name].headline.removeprefix(NOT_TRIED.evidence).strip()].append(name)
        lines += [f"{why} Undecided: {listed(ids)}.".strip() for why, ids in by_reason.items()]
    elif undecided:
        lines.append(findings.note or f"Noughts could not tell the result of {listed(undecided)}.")
    if by_hand:
        lines.append(f"{BY_HAND}: {listed(by_hand)}." if has_rubric else findings.note)
    return "\n".join(lines)
