"""The site's Python with no browser: its files of games, and records that it cannot read."""

import asyncio
import json
import zlib

import pytest

from noughts.web.site.tab.tab import Tab
from support import FIXTURES

BACKUP = (FIXTURES / "backup-1.json").read_text()
STORED = json.loads((FIXTURES / "browser-1.json").read_text())
OPEN_GAME = json.loads(STORED["head"]["sitting"])["session"]["game"]["id"]


class Visit:
    """A tab, in which nothing is ever asked of the computer."""

    def __init__(self, loop, sitting=None, games=()):
        self._loop, self._tab, self.view, self.revision = loop, None, {}, ""
        self.ask(news={"is_whole": True, "sitting": sitting, "games": games}, type="look")

    def ask(self, news=None, **request):
        async def step():
            self._tab = self._tab or Tab(None)
            sent = json.dumps({**request, "revision": self.revision})
            return json.loads(self._tab.step(json.dumps(news), sent))

        self.answer = self._loop.run(step())
        self._tab.mark_saved()
        self.view |= self.answer["message"]["view"]
        self.revision = self.answer["message"]["revision"]
        return self.answer["message"]

    def press(self, action, value=""):
        return self.ask(type="press", action=action, value=value)

    def bring_in(self, text):
        return self.ask(type="import", text=text)["notice"]

    def export(self):
        return self.ask(type="export")["backup"]

    def moves(self):
        return sorted(
            each["game"]["record"]["moves"] for each in json.loads(self.export())["games"]
        )


@pytest.fixture
def visit():
    with asyncio.Runner() as loop:
        yield lambda *stored: Visit(loop, *stored)


def edited(change):
    """The sample after a change, with a checksum that fits."""
    change(fields := json.loads(BACKUP))
    content = json.dumps([fields["progress"], fields["games"]], sort_keys=True)
    return json.dumps(fields | {"check": f"{zlib.crc32(content.encode()):08x}"})


def test_the_samples_of_version_1_hold_the_same_games_and_progress(visit):
    kept, fresh = visit(STORED["head"]["sitting"], STORED["games"]), visit()
    assert fresh.bring_in(BACKUP).startswith("Imported 3 games")
    assert json.loads(kept.export()) == json.loads(fresh.export()) == json.loads(BACKUP)
    for tab in kept, fresh:
        assert "here already" in tab.bring_in(json.dumps(json.loads(BACKUP), indent=2))
        assert tab.answer["unsaved"] is None


def test_a_game_that_went_on_elsewhere_replaces_ours_unless_it_went_another_way(visit):
    first, second = visit(), visit()
    for tab, cell in (first, (0, 1)), (second, (2, 2)):
        tab.bring_in(BACKUP)
        tab.press("open-game", OPEN_GAME)
        tab.ask(type="play", row=cell[0], col=cell[1])
    third = visit()
    for text in BACKUP, first.export(), BACKUP:
        third.bring_in(text)
    assert third.moves() == first.moves()
    for _ in range(2):
        third.bring_in(second.export())
        assert len(third.moves()) == 4
        assert all(moves in third.moves() for moves in first.moves() + second.moves())
    for _ in range(2):
        first.bring_in(second.export())
        second.bring_in(first.export())
        assert first.moves() == second.moves() == third.moves()


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state[:-9],
        lambda state: "[]",
        lambda state: state.replace('"moves":[[', '"moves":[[0,0],[0,0],['),
    ],
)
def test_a_damaged_game_is_left_out_of_the_list_and_the_file_and_mended_by_an_import(visit, damage):
    first, *others = STORED["games"]
    assert damage(first["state"]) != first["state"]
    tab = visit(None, [first | {"state": damage(first["state"])}, *others])
    tab.press("my-games")
    assert len(tab.view["listing"]["entries"]) == 2
    assert "all but 1 damaged game" in tab.ask(type="export")["notice"]
    assert visit().bring_in(tab.export()).startswith("Imported 2 games")
    assert tab.bring_in(BACKUP).startswith("Imported 1 game")
    assert len(tab.moves()) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a file of games"),
        ((FIXTURES / "sitting-1.json").read_text(), "not a file of games"),
        (BACKUP[:-40], "damaged"),
        (BACKUP.replace("[3, 3]", "[3, 4]"), "damaged"),
        ('["noughts-backup"]', "damaged"),
        ('["noughts-backup", ' + "[" * 100_000, "damaged"),
        (edited(lambda file: file.update(version=2)), "newer Noughts"),
        (edited(lambda file: file["games"][0].update(time=float("nan"))), "damaged"),
        (
            edited(lambda file: file["games"][2]["game"]["record"]["moves"].append([0, 0])),
            "damaged",
        ),
        (edited(lambda file: file["progress"].update(solved={"win": "3"})), "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_whole(visit, text, words):
    assert words in (tab := visit()).bring_in(text)
    assert tab.moves() == []


def test_an_imported_game_never_starts_a_program(visit, tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    tab = visit()
    tab.bring_in(
        edited(lambda file: file["games"][0]["game"]["record"]["players"].update(X=str(bot)))
    )
    tab.press("open-game", OPEN_GAME)
    assert tab.view["board"]["legal"]
    assert not (tmp_path / "ran").exists()


def test_a_sitting_that_cannot_be_read_is_left_alone_until_it_is_cleared(visit):
    tab = visit('{"version": 99}', STORED["games"])
    tab.ask(type="play", row=1, col=1)
    assert tab.view["board"]["rows"][1] == "-X-"
    assert "unsaved" not in tab.answer
    assert "cannot be read" in tab.answer["warning"]
    assert len(tab.moves()) == 4
    tab.press("clear")
    assert tab.answer["unsaved"] == {"is_cleared": True, "sitting": None, "games": []}
