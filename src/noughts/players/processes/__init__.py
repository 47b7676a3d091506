"""Other processes: starting them, talking to them, and making sure that they end."""

from noughts.players.processes.child import Child, ChildError, ChildTimeoutError, python_command
from noughts.players.processes.keeper import Keeper
from noughts.players.processes.worker import Worker

__all__ = ["Child", "ChildError", "ChildTimeoutError", "Keeper", "Worker", "python_command"]
