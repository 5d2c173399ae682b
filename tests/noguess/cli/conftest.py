import pytest
from click.testing import CliRunner

from service.cli import main
from tests.service.conftest import inline  # noqa: F401  The commands are compared with the API.


@pytest.fixture
def noguess(tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "NOGUESS_API_KEY"):
        monkeypatch.delenv(name, raising=False)

    def run(arguments, input=None, exits=0, **environment):
        result = CliRunner().invoke(main, arguments, input, environment, catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    return run
