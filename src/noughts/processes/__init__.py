"""Other processes: starting them, talking to them, and making sure that they end."""

from noughts.processes.child import Child
from noughts.processes.deadline import Deadline
from noughts.processes.errors import (
    ChildError,
    ChildKilledError,
    ChildStoppedError,
    ChildTimeoutError,
    MachineError,
)
from noughts.processes.launching import python_command
from noughts.processes.supervisor import ProcessSupervisor
from noughts.processes.worker import Worker

__all__ = [
    "Child",
    "ChildError",
    "ChildKilledError",
    "ChildStoppedError",
    "ChildTimeoutError",
    "Deadline",
    "MachineError",
    "ProcessSupervisor",
    "Worker",
    "python_command",
]
