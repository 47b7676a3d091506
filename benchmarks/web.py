"""The real server under a school's load, on loopback. Linux only.

Name some of the stages (games, pupils, reviews, listing, stored, ceiling) to run only those.
"""

import asyncio
import gc
import hashlib
import json
import os
import random
import resource
import secrets
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import connect

from common import heading, report
from noughts import Board, TicTacToe
from noughts.game import record_of, savefile
from noughts.rules import Mark
from noughts.session.open_game import GameState
from noughts.session.runner import REPLY_DELAY_SECONDS
from noughts.web.archive import game_rows
from noughts.web.database import open_store
from noughts.web.store import KEEP_GAME

GAMES, PUPILS, SECONDS = 500, 30, 12
KEPT_GAMES, HINTS = 10_000, 5
DRAW = [(0, 0), (1, 1), (2, 2), (0, 1), (2, 1), (2, 0), (0, 2), (1, 2), (1, 0)]
TIMEOUT_SECONDS = 30


class Server(NamedTuple):
    port: int
    pid: int

    def megabytes(self) -> float:
        """The most memory that it has held."""
        return int(Path(f"/proc/{self.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1e3

    def seconds(self) -> float:
        """The processor time that it has used."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def running(home: str) -> Iterator[Server]:
    """A server that is ended with `kill -9`."""
    command = [sys.executable, "-m", "noughts", "serve", "--port", "0"]
    env = os.environ | {"NOUGHTS_HOME": home}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = process.stdout.readline().strip("/\n").rpartition(":")[2]
            yield Server(int(port), process.pid)
        finally:
            process.kill()


def database(home: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(Path(home, "server.sqlite3")))


class Page:
    """An open page, and the last view that it was sent."""

    def __init__(self, socket: Any) -> None:
        self.socket, self.view, self._fields = socket, {}, {}

    async def send(self, type: str, **fields: object) -> None:
        fields |= {"type": type, "revision": self.view["revision"]}
        await self.socket.send(json.dumps(fields))

    async def until(self, is_wanted: Callable[[dict], object]) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not (self.view and is_wanted(self.view)):
                message = json.loads(await self.socket.recv())
                self._fields |= message.pop("view")
                self.view = self._fields | message

    async def timed(self, is_wanted: Callable[[dict], object], type: str, **fields: Any) -> float:
        """Send a request, and give the seconds until the view is the wanted one."""
        sent = time.perf_counter()
        await self.send(type, **fields)
        await self.until(is_wanted)
        return time.perf_counter() - sent

    async def until_move(self, number: int) -> None:
        await self.until(lambda view: view["game"]["current_move"] == number)


@asynccontextmanager
async def opened(server: Server, key: str, table: str | None = None) -> AsyncIterator[Page]:
    address = f"ws://127.0.0.1:{server.port}/socket"
    async with connect(address, proxy=None, ping_interval=None, close_timeout=1) as socket:
        await socket.send(json.dumps({"key": key, "table": table}))
        await (page := Page(socket)).until(bool)
        yield page


async def friends(
    server: Server, arrivals: asyncio.Semaphore, all_in: asyncio.Barrier, lead: int
) -> list[float]:
    """Two friends play draws, at a move a second. Gives how long each move took to arrive.

    They have made `lead` moves before the timing starts.
    """
    await arrivals.acquire()
    async with opened(server, key := secrets.token_hex(16)) as page:
        await page.send("press", action="invite")
        await page.until(lambda view: "go" in view)
    table = page.view["go"].rpartition("/")[2]
    async with opened(server, key, table) as x, opened(server, secrets.token_hex(16), table) as o:
        await o.send("press", action="join")
        await o.until(lambda view: not view["is_watching"])
        await x.until(lambda view: view["revision"] == o.view["revision"])
        for number, (row, col) in enumerate(DRAW[:lead]):
            await (o if number % 2 else x).send("play", row=row, col=col)
            for page in x, o:
                await page.until_move(number + 1)
        arrivals.release()
        await all_in.wait()
        delays, start = [], time.perf_counter() + random.random()
        for second in range(SECONDS):
            await asyncio.sleep(start + second - time.perf_counter())
            number = (lead + second) % len(DRAW)
            mover, other = (o, x) if number % 2 else (x, o)
            sent = time.perf_counter()
            await mover.send("play", row=DRAW[number][0], col=DRAW[number][1])
            await other.until_move(number + 1)
            delays.append(time.perf_counter() - sent)
            await mover.until_move(number + 1)
            if number + 1 == len(DRAW):
                for page in x, o:
                    await page.send("press", action="rematch")
                for page in x, o:
                    await page.until_move(0)
                x, o = o, x
        await all_in.wait()
        return delays


class Figures(NamedTuple):
    delays: list[float]  # in milliseconds, sorted
    megabytes: float
    cost: float  # the server's processor time for a move, in milliseconds
    pace: float  # moves a second in each game

    @property
    def p99(self) -> float:
        return self.delays[len(self.delays) * 99 // 100]


def leads(games: int) -> list[int]:
    """How far each game has come at the start, so that as many end in each second."""
    return [number % len(DRAW) for number in range(games)]


async def crowd(home: str, games: int, *, is_in_step: bool = False) -> Figures:
    with running(home) as server:
        arrivals, all_in = asyncio.Semaphore(20), asyncio.Barrier(games + 1)
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(friends(server, arrivals, all_in, 0 if is_in_step else lead))
                for lead in leads(games)
            ]
            await all_in.wait()
            used, started = server.seconds(), time.perf_counter()
            await all_in.wait()
            used, took = server.seconds() - used, time.perf_counter() - started
        delays = sorted(1000 * delay for task in tasks for delay in task.result())
        return Figures(delays, server.megabytes(), 1000 * used / len(delays), SECONDS / took)


async def games(home: str) -> None:
    found = await crowd(home, GAMES)
    median, size = found.delays[len(found.delays) // 2], found.megabytes
    figure = f"median {median:.1f} ms, 99% {found.p99:.0f} ms"
    report(f"{GAMES} games: a move reaches the opponent", figure, found.p99 <= 100)
    report("  the server's memory", f"{size:.0f} MB", size < 200)
    report("  its processor time", f"{found.cost:.2f} ms a move", found.cost <= 0.75)
    with database(home) as db:
        played = {id: json.loads(state) for id, state in db.execute("SELECT id, state FROM games")}
        for id, state in db.execute("SELECT game, state FROM tables"):
            played[id] = json.loads(state)["session"]["game"]
    records = [game["record"] for game in played.values()]
    kept = sum(len(record["moves"]) for record in records)
    made = len(found.delays) + sum(leads(GAMES))
    report("  moves stored, after kill -9", f"{kept} of {made}", kept == made)
    found = await crowd(home, GAMES, is_in_step=True)
    report("  if all end in the same second", f"99% {found.p99:.0f} ms", found.p99 <= 100)


def is_settled(view: dict) -> bool:
    return bool(view["board"]["legal"] or view["is_over"])


async def pupil(server: Server) -> list[float]:
    """Plays `hard` without a pause. Gives how much later than its set pace each reply came."""
    waits, end = [], time.perf_counter() + SECONDS
    async with opened(server, secrets.token_hex(16)) as page:
        await page.send("press", action="opponent", value="hard")
        await page.until(lambda view: view["actions"]["opponent"]["chosen"] == "hard")
        while time.perf_counter() < end:
            if page.view["is_over"]:
                await page.send("press", action="new")
                await page.until_move(0)
            (row, col), old = random.choice(page.view["board"]["legal"]), page.view["revision"]
            sent = time.perf_counter()
            await page.send("play", row=row, col=col)
            await page.until(lambda v, old=old: v["revision"] != old and is_settled(v))
            if page.view["board"]["turn"] == "X":
                waits.append(time.perf_counter() - sent - REPLY_DELAY_SECONDS)
    return waits


async def pupils(home: str) -> None:
    with running(home) as server:
        waits = await asyncio.gather(*(pupil(server) for _ in range(PUPILS)))
    worst = 1000 * max(map(max, waits))
    figure = f"at most {worst:.0f} ms in {sum(map(len, waits))} replies"
    report(f"{PUPILS} pupils: hard is late by", figure, worst <= 100)


def long_game() -> TicTacToe:
    """Forty moves on 15×15 that leave no quick proof, so that a review of them is slow."""
    game, dice = TicTacToe(Board(15)), random.Random(0)
    while len(game.moves) < 40:
        game.put_mark(*dice.choice(game.board.legal_moves()))
    return game


async def hint_and_reply(server: Server) -> tuple[float, float]:
    """The seconds that a newcomer on 15×15 waits for a hint, and then for `hard`'s move."""
    async with opened(server, secrets.token_hex(16)) as page:
        await page.send("press", action="opponent", value="hard")
        await page.send("press", action="paste", value="h8 i9 c3 m4 d12 n13")
        await page.until_move(6)
        hint = await page.timed(lambda view: view["coach"]["hint"], "press", action="hint")
        reply = await page.timed(lambda v: v["game"]["current_move"] == 8, "play", row=0, col=0)
        return hint, reply


async def reviews(home: str) -> None:
    saved = savefile.encode(record_of(long_game())).decode()
    with running(home) as server:
        await hint_and_reply(server)  # which starts the processes
        usual = await hint_and_reply(server)
    with running(home) as server:
        async with AsyncExitStack() as stack:
            keys = [secrets.token_hex(16) for _ in range(PUPILS)]
            pages = [await stack.enter_async_context(opened(server, key)) for key in keys]
            for page in pages:
                await page.send("press", action="paste", value=saved)
                await page.send("press", action="review")
            waits = [await hint_and_reply(server) for _ in range(HINTS)]
            for page in pages:  # catch up
                await page.timed(lambda view: "file" in view, "press", action="save")
    for index, what in enumerate(("a hint", "hard's move")):
        delay = max(each[index] for each in waits) - usual[index]
        figure = f"at most {delay:.2f} s, beyond {usual[index]:.2f} s"
        report(f"{PUPILS} reviews of 15×15 delay {what} by", figure, delay <= 3)
    done = [page.view["coach"]["progress"] or 0 for page in pages]
    report("  they have come", f"from {min(done):.0%} to {max(done):.0%} of the way", min(done) > 0)


async def listing(home: str) -> None:
    secret = secrets.token_hex(16)
    players = {hashlib.sha256(secret.encode()).hexdigest(): None}
    game = long_game()
    game.players[Mark.O] = "hard"
    open_store(Path(home, "server.sqlite3")).close()
    with database(home) as db, db:
        for number in range(KEPT_GAMES):
            state = GameState(secrets.token_hex(16), record_of(game))
            db.executemany(KEEP_GAME, game_rows(state, players, "", number + 1))
    with running(home) as server:
        async with opened(server, secret) as page:
            waits = []
            for number in range(50):
                first, action = f"{20 * number + 1:,} to", "older-games" if number else "my-games"

                def is_shown(view: dict, first: str = first) -> bool:
                    return bool(view["listing"]) and view["listing"]["note"].startswith(first)

                waits.append(1000 * await page.timed(is_shown, "press", action=action))
    figure = f"median {statistics.median(waits):.0f} ms, at most {max(waits):.0f} ms"
    report(f"A page of My games, of {KEPT_GAMES:,} on 15×15", figure, max(waits) <= 100)


async def stored(home: str) -> None:
    before = (await crowd(home, GAMES)).megabytes
    with database(home) as db, db:
        tables, records = (
            db.execute(f"SELECT * FROM {name}").fetchall() for name in ("tables", "games")
        )
        for copy in map(str, range(10)):
            rows = [(name + copy, state, game + copy, *end) for name, state, game, *end in tables]
            db.executemany("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", rows)
            rows = [(game + copy, key + copy, *rest) for game, key, *rest in records]
            db.executemany(KEEP_GAME, rows)
    after = (await crowd(home, GAMES)).megabytes
    figure = f"{after:.0f} MB, against {before:.0f} MB"
    report(f"Memory beside {11 * len(tables)} stored tables", figure, after < 1.1 * before)


async def ceiling(home: str) -> None:
    """More and more games, until moves are late or the limit on connections is near."""
    for count in 750, 1000, 1250, 1450:
        found = await crowd(home, count)
        figure = f"99% {found.p99:.0f} ms, {found.megabytes:.0f} MB, {found.pace:.2f} moves/s each"
        report(f"{count} games", figure)
        if found.p99 > 100:
            break


def main() -> None:
    heading("Web")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # a pause of our own would be counted against the server
    for stage in games, pupils, reviews, listing, stored, ceiling:
        if stage.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as home:
                asyncio.run(stage(home))
            gc.collect()


if __name__ == "__main__":
    main()
