"""Telling when a console program waits for a line, with Linux's /proc and without it."""

import subprocess
import sys

import pytest

from noughts.grading import grade
from noughts.grading.console.program import ProcessRunner, Program
from noughts.processes import system_calls
from noughts.processes.pseudoterminal import State
from support import FIXTURES, write

# Each asks for two lines. It pauses in the middle of each answer.
ASKERS = {
    "ask.py": """
        import time
        for _ in range(2):
            line = input("Move: ")
            print("Thinking")
            time.sleep(0.3)
            print("Got", line)
    """,
    "ask.rb": """
        2.times do
          print "Move: "
          line = gets.chomp
          puts "Thinking"
          sleep 0.3
          puts "Got #{line}"
        end
    """,
    "ask.js": """
        const { stdin: input, stdout: output } = process;
        const editor = require("readline/promises").createInterface({ input, output });
        (async () => {
          for (let turn = 0; turn < 2; turn++) {
            const line = await editor.question("Move: ");
            console.log("Thinking");
            await new Promise((done) => setTimeout(done, 300));
            console.log("Got", line);
          }
          editor.close();
        })();
    """,
    "Ask.java": """
        public class Ask {
            public static void main(String[] args) throws Exception {
                java.util.Scanner in = new java.util.Scanner(System.in);
                for (int turn = 0; turn < 2; turn++) {
                    System.out.print("Move: ");
                    String line = in.nextLine();
                    System.out.println("Thinking");
                    Thread.sleep(300);
                    System.out.println("Got " + line);
                }
            }
        }
    """,
    "ask.cs": """
        using System;
        class Ask {
            static void Main() {
                Console.Clear();
                for (int turn = 0; turn < 2; turn++) {
                    Console.Write("Move: ");
                    string line = Console.ReadLine();
                    Console.WriteLine("Thinking");
                    System.Threading.Thread.Sleep(300);
                    Console.WriteLine("Got " + line);
                }
            }
        }
    """,
}


@pytest.fixture(params=["with /proc", "without /proc"])
def any_system(request, monkeypatch, tmp_path):
    """Run a test twice. The second time is as on macOS, where only psutil sees other processes."""
    if request.param == "without /proc":
        monkeypatch.setattr(system_calls, "PROC", tmp_path / "no-proc")


def program(folder, name, source, timeout=30):
    file = str(write(folder / name, source))
    if name.endswith(".cs"):
        subprocess.run(["mcs", file], check=True)
    command = {
        "py": [sys.executable, file],
        "rb": ["ruby", file],
        "js": ["node", file],
        "java": ["java", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", file],
        "cs": ["mono", file.removesuffix("cs") + "exe"],
    }[name.partition(".")[2]]
    return Program(ProcessRunner(timeout), command, folder, {})


@pytest.mark.parametrize("name", ASKERS)
def test_a_pause_is_no_prompt_and_an_echo_is_no_output(tmp_path, any_system, name):
    assert program(tmp_path, name, ASKERS[name]).run(["1 2", "5"]).replies == [
        ("Move: ", State.READING),
        ("Thinking\nGot 1 2\nMove: ", State.READING),
        ("Thinking\nGot 5\n", State.ENDED),
    ]


def test_a_prompt_that_ends_its_line_is_waited_for_only_once(tmp_path, any_system):
    source = """
        console.log("Your move");
        process.stdin.on("data", (line) => console.log(`Got ${line}Your move`));
    """
    replies = program(tmp_path, "lines.js", source).run(["1", "2"]).replies
    assert replies[0].text == "Your move\n" and replies[0].is_waiting
    assert replies[1:] == [(f"Got {n}\nYour move\n", State.READING) for n in (1, 2)]


def test_a_program_may_take_a_line_one_key_at_a_time(tmp_path, any_system):
    source = """
        import os, termios, tty
        tty.setcbreak(0, termios.TCSANOW)
        print("Go")
        while True:
            print(os.read(0, 1))
    """
    keys = program(tmp_path, "keys.py", source)
    texts = [reply.text for reply in keys.run(["12", "3"]).replies]
    assert texts == ["Go\n", "b'1'\nb'2'\nb'\\n'\n", "b'3'\nb'\\n'\n"]


def test_a_line_can_end_as_on_windows(tmp_path):
    reader = program(tmp_path, "bytes.py", "import os\nwhile True: print(os.read(0, 99))")
    assert reader.run(["5"]).replies[1].text == "b'5\\n'\n"
    reader.line_end = "\r\n"
    assert reader.run(["5\n6"]).screen == "«5»\nb'5\\r\\n'\n«6»\nb'6\\r\\n'\n"


def test_an_entry_of_several_lines_has_the_reply_to_the_last_that_was_taken(tmp_path):
    three = program(tmp_path, "three.py", "for _ in range(3): print(input())")
    assert three.run(["a\nb", "c\nd", "e"]).replies == [
        ("", State.READING),
        ("b\n", State.READING),
        ("c\n", State.ENDED),
    ]


@pytest.mark.parametrize("stall", ["import time; time.sleep(999)", "while True: pass"])
def test_a_program_that_never_reads_is_not_said_to_wait(tmp_path, any_system, stall):
    stalled = program(tmp_path, "stall.py", stall, timeout=0.5)
    assert stalled.run(["5"]).replies == [("", State.TIMED_OUT)]
    assert stalled.timeouts == 1


@pytest.mark.parametrize(
    ("options", "failed"),
    [("pauses", []), ("prompts no-diagonal loses-turn", ["wins", "taken-cell"])],
)
def test_the_marks_do_not_depend_on_proc(tmp_path, any_system, options, failed):
    source = (FIXTURES / "students" / "game.c").read_text().replace("@OPTIONS@", options)
    (result,) = grade(write(tmp_path / "game.c", source))
    assert [name for name, check in result.checks.items() if not check.passed] == failed
    assert result.score == round(100 - 100 * len(failed) / 6)
