"""Random games against Pgx and OpenSpiel, on one core; then a check and a tournament."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from common import best_time, heading, peer, report
from noughts import Board
from noughts.arena import check_bot, play_match, run_tournament

BOTS = Path(__file__).parent.parent / "examples" / "bots"


def pgx_rate(pgx: Any, batch: int) -> float:
    """Whole games under one jit, with vmap over the batch. Compiling is not timed."""
    import jax

    game = pgx.make("tic_tac_toe")

    def move(state: Any, key: Any) -> tuple[Any, None]:
        noise = jax.random.uniform(key, state.legal_action_mask.shape)
        actions = jax.numpy.argmax(noise + state.legal_action_mask, axis=1)
        return jax.vmap(game.step)(state, actions), None

    @jax.jit
    def play(key: Any) -> Any:
        start = jax.vmap(game.init)(jax.random.split(key, batch))
        return jax.lax.scan(move, start, jax.random.split(key, 9))[0].terminated.sum()

    key = jax.random.PRNGKey(0)
    assert play(key) == batch
    return batch / best_time(lambda: play(key).block_until_ready(), 9)


def spiel_rate(spiel: Any, games: int) -> float:
    """OpenSpiel's own C++ loop over its C++ random bots."""
    game = spiel.load_game("gomoku")
    bots = [spiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    return games / best_time(
        lambda: [spiel.evaluate_bots(game.new_initial_state(), bots, n) for n in range(games)]
    )


def time_check_and_tournament() -> None:
    elapsed = best_time(partial(check_bot, BOTS / "perfect.py"), 3)
    report("Check of a quick bot", f"{elapsed:.2f} s", elapsed < 1.5)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(30):
            shutil.copy(BOTS / ("careful.py", "perfect.py")[number % 2], f"{folder}/b{number}.py")
        quick = best_time(partial(run_tournament, folder), 1)
        report("Tournament of 30 quick bots", f"{quick:.1f} s", quick < 15)
        Path(folder, "b0.py").write_text("def choose_move(board):\n    while True: pass\n")
        slow = best_time(partial(run_tournament, folder, timeout=2), 1)
        report("  with one hanging, at a 2 s timeout", f"{slow:.1f} s", slow < quick + 2 * 2 + 1)


def main() -> None:
    heading("Arena")
    time_check_and_tournament()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    small, large = (
        games / best_time(partial(play_match, games=games, board=Board(size)))
        for size, games in ((3, 20_000_000), (15, 100_000))
    )
    pgx, spiel = peer("pgx", "pgx"), peer("pyspiel", "open_spiel")
    report("Random 3x3 games", f"{small:,.0f} games/s")
    if pgx:
        rate = max(pgx_rate(pgx, batch) for batch in (1 << 10, 1 << 13, 1 << 16))
        report(
            "  Pgx, at its best batch size",
            f"{rate:,.0f} games/s; ours {small / rate:.1f}x",
            small >= 15 * rate,
        )
    report("Random 15x15 games", f"{large:,.0f} games/s")
    if spiel:
        rate = spiel_rate(spiel, 2000)
        report("  OpenSpiel", f"{rate:,.0f} games/s; ours {large / rate:.1f}x", large >= 10 * rate)


if __name__ == "__main__":
    main()
