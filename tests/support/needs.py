"""Tools that only the slow tests need. Without one a test is skipped, except in CI."""

import importlib
import os
import shutil

import pytest

from tests.support.command import ROOT


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(names[0])


def library(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return _missing(name)


def node_package(name):
    return (ROOT / "node_modules" / name).is_dir() or _missing(name)


def _missing(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
