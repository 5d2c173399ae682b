"""The manual's `sh` and `python` examples run, in page order."""

import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tests.checkout import CHECKOUT
from tests.programs import require_program
from tests.servers import Service, environment_with

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# An example that gets an error reply must not pass, unless it asks to see the headers or the problem.
# curl refuses --fail-with-body beside an example's own -f.
STRICT_CURL = """curl() {
  [[ " $*" =~ " "-[a-zA-Z]*f ]] || set -- --fail-with-body "$@"
  command curl --silent --show-error "$@"
}
"""


def blocks(page, language):
    return [text for kind, text in BLOCK.findall(page.read_text()) if kind == language]


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda p: p.name
    )


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture
def run(service, tmp_path):
    shutil.copytree(CHECKOUT / "examples", tmp_path / "examples")
    environment = environment_with() | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    }

    def run(*command, script):
        script = re.sub(r"(localhost|127\.0\.0\.1):8000", service.url.removeprefix("http://"), script)
        done = subprocess.run([*command, script], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout[-1000:] + done.stderr[-2000:]).decode(errors="replace")
        return done.stdout.decode(errors="replace")

    return run


@pages_with("sh")
def test_shell_examples_run(page, run):
    require_program("curl")
    run("bash", "-exc", script=STRICT_CURL + "".join(blocks(page, "sh")))


@pages_with("python")
def test_python_examples_run(page, run):
    run(sys.executable, "-c", script="".join(blocks(page, "python")))


def test_the_readme_shows_what_its_calls_give(run):
    """In the output that it shows, `...` stands for anything and line breaks are for the reader."""
    found = BLOCK.findall(PAGES[0].read_text())
    calls = [
        (call, shown) for (kind, call), (then, shown) in pairwise(found) if (kind, then) == ("sh", "json")
    ]
    assert len(calls) == 2
    for call, shown in calls:
        pattern = ".*".join(map(re.escape, re.sub(r"\s", "", shown).split("...")))
        assert re.fullmatch(pattern, re.sub(r"\s", "", run("bash", "-ec", script=call)))
