"""A PettingZoo environment for any board. On 3×3 it can stand in for `tictactoe_v3`."""

from typing import Any

import numpy as np

from noughts.rules import IllegalMoveError, InvalidOptionError, Mark, compact
from noughts.rules.variants import STANDARD, empty_board
from noughts.text import brief

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The learning environment needs PettingZoo. In the clone, run: pip install ".[rl]"',
        name=error.name,
    ) from None

__all__ = ["env", "raw_env"]

_AGENTS = {Mark.X: "player_1", Mark.O: "player_2"}
_Observation = dict[str, Any]
_Env = AECEnv[str, _Observation, Any]


def env(
    width: int = 3,
    height: int | None = None,
    *,
    k: int | None = None,
    variant: str = STANDARD,
    render_mode: str | None = None,
) -> _Env:
    """An environment in which the action `row * width + column` marks that cell.

    A win is worth 1 and a loss -1. An illegal move ends the game, and costs its player 1.
    `variant="ultimate"` needs no size.
    """
    game: _Env = raw_env(width, height, k=k, variant=variant, render_mode=render_mode)
    game = wrappers.TerminateIllegalWrapper(game, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))


class raw_env(_Env):  # noqa: N801  (PettingZoo's name for it)
    """The environment without its wrappers: an illegal move raises `IllegalMoveError`."""

    metadata = {  # noqa: RUF012  (PettingZoo declares it so)
        "name": "noughts_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(
        self,
        width: int = 3,
        height: int | None = None,
        *,
        k: int | None = None,
        variant: str = STANDARD,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InvalidOptionError(f'render_mode is "ansi" or "human", not {brief(render_mode)}.')
        size = width, width if height is None else height
        self.board = board = empty_board(None if size == (3, 3) else size, k=k, variant=variant)
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS.values())
        cells = board.width * board.height
        shape = board.height, board.width, 2 if board.is_plain_grid else 3
        self.action_spaces = {agent: spaces.Discrete(cells) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(0, 1, shape, np.int8),
                    "action_mask": spaces.Box(0, 1, (cells,), np.int8),
                }
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again. Nothing in the game is random, so the seed has nothing to do."""
        self.board = self.board.emptied()
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[self.board.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> _Observation:
        """Plane 0 holds the agent's own marks. Only the agent to move has a mask that is not 0.

        Where not every empty cell may be played, as in ultimate, plane 2 holds those that may.
        """
        cells = np.array([list(row) for row in compact(self.board).splitlines()])
        own = Mark.X if agent == _AGENTS[Mark.X] else Mark.O
        planes = [cells == own.value, cells == own.other.value]
        allowed = cells == "-"
        if not self.board.is_plain_grid:
            allowed = np.zeros_like(allowed)
            for move in self.board.legal_moves():
                allowed[move] = True
            planes.append(allowed)
        mask = allowed.ravel() & (agent == self.agent_selection)
        return {
            "observation": np.stack(planes, axis=-1).astype(np.int8),
            "action_mask": mask.astype(np.int8),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError("The action is None only for an agent whose game has ended.")
        self.board = self.board.play(divmod(int(action), self.board.width))
        if winner := self.board.winner():
            self.rewards = {agent: 1 if mark is winner else -1 for mark, agent in _AGENTS.items()}
            self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self.board.is_over())
        self.agent_selection = _AGENTS[self.board.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return compact(self.board)
        if self.render_mode == "human":
            print(compact(self.board), end="\n\n")
        else:
            logger.warn("render() does nothing unless the environment has a render_mode.")
        return None

    def close(self) -> None:
        """There is nothing to release."""
