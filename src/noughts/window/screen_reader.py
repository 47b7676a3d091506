"""Telling a screen reader what is new in a view."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from noughts.presenter.view import View


def announce_changes(widget: QWidget, old: View, view: View, *, repeats_coach: bool) -> None:
    """Say what differs from the `old` view. With `repeats_coach`, say the coach's words anyway."""
    if (view.announcement, view.board.rows) != (old.announcement, old.board.rows):
        _announce(widget, f"{view.announcement} {view.status}".strip())
    elif view.status != old.status:
        _announce(widget, view.status)
    if view.coach.spoken and (repeats_coach or view.coach.spoken != old.coach.spoken):
        _announce(widget, view.coach.spoken)


def _announce(widget: QWidget, text: str) -> None:
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
