import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Give every test its own data folder, and a terminal that can do everything."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NOUGHTS_HOME", str(folder))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("NO_COLOR", "FORCE_COLOR", "NOUGHTS_COMMAND", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return folder
