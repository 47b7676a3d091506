"""A failure is data, which can cross between processes and is put into words last."""

import json
import pickle

import pytest

from noughts import Board
from noughts.players.failures import Failure, FailureError, FailureKind, describe
from noughts.players.forfeit import Fault, ForfeitError

TIMEOUT = Failure(FailureKind.MOVE_TIMED_OUT, limit=2.0, where="bot.py, line 3")


@pytest.mark.parametrize("kind", FailureKind)
def test_every_kind_has_words_and_survives_json(kind):
    failure = Failure(kind, "{a detail}", "KeyError", "START 15", 2.5, "bot.py, line 1", "calls")
    copy = Failure.from_json(json.loads(json.dumps(failure)))
    assert (copy, copy.kind is kind) == (failure, True)
    assert describe(copy)


def test_a_fault_has_both_the_data_and_the_words():
    fault = Fault.from_failure("bot.py", Board(), TIMEOUT)
    assert (fault.is_timeout, fault.is_bad_move, fault.where) == (True, False, "bot.py, line 3")
    assert str(fault) == (
        "bot.py, as X on the empty board, timed out: no move within 2 s (bot.py, line 3)."
    )


@pytest.mark.parametrize(
    "error",
    [
        ForfeitError(Fault.from_failure("bot.py", Board(), TIMEOUT)),
        FailureError(TIMEOUT, is_reusable=True),
    ],
)
def test_errors_can_be_pickled(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
