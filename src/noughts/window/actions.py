"""Every command of the window, with its menu and its keys."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from noughts.session import Practice, Snapshot

_Key = QKeySequence.StandardKey


class Actions:
    """Builds the menus. Buttons follow these same actions."""

    def __init__(self, window: QMainWindow) -> None:
        game, moves, coach, about = (
            window.menuBar().addMenu(title) for title in ("&Game", "&Moves", "&Coach", "&Help")
        )
        self.new = _add(game, "&New game", _Key.New)
        self.rematch = _add(game, "S&wap sides", "Ctrl+Shift+N")
        self.custom = _add(game, "Custom &board…", "Ctrl+B")
        game.addSeparator()
        self.resume = _add(game, "&Continue the last game")
        self.resume.setVisible(False)
        self.recent = _add(game, "&Recent games…", "Ctrl+R")
        self.open = _add(game, "&Open…", _Key.Open)
        self.save = _add(game, "&Save…", _Key.Save)
        game.addSeparator()
        self.copy = _add(game, "Co&py the position", _Key.Copy)
        self.copy_moves = _add(game, "Copy the &moves", "Ctrl+Shift+C")
        self.paste = _add(game, "Pas&te a position or moves", _Key.Paste)
        game.addSeparator()
        self.quit = _add(game, "&Quit", "Ctrl+Q", "Ctrl+W")
        self.undo = _add(moves, "&Undo", _Key.Undo)
        self.redo = _add(moves, "&Redo", "Ctrl+Shift+Z", "Ctrl+Y")
        moves.addSeparator()
        self.back = _add(moves, "Step &back", "PgUp", "Alt+Left")
        self.forward = _add(moves, "Step &forward", "PgDown", "Alt+Right")
        self.play_on = _add(moves, "&Play from here", "Ctrl+P")
        self.hint = _add(coach, "&Hint", "H")
        self.outcomes = _add(coach, "Show &outcomes", "Ctrl+E")
        self.outcomes.setCheckable(True)
        self.warn = _add(coach, "&Warn me")
        self.warn.setCheckable(True)
        self.line_back = _add(coach, "One move &less of the line", ",")
        self.line_on = _add(coach, "One move mor&e of the line", ".")
        coach.addSeparator()
        self.review = _add(coach, "&Review", "Ctrl+T")
        self.next_mistake = _add(coach, "&Next mistake", "N")
        self.previous_mistake = _add(coach, "Pre&vious mistake", "P")
        self.try_again = _add(coach, "&Try again", "T")
        coach.addSeparator()
        self.practice = _add(coach, "&Practice", "Ctrl+L")
        self.practise_mine = _add(coach, "Practise my &mistakes", "Ctrl+Shift+L")
        self.next_puzzle = _add(coach, "Next pu&zzle")
        self.leave_practice = _add(coach, "&Back to the game", "Esc")
        self.help = _add(about, "&How to play", "F1")

    def show_snapshot(self, now: Snapshot, practice: Practice | None) -> None:
        """Enable what can be done now. During practice, nothing can touch the game."""
        advice = now.advice
        has_moments = bool(advice.review and advice.review.moments)
        always = self.new, self.rematch, self.custom, self.resume, self.recent, self.open
        in_a_game = dict.fromkeys((*always, self.save, self.paste, self.outcomes), True) | {
            self.copy_moves: bool(now.moves) and now.start == now.start.emptied(),
            self.undo: now.can_undo,
            self.redo: bool(now.later),
            self.back: bool(now.moves),
            self.forward: bool(now.later),
            self.play_on: now.phase == "paused",
            self.review: bool(now.moves or now.later) and now.phase != "thinking",
            self.next_mistake: has_moments,
            self.previous_mistake: has_moments,
            self.try_again: bool(advice.moment),
        }
        for action, is_possible in in_a_game.items():
            action.setEnabled(is_possible and not practice)
        self.hint.setEnabled(now.phase in ("asking", "paused"))
        self.next_puzzle.setEnabled(bool(practice) and now.phase == "decided")
        self.leave_practice.setEnabled(bool(practice))


def _add(menu: QMenu, title: str, *keys: str | QKeySequence.StandardKey) -> QAction:
    action = menu.addAction(title)
    action.setShortcuts([QKeySequence(key) for key in keys])
    return action
