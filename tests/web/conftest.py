import fcntl
import os

import pytest

from support import ROOT, run


@pytest.fixture(scope="session")
def pyodide_folder():
    return ROOT / "node_modules" / "pyodide"


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, pyodide_folder):
    """The site, as the command builds it. That is slow, so all of pytest's workers share one."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "site"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            done = run("site", "--out", folder, "--pyodide", pyodide_folder)
            assert (done.returncode, "not compiled" in done.stderr) == (0, False), done.stderr
    return folder
