"""The list "Learn"."""

from noughts.presenter.view import ListView
from noughts.presenter.viewer import Viewer


def path_view(viewer: Viewer) -> ListView:
    """The steps, and how far the viewer has come in each."""
    return ListView("steps", "open-step", [], "")
