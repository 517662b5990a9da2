import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from helpers import EXAMPLE
from smellwise.cli.main import smellwise

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real user's answers, cache or git configuration."""
    monkeypatch.setenv("SMELLWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    return tmp_path / "home"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A copy of the example project, as the current folder."""
    root = tmp_path / "project"
    shutil.copytree(EXAMPLE, root)
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def cli():
    def run(*arguments, input=None):
        words = [str(each) if isinstance(each, Path | int) else each for each in arguments]
        return CliRunner().invoke(smellwise, words, input=input, catch_exceptions=False)

    return run


@pytest.fixture
def findings(cli):
    """The findings of `check`, by smell and name."""

    def check(*arguments):
        report = json.loads(cli("check", "--format", "json", *arguments).stdout)
        return {(f["smell"], f["symbol"].partition("(")[0].rpartition(".")[2]): f for f in report["findings"]}

    return check
