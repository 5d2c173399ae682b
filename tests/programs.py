"""Finds the outside programs that some tests drive."""

import os
import shutil

import pytest


def require_program(*names):
    """The first of `names` on the PATH. Without one the test is skipped, but in CI it fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not on the PATH; see CONTRIBUTING.md"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
