"""Grading a CS50 AI file. `cs50_rules` says what is right, and `cs50_host` does the asking."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from noughts.grading.checks import SMALL_SEARCH_CELLS, Check, Findings
from noughts.grading.cs50_rules import FUNCTIONS, RULES, Rule
from noughts.grading.cs50_wording import question_text
from noughts.grading.python_faults import NOT_RUN, fault_check, findings_of
from noughts.players.failures import Failure, FailureKind
from noughts.players.forfeit import Fault
from noughts.players.host import Message
from noughts.players.host_client import (
    STARTUP_SECONDS,
    ask_host,
    interrupt_host,
    start_host,
    wait_for_host,
)
from noughts.players.specs import DEFAULT_TIMEOUT_SECONDS
from noughts.processes import ChildError, ChildTimeoutError, ProcessSupervisor
from noughts.processes.clocks import Clock
from noughts.text import listed

BATCH_SECONDS = 0.1  # the host reports this often, as a message for each call would be slow
MAX_TIMEOUTS = 20  # all the questions of one rule together may take as long as so many timeouts
RELIES_ON = {  # the functions that each is likely to call
    "initial_state": [],
    "player": ["initial_state"],
    "actions": ["initial_state"],
    "result": ["initial_state", "player", "actions"],
    "winner": ["initial_state"],
    "terminal": ["initial_state", "actions", "winner"],
    "utility": ["initial_state", "winner", "terminal"],
    "minimax": ["initial_state", "player", "actions", "result", "winner", "terminal", "utility"],
}


class _Problem(Enum):
    """Why a function did not pass a rule."""

    WRONG_ANSWER = auto()
    MISSING = auto()
    UNFINISHED = auto()
    CRASHES = auto()
    NEEDS_A_MODULE = auto()
    HANGS = auto()
    MAY_BE_SLOW = auto()
    TOO_SLOW_TO_FINISH = auto()


class _Breach(NamedTuple):
    """A rule that was not passed: why, and the failed or undecided check that tells the student."""

    problem: _Problem
    check: Check


class Cs50Examiner:
    """Checks each function of one file on every position for which the assignment defines it."""

    def __init__(self, path: Path, *, timeout: float) -> None:
        self._path, self._timeout = path, timeout
        self._supervisor = ProcessSupervisor(lambda: start_host("noughts.grading.cs50_host"))
        self._unreliable: set[str] = set()  # the functions that would mislead one that calls them
        self._clock = Clock()  # of the running host's own time
        self._seconds_used = 0.0  # by all its hosts so far

    def run(self) -> Findings:
        """Do all the checks."""
        if failure := self._load().get("failure"):
            fault = Fault.from_failure(self._path.name, None, failure)
            runs = fault_check("The file does not run.", f"It {fault.summary}.", fault)
            return findings_of({"runs": runs} | dict.fromkeys(FUNCTIONS, NOT_RUN), self._path)
        start = self._check_function("initial_state")
        # What a board of the student's own design is worth is for the teacher to say.
        runs = Check(True if start.passed else None, start.evidence)
        checks = {name: self._check_function(name) for name in FUNCTIONS}
        return findings_of({"runs": runs} | checks, self._path)

    def close(self) -> None:
        """End the file's process."""
        self._supervisor.close()

    def _check_function(self, function: str) -> Check:
        """Try each of a function's rules, and tell of every one that it breaks."""
        evidence: list[str] = []
        seen: set[_Problem] = set()
        for rule in RULES:
            if rule.function != function or (rule.is_advice and evidence):
                continue
            breach = self._try_rule(rule)
            if not breach:
                continue
            self._supervisor.stop()  # so that what went wrong leaves no trace in the next rule
            if rule.is_advice:
                return Check(True, breach.check.evidence)
            if breach.check.passed is None and not evidence:
                return breach.check
            # Each rule has its own wrong answers, but two rules may well meet the same crash.
            if breach.problem is _Problem.WRONG_ANSWER or breach.problem not in seen:
                evidence.append(breach.check.evidence)
            seen.add(breach.problem)
            if rule.is_basic:
                self._unreliable.add(function)
        return Check(not evidence, "\n\n".join([*evidence, *self._likely_cause(function)]))

    def _likely_cause(self, function: str) -> list[str]:
        """Point to the faulty functions that a faulty one tends to rely on."""
        suspects = [f"`{each}`" for each in RELIES_ON[function] if each in self._unreliable]
        if not suspects or function not in self._unreliable:
            return []
        return [f"Fix {listed(suspects)} first, as the cause may lie there."]

    def _try_rule(self, rule: Rule) -> _Breach | None:
        """Ask a rule's questions, simplest first, until one gets a wrong answer or none."""
        give_up_at = self._seconds_used + MAX_TIMEOUTS * max(self._timeout, DEFAULT_TIMEOUT_SECONDS)
        index = 0
        batch_seconds = BATCH_SECONDS
        while self._seconds_used < give_up_at:
            reply = self._ask_batch(rule, index, batch_seconds)
            if "failure" in reply:
                if "index" in reply or not batch_seconds:
                    return self._unanswered(rule, reply.get("index", index), reply["failure"])
                self._supervisor.stop()
                batch_seconds = 0  # it died without a word, so go one by one to learn where
            elif "is_missing" in reply:
                check = Check(False, f"The file has no function `{rule.function}`.")
                return _Breach(_Problem.MISSING, check)
            elif "wrong_answer" in reply:
                return _Breach(_Problem.WRONG_ANSWER, Check(False, reply["wrong_answer"]))
            elif reply["next"] is None:
                return None
            else:
                index = reply["next"]
        check = Check(None, f"`{rule.function}` is too slow to be asked about every position.")
        return _Breach(_Problem.TOO_SLOW_TO_FINISH, check)

    def _unanswered(self, rule: Rule, index: int, failure: Failure) -> _Breach:
        """The breach of a function that crashed or ran out of time on one of a rule's questions."""
        question = rule.questions()[index]
        fault = Fault.from_failure(self._path.name, None, failure)
        details = question_text(rule.function, question, fault.summary)
        is_large_search = (
            rule.function == "minimax" and len(question.board.legal_moves()) > SMALL_SEARCH_CELLS
        )
        if failure.is_timeout and is_large_search:
            headline = "`minimax` ran out of time, and may only be slow. Try a longer --timeout."
            return _Breach(_Problem.MAY_BE_SLOW, Check(None, f"{headline}\n{details}"))
        if failure.is_timeout:
            problem, headline = _Problem.HANGS, f"`{rule.function}` does not return."
        elif failure.is_exception(NotImplementedError) and not failure.detail:
            problem, headline = _Problem.UNFINISHED, f"`{rule.function}` is not finished yet."
        else:
            problem, headline = _Problem.CRASHES, f"`{rule.function}` crashes."
        check = fault_check(headline, details, fault)
        return _Breach(_Problem.NEEDS_A_MODULE if check.passed is None else problem, check)

    def _ask_batch(self, rule: Rule, first: int, seconds: float) -> Message:
        """Have the host ask a rule's questions from the index `first` on, for about `seconds`."""
        if not self._supervisor.running:
            reply = self._load()
            if "failure" in reply:
                return reply
        number = RULES.index(rule)
        # Making the questions is our work, so it is not done on the student's clock.
        reply = self._ask(STARTUP_SECONDS, prepare=number)
        if "failure" in reply:
            return reply
        return self._ask(self._timeout + seconds, rule=number, first=first, batch_seconds=seconds)

    def _load(self) -> Message:
        """Start a host, and have it import the student's file."""
        child = self._supervisor.child()
        wait_for_host(child)
        self._clock = child.clock(self._timeout)
        return self._ask(self._timeout, load=str(self._path.absolute()), seed=0)

    def _ask(self, seconds: float, **request: object) -> Message:
        """The host's reply to a request. If it dies or is too slow, the reply has a "failure"."""
        child = self._supervisor.child()
        started_at = self._clock.seconds
        try:
            return ask_host(child, request, seconds, self._clock)
        except ChildTimeoutError:
            return interrupt_host(child, Failure(FailureKind.CALL_TIMED_OUT, limit=self._timeout))
        except ChildError as error:
            return {"failure": Failure(FailureKind.PROCESS_FAILED, str(error))}
        finally:
            self._seconds_used += self._clock.seconds - started_at
