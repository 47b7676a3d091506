"""Each language is built and run, and what this computer cannot do is never a student's fault."""

import os
import re
import shutil
from contextlib import closing

import pytest

from noughts.grading import grade
from noughts.grading.console.builds import Builder
from noughts.grading.console.environment_errors import environment_error
from noughts.grading.console.program import ProcessRunner, Program
from noughts.grading.cs50 import Cs50Examiner
from noughts.submissions import open_submissions
from noughts.submissions.languages import language_of
from noughts.submissions.languages.project import BuildError
from support import FIXTURES, write

RUNS, FAILS = "runs", "fails"


def game(suffix, options=""):
    return (FIXTURES / "students" / f"game.{suffix}").read_text().replace("@OPTIONS@", options)


def java(body, members=""):
    head = "import java.util.*;\npublic class Game {\n"
    main = "public static void main(String[] args) throws Exception {"
    return f"{head}{members}\n{main}\n{body}\nSystem.in.read();\n}}\n}}\n"


def csharp(body, head="using System;"):
    return f"{head}\nclass Game {{\nstatic void Main() {{\n{body}\nConsole.ReadLine();\n}}\n}}\n"


@pytest.fixture
def start(tmp_path):
    """A function that builds some files, and returns the program of the likeliest one."""

    def start(files, command=()):
        paths = [write(tmp_path / "work" / name, text) for name, text in files.items()]
        runner = ProcessRunner(30)
        builder = Builder(runner, tmp_path / "work", paths, tmp_path / "scratch")
        return Program(runner, *builder.candidates(list(command))[0].build())

    return start


@pytest.fixture
def outcome(start):
    """A function that says what comes of some files: RUNS, FAILS, or the note for a person."""

    def outcome(files):
        try:
            reply = start(files).run([]).replies[0]
        except BuildError as error:
            return error.doubt or environment_error(error.output) or FAILS
        assert reply.is_waiting or reply.is_broken, reply
        return RUNS if reply.is_waiting else environment_error(reply.text) or FAILS

    return outcome


def short(value):
    return re.sub(r"\W+", "-", value)[-50:] if isinstance(value, str) else None


@pytest.mark.parametrize("suffix", ["js", "rb", "cs"])
def test_a_game_that_pauses_is_graded_and_its_crash_is_seen(tmp_path, suffix):
    (result,) = grade(write(tmp_path / f"game.{suffix}", game(suffix, "crashes")))
    assert (result.score, result.ids(passed=False)) == (83, ["out-of-range"]), str(result)
    assert "crashes" in result.checks["out-of-range"].evidence
    assert "noughts-" not in str(result)  # no temporary path


@pytest.mark.parametrize(
    "files",
    [
        {
            "Game.java": java(
                "Thread.sleep(999999); java.util.concurrent.TimeUnit.MINUTES.sleep(99);\n"
                "try { Pause.run(); } catch (InterruptedException error) {}\n"
                'new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();'
            ),
            "Pause.java": "import static java.lang.Thread.sleep;\n"
            "class Pause { static void run() throws InterruptedException { sleep(999999); } }",
            "module-info.java": "module game { requires javafx.controls; }",
        },
        {
            "game.py": "import os, subprocess, termcolor, time\ntime.sleep(999)\n"
            "termcolor.cprint(termcolor.colored('X', 'red', attrs=['bold']), 'blue', end='')\n"
            "subprocess.run('cls', shell=True, check=True)\n"
            "subprocess.check_call(['cmd', '/c', 'cls'])\n"
            "input(os.getlogin() + os.environ['USERNAME'])"
        },
        {
            "game.c": "#include <Windows.h>\n#include <MMsystem.h>\n#include <time.h>\n"
            "main() { COORD at = {0, 0}; DWORD mode; bool is_over = false;\n"
            "HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);\n"
            "if (GetConsoleMode(out, &mode)) SetConsoleCursorPosition(out, at);\n"
            "while (clock() < 999 * CLOCKS_PER_SEC) {} later(); Sleep(999999); }\n"
            'later() { PlaySound(TEXT("a.wav"), NULL, SND_ASYNC); getchar(); return; }'
        },
        {
            "game.cpp": "#include <iostream>\n#include <thread>\n"
            "void wait(auto time) { std::this_thread::sleep_for(time); }\n"
            'void main() { wait(std::chrono::hours(1)); std::cin.ignore(strlen("ab"), INT_MAX); }'
        },
        {
            "start.js": "import { ask } from './lib/a_game.js';\nawait ask();",
            "lib/a_game.js": "import keys from 'readline-sync'; import chalk from 'chalk';\n"
            "import { setTimeout } from 'timers/promises';\n"
            "export async function ask() {\n"
            "await setTimeout(5000); keys.question(chalk.red.bold(1)) }",
        },
        {
            "start.rb": "require 'colorize'\nrequire 'pry'\nrequire_relative 'lib/game'\n"
            "binding.pry\nask",
            "lib/game.rb": "def ask\n  puts Set[1].to_s.red\n  Kernel.sleep 999\n  gets\nend",
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_habits_from_other_computers_are_no_obstacle(outcome, files):
    assert outcome(files) == RUNS


def test_scanf_s_reads_what_it_would_on_windows(start):
    code = """
        #include <stdio.h>
        int main() {
            char name[9], copy[9], row; int col;
            scanf_s("%8s %c%*c%d", name, 9, &row, 1, &col);
            strcpy_s(copy, 9, name);
            printf_s("%s/%c/%d", copy, row, col);
        }
    """
    assert start({"game.c": code}).run(["Ann b,3"]).replies[-1].text == "Ann/b/3"


def test_skipped_timers_keep_their_order_and_a_time_limit_is_left_alone(start):
    code = """
        const limit = setTimeout(() => console.log("too slow"), 60000);
        clearTimeout(setTimeout(() => console.log("cancelled"), 10));
        setTimeout(() => { console.log("third"); clearTimeout(limit); }, 3000);
        setTimeout(() => { console.log("first"); setTimeout(console.log, 1000, "second"); }, 1000);
    """
    assert start({"game.js": code}).run([]).screen.split() == ["first", "second", "third"]


@pytest.mark.parametrize(
    ("name", "release", "code"),
    [
        ("game.py", "3.12", "type Board = list[str]"),
        ("game.py", "3.12", "def first[T](cells: list[T]): pass"),
        ("game.py", "3.12", "class Grid[T]: pass"),
        ("game.py", "3.12", 'print(f"{" | ".join("abc")}")'),
        ("game.py", "3.12", 'print(f"{\n1}")'),
        ("game.py", "3.12", "import itertools\nitertools.batched('abc', 3)"),
        ("game.py", "3.12", "from typing import override"),
        ("game.py", "3.14", "class Board:\n  def copy(self) -> Board: pass"),
        ("game.py", "3.14", "class Board:\n  def same(\n self,\n other: list[Board],\n): pass"),
        ("game.py", "3.14", "class Node:\n  parent: Node | None = None"),
        ("game.py", "3.14", "try: pass\nexcept ValueError, KeyError: pass"),
        ("Game.java", "21", java("new ArrayList<>(List.of(1)).getFirst();")),
        (
            "Game.java",
            "21",
            java("Object o = 1; switch (o) { case Integer n -> {} default -> {} }"),
        ),
        ("Game.java", "25", java('IO.println("X");')),
        ("Game.java", "25", "class Game { void main() throws Exception { System.in.read(); } }"),
        ("Game.java", "25", "void main() throws Exception { System.in.read(); }"),
        ("game.js", "22", "Object.groupBy([1], String);"),
        ("game.rb", "3.2", "Move = Data.define(:row)"),
        ("game.rb", "3.4", "[1].each { puts it }"),
    ],
    ids=short,
)
def test_code_that_is_too_new_names_the_version_and_the_cure(outcome, name, release, code):
    ask = {".py": "input()", ".rb": "gets", ".js": "require('prompt-sync')()()"}
    found = outcome({name: f"{code}\n{ask.get(os.path.splitext(name)[1], '')}"})
    version = language_of(name).version()
    if version.is_before(release):
        assert str(version) in found and "grade again" in found
    else:
        assert found == RUNS


@pytest.mark.parametrize(
    "code",
    [
        "Console.WriteLine(1);\nConsole.ReadLine();",
        csharp("", "namespace School;"),
        csharp('string mark = 1 switch { 1 => "X", _ => "O" };'),
    ],
    ids=short,
)
def test_current_csharp_runs_or_names_the_compiler(outcome, code):
    found = outcome({"Game.cs": code})
    assert found == RUNS or (str(language_of("Game.cs").version()) in found and ".NET" in found)


@pytest.mark.parametrize(
    "code",
    [
        java("switch (1) { case 1 -> {} }"),
        java("new Random().nextInt(1, 10);"),
    ],
    ids=short,
)
def test_an_old_jdk_is_named(outcome, tmp_path, monkeypatch, code):
    script = '#!/bin/sh\n[ "$1" = -version ] && exec echo javac 11.0.2\n'
    script += f'exec "{shutil.which("javac")}" --release 11 "$@"'
    write(tmp_path / "bin" / "javac", script).chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    assert "javac 11.0.2" in outcome({"Game.java": code})


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("game.py", "import ctypes\nctypes.windll.kernel32", "another operating system"),
        ("game.py", "import msvcrt", "another operating system"),
        ("game.py", "import os\nos.startfile('rules.txt')", "for another system"),
        ("Game.java", "import javafx.stage.Stage;\n" + java(""), "opens a window"),
        ("game.c", "#include <graphics.h>\nint main() {}", "needs a library"),
        ("game.c", "int main() { __try { } __finally { } }", "student's own compiler"),
        ("game.js", "document.querySelector('td');", "for a browser"),
        ("game.js", "require('no-such-colours');", "needs a library"),
        ("game.rb", "require 'no_such_colours'", "needs a library"),
        ("Game.cs", csharp("new Form();", "using System.Windows.Forms;"), "opens a window"),
    ],
    ids=short,
)
def test_code_for_another_computer_names_the_cause_and_the_version(outcome, name, code, words):
    found = outcome({name: code})
    assert words in found and str(language_of(name).version()) in found


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("game.py", "def show(:\n  pass"),
        ("game.py", "print(f\"{board['a']\")"),
        ("game.py", "import random\nrandom.randInt(1, 9)"),
        ("game.py", "print('Winner: ' + winner)"),
        ("game.py", "if True: play()"),
        ("game.py", "def play(board: list = empty): pass"),
        ("game.py", "[].push(1)"),
        ("Game.java", java("switch (1) { case 1 -> {} } int n = 1")),
        ("Game.java", java('System.out.printn("X");')),
        ("Game.java", java("new Game().getFirst();")),
        ("game.cpp", "int main() { int n = 1\nreturn 0; }"),
        ("game.js", "function show( {"),
        ("game.js", "board.at(0);"),
        ("game.js", "throw new Error('no board');"),
        ("game.rb", "def show\n  puts 1"),
        ("game.rb", "nil.tally"),
        ("Game.cs", csharp("Console.WriteLine(1)")),
        ("Game.cs", csharp("Console.WriteLine(board);")),
        ("Game.cs", csharp("if (true) {")),
    ],
    ids=short,
)
def test_code_that_is_broken_still_fails(outcome, name, code):
    assert outcome({name: code}) == FAILS


@pytest.mark.parametrize(
    "line", ["type Board = list", "from itertools import batched", "def f(board: Board): pass"]
)
def test_a_cs50_file_that_is_too_new_is_not_failed(tmp_path, line):
    source = f"{line}\n{(FIXTURES / 'cs50.py').read_text()}"
    (result,) = grade(write(tmp_path / "tictactoe.py", source))
    version = str(language_of("tictactoe.py").version())
    assert result.score == 100 or (result.score is None and version in result.note)


@pytest.mark.parametrize(
    "line",
    [
        "import ctypes; ctypes.windll.kernel32",
        "import subprocess; subprocess.run('cls', shell=True, check=True)",
    ],
)
def test_a_cs50_file_for_another_system_is_not_failed(tmp_path, line):
    source = f"{line}\n{(FIXTURES / 'cs50.py').read_text()}"
    (result,) = grade(write(tmp_path / "tictactoe.py", source))
    assert result.score is None and "another operating system" in result.note


def test_what_only_check50_fails_is_told_and_costs_nothing(tmp_path):
    source = (
        (FIXTURES / "cs50.py").read_text().replace("winner(board) is not None", "winner(board)")
    )
    source += "\nas_set, as_tuple = actions, minimax\nactions = lambda board: list(as_set(board))\n"
    source += "minimax = lambda board: (move := as_tuple(board)) and list(move)\n"
    with closing(Cs50Examiner(write(tmp_path / "tictactoe.py", source), timeout=30)) as examiner:
        checks = examiner.run().checks
    assert all(each.passed for each in checks.values())
    told = [name for name, each in checks.items() if "check50" in each.evidence]
    assert told == ["actions", "terminal", "minimax"]


@pytest.mark.parametrize(
    ("command", "files", "printed"),
    [
        (
            "ruby",
            {"a_game.rb": "", "start.rb": "require_relative 'a_game'\nsleep 999\nputs 'start'"},
            "start",
        ),
        ("ruby", {"game.py": "print('Python')"}, "Python"),
        ("ruby", {"main.py": "print('Python')", "zork.rb": "puts 'Ruby'"}, "Ruby"),
        ("sh", {"main.py": "print('Python')", "notes.txt": "", "zork.sh": "echo shell"}, "shell"),
    ],
)
def test_a_teachers_command_starts_the_main_file_of_its_language(start, command, files, printed):
    assert start(files, [command, "{}"]).run([]).screen.strip() == printed


def test_a_command_for_other_students_does_not_decide_the_grade(tmp_path):
    (result,) = grade(write(tmp_path / "game.py", "print(board)"), run="no-such-language {}")
    assert result.score == 0 and "NameError" in str(result)


def test_two_programs_get_the_same_grade_in_a_class_as_alone(tmp_path):
    ann, ben = (tmp_path / f"{name}_assignsubmission_file_" for name in ("Ann_1", "Ben_2"))
    write(ann / "game.c", game("c") + "/* Finished, and so longer than the starter. */")
    for folder in (ann, ben):
        write(folder / "main.c", game("c", "no-draw"))
    in_class, alone = grade(tmp_path)[0], *grade(ann)
    assert (in_class.path, in_class.score) == (alone.path, alone.score)
    assert alone.score == 100


@pytest.mark.parametrize(
    "files",
    [
        {"zork.rb": "require_relative 'grue'", "grue.rb": ""},
        {"zork.js": "require('./grue.js')", "grue.js": ""},
        {"Zork.cs": "new Grue().Play();", "Grue.cs": "class Grue { void Play() { Show(); } }"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_helper_file_goes_with_its_program(tmp_path, files):
    for name, text in files.items():
        write(tmp_path / "ann" / name, text)
    with open_submissions([tmp_path / "ann"]) as (ann,):
        assert {each.name for each in ann.files} == set(files)


def test_a_ruby_that_cannot_start_is_not_the_students_fault(outcome, tmp_path, monkeypatch):
    write(tmp_path / "bin" / "ruby", "#!/bin/sh\necho 'rbenv: no such version'; exit 1").chmod(
        0o700
    )
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert outcome({"game.rb": "gets"}) != FAILS


def test_without_javap_a_missing_method_is_not_taken_for_a_slip(outcome, tmp_path, monkeypatch):
    errors = (
        "Game.java:5: error: cannot find symbol\n"
        "  symbol:   method getFirst()\n  location: class ArrayList<Integer>"
    )
    write(tmp_path / "bin" / "javac", f"#!/bin/sh\necho '{errors}'; exit 1").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "ArrayList.getFirst" in outcome({"Game.java": java("new ArrayList<>().getFirst();")})
