"""Someone who uses a presenter, with no front end."""

from noughts import Mark, TicTacToe
from noughts.players.specs import Settings
from noughts.presenter.presenter import Presenter
from noughts.session import InlineRunner
from noughts.session.folder_archive import FolderArchive
from noughts.session.sitting import Sitting

SETTINGS = Settings(seconds=0.1)


class Viewer:
    """Each request is followed by all the slow work that it starts, unless `waits` is off."""

    def __init__(self, sitting, runner, key="", present=(), archive=None):
        self.sitting, self.runner, self.waits = sitting, runner, True
        self.presenter = Presenter(sitting, key, present, archive=archive)

    @property
    def view(self):
        return self.presenter.view()

    @property
    def words(self):
        return self.view.coach.words

    @property
    def score(self):
        return [(seat.name, seat.wins) for seat in self.view.game.seats]

    def enabled(self):
        return {name for name, action in self.view.actions.items() if action.is_enabled}

    def in_sight(self):
        """The corner, and the three buttons."""
        return [self.view.layout.corner, *self.view.layout.buttons]

    def press(self, name, value=""):
        assert self.presenter.press(name, value), name
        return self._wait()

    def play(self, *cells):
        for cell in cells:
            self.presenter.play(cell)
            self._wait()
        return self

    def _wait(self):
        if self.waits:
            self.runner.run_all()
        return self


def alone(game=None, *, x="human", o="human", saves=False):
    sitting = Sitting(runner := InlineRunner(), SETTINGS, seed=1, saves=saves)
    sitting.session.open(game or TicTacToe(), {Mark.X: x, Mark.O: o})
    return Viewer(sitting, runner, archive=FolderArchive() if saves else None)


def friends(*, joined=True):
    """The host, the guest and a watcher; and the keys of those who are present."""
    table = alone()
    table.sitting.share("host")
    present = {"host", "guest", "watcher"}
    viewers = [Viewer(table.sitting, table.runner, key, present) for key in sorted(present)]
    guest, host, watcher = viewers
    if joined:
        guest.press("join")
    return host, guest, watcher, present


def take_turns(x, o, *cells):
    for cell in cells:
        (x if x.view.board.legal else o).play(cell)
