"""A person plays a student's program as it was written, and grading leaves windows to them."""

import os
import sys

import pexpect
import psutil
import pytest

from noughts.grading import grade
from support import finish, run, write

PLAY = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
from noughts.grading.console import RunOptions
from noughts.grading.hand_play import play_by_hand
from noughts.submissions import open_submissions
with open_submissions(sys.argv[1:], layout="single") as (submission,):
    sys.exit(play_by_hand(submission, RunOptions()))
"""
COMMAND = [sys.executable, "-c", PLAY]
# Each pauses for 50 ms, and prints True only if at least 40 of them went by.
PAUSES = {
    "game.py": "import time\nt = time.time(); time.sleep(0.05); print(time.time() - t > 0.04)",
    "game.rb": "t = Time.now; sleep 0.05; puts 'True' if Time.now - t > 0.04",
    "game.js": "t = Date.now(); setTimeout(() => Date.now() - t > 40 && console.log('True'), 50)",
    "game.c": """
        #include <stdio.h>
        #include <sys/time.h>
        #include <windows.h>
        int main() {
            struct timeval a, b;
            gettimeofday(&a, 0); Sleep(25); usleep(25000); gettimeofday(&b, 0);
            if ((b.tv_sec - a.tv_sec) * 1000000 + b.tv_usec - a.tv_usec > 40000) puts("True");
        }""",
    "Game.java": """
        public class Game { public static void main(String[] a) throws Exception {
            long t = System.nanoTime(); Thread.sleep(50);
            boolean hasScreen = System.getProperty("java.awt.headless") == null;
            if (System.nanoTime() - t > 40e6 && hasScreen) System.out.println("True");
        } }""",
    "Game.cs": """
        class Game { static void Main() {
            var watch = System.Diagnostics.Stopwatch.StartNew(); Thread.Sleep(50);
            Console.SetWindowSize(80, 25);
            Console.WriteLine(watch.ElapsedMilliseconds > 40);
        } }""",
}


def play(path):
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], str(path)], encoding="utf-8", timeout=60)


@pytest.mark.parametrize("name", PAUSES)
def test_pauses_are_real(tmp_path, name):
    done = run(write(tmp_path / name, PAUSES[name]), command=COMMAND)
    assert (done.returncode, done.stdout.strip()) == (0, "True"), done.stderr


def test_it_gets_the_terminal_and_the_screen_and_works_on_a_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", "the-teachers")
    source = """
        import os
        open("scores.txt", "w").close()
        print(input("Move? ") * 2, os.isatty(0), os.environ["DISPLAY"])
        """
    child = play(write(tmp_path / "ann" / "game.py", source).parent)
    child.expect_exact("Move? ")
    child.sendline("5")
    status, rest = finish(child)
    assert status == 0
    assert "55 True the-teachers" in rest
    assert os.listdir(tmp_path / "ann") == ["game.py"]


def test_ctrl_c_ends_a_program_that_ignores_it_and_restores_the_terminal(tmp_path):
    source = """
        import os, signal, time, tty
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        tty.setcbreak(0)
        print(f"<{os.getpid()} {os.getcwd()}>")
        time.sleep(100)
        """
    child = play(write(tmp_path / "game.py", source))
    child.expect(r"<(\d+) (.*)>")
    pid, folder = child.match.groups()
    assert not child.getecho()
    child.sendintr()
    child.expect("Stopped")
    assert child.getecho()
    assert finish(child)[0] == 130
    assert not psutil.pid_exists(int(pid))
    assert not os.path.exists(folder)


def test_getch_takes_a_key_without_enter(tmp_path):
    source = '#include <conio.h>\nint main() { puts("Key?"); printf("got %c", getch()); }'
    child = play(write(tmp_path / "game.c", source))
    child.expect_exact("Key?")
    child.waitnoecho()
    child.send("7")
    assert "got 7" in finish(child)[1]


def test_a_bot_plays_o_and_the_game_is_not_kept(tmp_path, home):
    bot = write(tmp_path / "bot.py", "def choose_move(board):\n    return board.legal_moves()[0]")
    done = run(bot, command=COMMAND, typed="2\n0\n2\n1\n2\n2\n")
    assert "plays O against you" in done.stderr
    assert "X player won" in done.stdout
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("game.c", "int main() { int a = 1 return a; }", "It does not compile."),
        ("game.go", "package main", "Give its command with --run."),
        ("game.py", "raise SystemExit(3)", "It ended with status 3."),
    ],
)
def test_what_cannot_be_played_says_why(tmp_path, name, source, reason):
    done = run(write(tmp_path / name, source), command=COMMAND)
    assert done.returncode == 1
    assert reason in done.stderr


SWING = """
    public class Game { public static void main(String[] a) {
        javax.swing.JFrame frame = null;
        try { frame = new javax.swing.JFrame(); } catch (Exception e) {}
        frame.setVisible(true);
    } }"""
JAVAFX = "import javafx.application.Application;\npublic class Game extends Application { }"
PYGAME = "import pygame\npygame.init()\npygame.display.set_mode((9, 9))\nwhile True: pass"


@pytest.mark.parametrize(
    "files",
    [
        {"Game.java": SWING},
        {"Game.java": JAVAFX},
        {"game.py": PYGAME},
        {"game.py": "def won(): pass", "gui.py": "import tkinter\ntkinter.Tk().mainloop()"},
    ],
    ids=["swing", "javafx", "pygame", "tkinter"],
)
def test_a_window_goes_to_a_person(tmp_path, files):
    for name, source in files.items():
        write(tmp_path / name, source)
    (result,) = grade(tmp_path, layout="single")
    assert {check.passed for check in result.checks.values()} == {None}
    assert "opens a window" in result.note
    assert "--play" in result.note


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("Game.java", JAVAFX.replace("{ }", "{ int a }")),
        ("game.py", PYGAME.replace("(9, 9))", "(9, 9)")),
        ("game.py", "import tkinter  # Tk()\nprint(board)"),
    ],
    ids=["javafx", "pygame", "no-window"],
)
def test_a_window_is_no_excuse_for_source_that_is_wrong(tmp_path, name, source):
    (result,) = grade(write(tmp_path / name, source))
    assert result.checks["runs"].passed is False
