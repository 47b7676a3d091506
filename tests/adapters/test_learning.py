from random import Random

import numpy as np
import pytest
from pettingzoo.classic.tictactoe import tictactoe
from pettingzoo.test import api_test, seed_test

from noughts import IllegalMoveError, NoughtsError
from noughts.adapters.pettingzoo import env, raw_env
from noughts.arena import check_bot
from support import example


def everything_about(game):
    seen = {
        agent: {key: (value.tolist(), value.dtype) for key, value in game.observe(agent).items()}
        for agent in game.possible_agents
    }
    states = game.agents, game.agent_selection, game.rewards, game.terminations, game.truncations
    return seen, states, game.infos, game.last(observe=False) if game.agents else None


def test_it_stands_in_for_tictactoe_v3():
    ours, theirs, random, endings = env(), tictactoe.env(), Random(0), set()
    for agent in theirs.possible_agents:
        assert ours.action_space(agent) == theirs.action_space(agent)
        assert ours.observation_space(agent) == theirs.observation_space(agent)
    for seed in range(200):
        ours.reset(seed=seed)
        theirs.reset(seed=seed)
        for _ in theirs.agent_iter():
            assert everything_about(ours) == everything_about(theirs)
            seen, _, is_over, is_cut, _ = theirs.last()
            if is_over or is_cut:
                action = None
                if len(theirs.agents) == 2:
                    endings.add(tuple(theirs.rewards.values()))
            elif random.random() < 0.05:
                action = random.randrange(9)  # perhaps a taken cell
            else:
                action = random.choice(np.flatnonzero(seen["action_mask"]))
            ours.step(action)
            theirs.step(action)
        assert everything_about(ours) == everything_about(theirs)
    assert endings == {(1, -1), (-1, 1), (0, 0), (-1, 0), (0, -1)}


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against dict observations
@pytest.mark.parametrize("size", [(3, 3), (7, 4)])
def test_pettingzoos_own_checks(size, capsys):
    api_test(env(*size), num_cycles=100)
    seed_test(lambda: env(*size), num_cycles=50)
    assert "Passed API test" in capsys.readouterr().out


def test_the_bare_environment_is_ready_before_a_reset():
    ours, theirs = env().unwrapped, tictactoe.env().unwrapped
    assert type(ours) is raw_env
    for name in ("agents", "agent_selection", "rewards", "terminations", "truncations", "infos"):
        assert getattr(ours, name) == getattr(theirs, name)


@pytest.mark.parametrize("action", [4, 9, -1, None])
def test_the_bare_environment_refuses_an_illegal_move(action):
    game = raw_env()
    game.step(4)
    with pytest.raises(IllegalMoveError):
        game.step(action)
    assert (str(game.board), game.agent_selection) == (".../.X./...", "player_2")


def test_actions_and_planes_on_a_board_that_is_not_square():
    game = env(5, 3, render_mode="ansi")
    game.reset()
    game.step(1 * 5 + 4)
    planes = game.observe("player_2")["observation"]
    assert (planes.shape, np.argwhere(planes).tolist()) == ((3, 5, 2), [[1, 4, 1]])
    assert game.render() == "-----\n----X\n-----"


def test_the_final_move_is_rendered(capsys):
    game = env(render_mode="human")
    game.reset()
    for action in (0, 3, 1, 4, 2):
        game.step(action)
    assert capsys.readouterr().out.endswith("XXX\nOO-\n---\n\n")
    with pytest.raises(NoughtsError, match="ansi"):
        env(render_mode="rgb_array")


def test_the_q_learning_example_learns_not_to_lose():
    learning = example("q_learning")
    assert check_bot(learning.Learner(learning.train(100))).verdict == "beaten"
    assert check_bot(learning.Learner(learning.train())).verdict == "unbeaten"
