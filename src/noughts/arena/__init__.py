"""Matches, the bot check and tournaments. Each returns data and prints nothing.

A player is named as on the command line: "random", a level, a bot's file, or "engine:COMMAND".
A function of a board or a `Player` serves too, and runs in the caller's process with no limits.
On Ctrl-C, a match or a tournament raises a `KeyboardInterrupt` whose `.partial` is its result
so far. If the machine cannot start a process, they raise a `NoughtsError`, and blame no player.
"""

from noughts.arena.check import check_bot
from noughts.arena.match import play_match
from noughts.arena.tournament import run_tournament

__all__ = ["check_bot", "play_match", "run_tournament"]
