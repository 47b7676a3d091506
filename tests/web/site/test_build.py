"""`noughts site`: where Pyodide comes from, what is shipped, and whose files are touched."""

import gzip
import io
import os
import re
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from noughts.web.site.pyodide_package import FILES, VERSION
from support import run, write

# Imports every module of ours in a zip, with nothing but that zip for Python's own library.
IMPORT_ALL = """
const [folder, library] = process.argv.slice(1);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const pyodide = await loadPyodide({ indexURL: folder, stdLibURL: library });
console.log(pyodide.runPython(`
import importlib, sys, zipfile
paths = zipfile.ZipFile(next(p for p in sys.path if p.endswith(".zip"))).namelist()
ours = [path.removesuffix(".pyc").removesuffix("/__init__") for path in paths if "noughts/" in path]
len([importlib.import_module(path.replace("/", ".")) for path in ours])`));
"""


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """An empty folder that is the whole PATH, so there is no Node.js and no npm."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


def fake_npm(tools, package):
    """An npm that packs this folder, and notes how it was called."""
    with tarfile.open(tools / "packed", "w") as archive:
        for name in FILES:
            archive.add(package / name, f"package/{name}")
    script = f"""#!{sys.executable}
import shutil, sys
open({str(tools / "calls")!r}, "a").write(" ".join(sys.argv[1:]))
shutil.copy({str(tools / "packed")!r}, "pyodide-{VERSION}.tgz")"""
    write(tools / "npm", script).chmod(0o755)


def test_the_site_is_small_names_no_other_site_and_has_the_licence(built_site):
    files = {path: path.read_bytes() for path in built_site.rglob("*") if path.is_file()}
    assert sum(len(gzip.compress(data, 1)) for data in files.values()) <= 7_000_000
    assert b"Mozilla Public License" in files[built_site / "LICENSE-pyodide.txt"]
    index = files[built_site / "index.html"].decode()
    assert re.findall(r'(?:href|src)="(?:/|http).*', index) == []
    assert "default-src 'none'; script-src 'self' 'wasm-unsafe-eval';" in index


def test_only_what_a_browser_needs_is_shipped_compiled_and_all_of_it_loads(
    built_site, pyodide_folder, tmp_path
):
    python = gzip.decompress(next(built_site.glob("*/python.bin")).read_bytes())
    paths = zipfile.ZipFile(io.BytesIO(python)).namelist()
    assert all(path.endswith(".pyc") for path in paths)
    assert not [path for path in paths if re.match("noughts/(cli|grading|window|terminal)", path)]
    (library := tmp_path / "library.zip").write_bytes(python)
    node = ["node", "--input-type=module", "--eval", IMPORT_ALL]
    done = run(pyodide_folder, library, command=node)
    assert done.stdout == f"{sum('noughts/' in path for path in paths)}\n"


def test_pyodide_is_fetched_once_and_a_second_build_touches_only_our_files(tools, pyodide_folder):
    fake_npm(tools, pyodide_folder)
    mine = write(Path("public/CNAME"), "games.example.org")
    first = run("site", "--out", "public")
    assert (first.returncode, "not compiled" in first.stderr) == (0, True)
    notes = write(next(Path("public").glob("release-*")) / "notes.txt", "mine")
    before = {path: path.read_bytes() for path in Path("public").rglob("*") if path.is_file()}
    assert run("site", "--out", "public").returncode == 0
    assert {path: path.read_bytes() for path in before} == before
    assert {mine, notes} < set(before)
    assert (tools / "calls").read_text() == f"pack pyodide@{VERSION} --ignore-scripts"


def test_a_page_that_is_not_ours_is_refused_at_once(tools):
    index = write(Path("public/index.html"), "Our school")
    done = run("site", "--out", "public")
    assert (done.returncode, "no record of writing" in done.stderr) == (2, True)
    assert (os.listdir("public"), index.read_text()) == (["index.html"], "Our school")


def test_without_the_right_pyodide_it_says_what_to_do_and_writes_nothing(tools, pyodide_folder):
    def refusal(*flags):
        done = run("site", "--out", "public", *flags)
        assert (done.returncode, Path("public").exists()) == (2, False)
        return " ".join(done.stderr.split())

    assert "Install Node.js, or get the npm package" in refusal()
    assert "--pyodide takes the folder" in refusal("--pyodide", "bin")
    write(tools / "npm", "#!/bin/sh\nexit 1").chmod(0o755)
    assert "npm could not fetch" in refusal()
    changed = Path(shutil.copytree(pyodide_folder, "changed"))
    write(changed / "pyodide.mjs", "alert(1)")
    fake_npm(tools, changed)
    for flags in (), ("--pyodide", changed):
        assert "hash differs" in refusal(*flags)
