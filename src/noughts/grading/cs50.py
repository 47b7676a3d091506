"""Grading a CS50 AI file. `cs50_rules` says what is right, and `cs50_host` does the asking."""

import time
from pathlib import Path

from noughts.grading.checks import Check, Findings
from noughts.grading.crashes import NOT_RUN, fault_check, findings
from noughts.grading.cs50_rules import FUNCTIONS, RULES, Rule
from noughts.grading.cs50_words import question_text
from noughts.players.bot_host import Reply
from noughts.players.bot_link import (
    STARTUP_SECONDS,
    ask_host,
    interrupt_host,
    start_host,
    wait_for_host,
)
from noughts.players.forfeit import Fault
from noughts.players.specs import TIMEOUT
from noughts.processes import ChildError, ChildTimeoutError, Keeper
from noughts.text import listed

BATCH_SECONDS = 0.1  # the host reports this often, as a message for each call would be slow
MAX_TIMEOUTS = 20  # all the questions of one rule together may take as long as so many timeouts
SMALL_SEARCH = 5  # empty cells: up to here, a minimax that is out of time is not merely slow
RELIES_ON = {
    "initial_state": [],
    "player": ["initial_state"],
    "actions": ["initial_state"],
    "result": ["initial_state", "player", "actions"],
    "winner": ["initial_state"],
    "terminal": ["initial_state", "actions", "winner"],
    "utility": ["initial_state", "winner", "terminal"],
    "minimax": ["initial_state", "player", "actions", "result", "winner", "terminal", "utility"],
}


class Cs50Examiner:
    """Checks each function of one file on every position for which the assignment defines it."""

    def __init__(self, path: Path, *, timeout: float) -> None:
        self._path, self._timeout = path, timeout
        self._keeper = Keeper(lambda: start_host("noughts.grading.cs50_host"))
        self._unreliable: set[str] = set()  # the functions that would mislead one that calls them

    def run(self) -> Findings:
        """Do all the checks."""
        if "cause" in (reply := self._load()):
            fault = self._fault(reply)
            runs = fault_check("The file does not run.", f"It {fault.summary}.", fault)
            return findings({"runs": runs} | dict.fromkeys(FUNCTIONS, NOT_RUN), self._path)
        checks = {name: self._check(name) for name in ("initial_state", *FUNCTIONS)}
        # What a board of the student's own design is worth is for the teacher to say.
        start = checks.pop("initial_state")
        runs = Check(start.passed or None, start.evidence)
        return findings({"runs": runs} | checks, self._path)

    def close(self) -> None:
        """End the file's process."""
        self._keeper.close()

    def _check(self, function: str) -> Check:
        """Try each of a function's rules, and tell of every one that it breaks."""
        faults: dict[str, str] = {}  # by their first lines, as two rules may meet the same one
        for rule in RULES:
            if rule.function != function or (rule.is_advice and faults):
                continue
            if (check := self._try(rule)).passed:
                continue
            self._keeper.stop()  # so that what went wrong leaves no trace in the next rule
            if rule.is_advice:
                return Check(True, check.evidence)
            if check.passed is None and not faults:
                return check
            faults.setdefault(check.headline, check.evidence)
            if rule.is_basic:
                self._unreliable.add(function)
        return Check(not faults, "\n\n".join([*faults.values(), *self._likely_cause(function)]))

    def _likely_cause(self, function: str) -> list[str]:
        """Point to the faulty functions that a faulty one tends to rely on."""
        suspects = [f"`{each}`" for each in RELIES_ON[function] if each in self._unreliable]
        if not suspects or function not in self._unreliable:
            return []
        return [f"Fix {listed(suspects)} first, as the cause may lie there."]

    def _try(self, rule: Rule) -> Check:
        """Put a rule's questions, simplest first, until one gets a wrong answer or none."""
        give_up = time.monotonic() + MAX_TIMEOUTS * max(self._timeout, TIMEOUT)
        at, seconds = 0, BATCH_SECONDS
        while time.monotonic() < give_up:
            reply = self._put(rule, at, seconds)
            if "cause" in reply:
                if "at" in reply or not seconds:
                    return self._unanswered(rule, reply.get("at", at), self._fault(reply))
                self._keeper.stop()
                seconds = 0  # it died without a word, so go one by one to learn where
            elif "flaw" in reply:
                return Check(False, reply["flaw"])
            elif (at := reply["next"]) is None:
                return Check(True)
        return Check(None, f"`{rule.function}` is too slow to be asked about every position.")

    def _unanswered(self, rule: Rule, at: int, fault: Fault) -> Check:
        question = rule.questions()[at]
        story = question_text(rule.function, question, fault.summary)
        if fault.cause == "raised NotImplementedError":
            return fault_check(f"`{rule.function}` is not finished yet.", story, fault)
        if not fault.is_timeout:
            return fault_check(f"`{rule.function}` crashes.", story, fault)
        if rule.function == "minimax" and len(question.board.legal_moves()) > SMALL_SEARCH:
            doubt = "`minimax` ran out of time, and may only be slow. Try a longer --timeout."
            return Check(None, f"{doubt}\n{story}")
        return fault_check(f"`{rule.function}` does not return.", story, fault)

    def _put(self, rule: Rule, at: int, seconds: float) -> Reply:
        if not self._keeper.running and "cause" in (reply := self._load()):
            return reply
        number = RULES.index(rule)
        # Making the questions is our work, so it is not done on the student's clock.
        if "cause" in (reply := self._ask(STARTUP_SECONDS, prepare=number)):
            return reply
        return self._ask(self._timeout + seconds, rule=number, at=at, batch=seconds)

    def _load(self) -> Reply:
        wait_for_host(self._keeper.child())
        return self._ask(self._timeout, load=str(self._path.absolute()), seed=0)

    def _ask(self, seconds: float, **request: object) -> Reply:
        child = self._keeper.child()
        try:
            return ask_host(child, seconds, **request)
        except ChildTimeoutError:
            cause = f"gave no answer within {self._timeout:g} s"
            return interrupt_host(child) | {"cause": cause, "is_timeout": True}
        except ChildError as error:
            return {"cause": str(error)}

    def _fault(self, reply: Reply) -> Fault:
        return Fault(
            self._path.name,
            None,
            reply["cause"].rstrip("."),
            reply.get("where"),
            reply.get("is_timeout", False),
            traceback=reply.get("traceback", ""),
        )
