import pytest
from PySide6.QtGui import QAccessible

from noughts.session import practice, session


@pytest.fixture
def quick_replies(monkeypatch):
    """Do not hold a computer's moves back for the eye to follow."""
    monkeypatch.setattr(session, "REPLY_DELAY_SECONDS", 0.01)
    monkeypatch.setattr(session, "WATCHING_DELAY_SECONDS", 0.01)
    monkeypatch.setattr(practice, "REPLY_DELAY_SECONDS", 0.01)


@pytest.fixture
def heard(monkeypatch):
    """All that a screen reader is told to say."""
    said = []
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: said.append(event.message())
    )
    return said
