"""Child processes: talking to them, their failures, and our own workers."""

import pickle
import sys

import pytest

from noughts.processes import (
    Child,
    ChildError,
    ChildStoppedError,
    ChildTimeoutError,
    Deadline,
    MachineError,
    ProcessSupervisor,
)
from support import processes_marked, run


def start_doubler():
    code = "while True: print(2 * int(input()), flush=True)"
    return Child([sys.executable, "-c", code], limited=True)


def test_a_child_answers_times_out_and_says_how_it_ended():
    child = start_doubler()
    child.send("21\n")
    assert child.receive(Deadline(30)) == "42"
    with pytest.raises(ChildTimeoutError):
        child.receive(Deadline(0.1))
    child.send("no number\n")
    with pytest.raises(ChildError, match="exited with status 1"):
        child.receive(Deadline(30))
    child.stop()
    assert "ValueError" in child.stderr_tail()


def test_a_supervisor_replaces_a_stopped_child_until_it_is_closed(home):
    supervisor = ProcessSupervisor(start_doubler)
    first = supervisor.child()
    assert supervisor.child() is first
    supervisor.stop()
    assert supervisor.child() is not first
    supervisor.close()
    with pytest.raises(ChildStoppedError):
        supervisor.child()
    assert not processes_marked(home)


def test_a_worker_never_outranks_a_command_that_was_run_with_nice():
    code = "import os; from noughts.processes import Worker; os.nice(15); "
    code += "worker = Worker(); print(worker.call(os.nice, 0)); worker.close()"
    assert int(run(command=[sys.executable, "-c", code]).stdout) >= 19


@pytest.mark.parametrize(
    "error",
    [
        ChildError("closed its output"),
        ChildStoppedError(),
        ChildTimeoutError("did not answer in time"),
        MachineError("out of memory"),
    ],
)
def test_errors_can_be_pickled(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
