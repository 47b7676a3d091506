"""The process in which a CS50 file runs. Its answers may be anything, so they are judged here."""

import dis
import time
from types import FunctionType, ModuleType

from noughts.grading.cs50_rules import RULES, Rule
from noughts.players.host import Host, Message, serve
from noughts.text import listed


class _Cs50Host(Host):
    """Asks a CS50 file's functions the questions of a rule, a batch at a time."""

    def on_load(self, module: ModuleType) -> Message:
        self._module = module
        return {}

    def answer(self, request: Message) -> Message:
        """The reply to any request. A failure at a question comes with that question's "index"."""
        self._index: int | None = None
        reply = super().answer(request)
        if "failure" in reply and self._index is not None:
            reply["index"] = self._index
        return reply

    def on_request(self, request: Message) -> Message:
        if "prepare" in request:
            RULES[request["prepare"]].questions()  # which are kept for the next request
            return {}
        return self._ask_batch(RULES[request["rule"]], request["first"], request["batch_seconds"])

    def _ask_batch(self, rule: Rule, first: int, seconds: float) -> Message:
        """Ask at least one question, and more until the time is used or an answer is wrong."""
        function = getattr(self._module, rule.function, None)
        if not callable(function):
            return {"is_missing": True}
        questions = rule.questions()
        stop_at = time.monotonic() + seconds
        for index in range(first, len(questions)):
            if index > first and time.monotonic() >= stop_at:
                return {"next": index}
            self._index = index
            evidence = rule.judge(function, questions[index])
            if evidence is not None:
                hint = self._turn_hint() if rule.function == "player" else ""
                return {"wrong_answer": evidence + hint}
        return {"next": None}

    def _turn_hint(self) -> str:
        """Advice for a wrong `player`. It names any global variable that holds the turn."""
        functions = [each for each in vars(self._module).values() if isinstance(each, FunctionType)]
        changed = {name for each in functions for name in _globals_in(each, "STORE_GLOBAL")}
        player = self._module.player
        read = _globals_in(player, "LOAD_GLOBAL") if player in functions else set()
        names = [f"`{name}`" for name in sorted(changed & read)]
        if not names:
            return "\nX moves first, so it is X's turn whenever both have as many marks."
        return (
            f"\nIt keeps the turn in the global {listed(names)}. "
            "But `minimax` asks about many boards in any order, so count the marks on `board`."
        )


def _globals_in(function: FunctionType, operation: str) -> set[str]:
    """The global variables on which a function's bytecode does this operation."""
    return {each.argval for each in dis.get_instructions(function) if each.opname == operation}


def main() -> None:
    """The main loop of a CS50 file's process."""
    serve(_Cs50Host)
