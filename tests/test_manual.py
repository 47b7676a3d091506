"""Every sample in the manual runs, and prints what the manual says."""

import doctest
import re
import shlex
import shutil

import pytest

from noughts import TicTacToe
from noughts.cli import noughts
from support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
noughts.add_the_rest()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_samples_and_links(page, tmp_path, monkeypatch):
    text, names = page.read_text(encoding="utf-8"), {}
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for language, sample in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "python":  # a bot, which the commands after it use
            named = re.match(r"# (\w+\.py)\n", sample)
            (tmp_path / (named[1] if named else "my_bot.py")).write_text(sample)
        elif language == "json":
            (tmp_path / "sample.json").write_text(sample)
            assert TicTacToe.load("sample.json").moves
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(sample, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for command, wanted in re.findall(r"^\$ \S+ (.*)\n((?:[^$].*\n|\n)*)", sample, re.M):
                shown = run(*shlex.split(command)).stdout
                assert doctest.OutputChecker().check_output(wanted, shown, doctest.ELLIPSIS), shown
    links = re.findall(r"(?:\]\(|src=\")([^)#\"]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("command", noughts.commands)
def test_every_command_has_an_example_that_parses(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_bot.py").touch()
    examples = re.findall(r"^    noughts (.*)", run(command, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        args = shlex.split(example.removeprefix(command))
        noughts.commands[command].make_context(command, args)


@pytest.mark.parametrize(
    ("typed", "offer"), [("noughts an", "analyze"), ("noughts gui --o h", "hard")]
)
def test_shell_completion(typed, offer, monkeypatch):
    monkeypatch.setenv("_NOUGHTS_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert f"plain,{offer}" in run().stdout.splitlines()
