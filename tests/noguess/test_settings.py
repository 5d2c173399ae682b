import re
from dataclasses import fields
from pathlib import Path

import pytest

from noguess.settings import InvalidSetting, Settings, variable, warn_of_misspellings
from solver_core.kernels.budget import DEFAULT_MEMORY, DEFAULT_WORK
from solver_core.solution import DEFAULT_EXACT_DIGITS


def test_values_are_typed_and_an_empty_one_is_unset():
    settings = Settings.from_environment(
        {
            "NOGUESS_API_KEYS": " one, two ,",
            "NOGUESS_MAX_BODY": "2 MiB",
            "NOGUESS_INLINE_BUDGET": "0",
            "NOGUESS_LEASE_SECONDS": "1.5",
            "NOGUESS_LOG_LEVEL": "DEBUG",
            "NOGUESS_MAX_SIDE": "",
        }
    )
    assert settings == Settings(
        api_keys=("one", "two"), max_body=2**21, inline_budget=0, lease_seconds=1.5, log_level="debug"
    )


def test_a_job_has_the_budget_that_the_library_has_by_default():
    settings = Settings()
    assert (settings.job_work, settings.job_memory) == (DEFAULT_WORK, DEFAULT_MEMORY)
    assert settings.exact_digits == DEFAULT_EXACT_DIGITS


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("NOGUESS_MAX_SIDE", "256", "from 1 to 255"),
        ("NOGUESS_INLINE_BUDGET", "-1", "from 0 up"),
        ("NOGUESS_JOB_WORK", "9" * 30, "whole number"),
        ("NOGUESS_MAX_BODY", "lots", "a size such as"),
        ("NOGUESS_MAX_WAIT", "nan", "seconds"),
        ("NOGUESS_RATE_LIMIT", "100", "100/minute"),
        ("NOGUESS_REDIS_URL", "localhost:6379", "redis://"),
        ("NOGUESS_API_KEYS", ",", "one or more"),
    ],
)
def test_a_bad_value_is_named_with_what_would_do(name, text, expected):
    with pytest.raises(InvalidSetting, match=f"{name} .*{expected}"):
        Settings.from_environment({name: text})


def test_secrets_are_never_shown():
    with pytest.raises(InvalidSetting) as raised:
        Settings.from_environment({"NOGUESS_REDIS_URL": "redis://:hunter2@host:port"})
    settings = Settings(api_keys=("hunter2",), redis_url="redis://:hunter2@host")
    assert "hunter2" not in f"{raised.value} {settings}"


def test_a_misspelt_name_gets_a_warning(caplog):
    warn_of_misspellings({"NOGUESS_API_KEY": "k", "NOGUESS_SERVICE_HOST": "h", "NOGUESS_WORKERS": "1"})
    assert caplog.messages == ["NOGUESS_API_KEY is not a setting. Did you mean NOGUESS_API_KEYS?"]


def test_the_operations_page_lists_every_setting_as_it_is():
    def row(setting):
        default = f"`{setting.metadata['default']}`".replace("``", "none")
        return f"| `{variable(setting.name)}` | {default} | {setting.metadata['help']} |"

    page = (Path(__file__).parents[2] / "docs/operations.md").read_text()
    section = page.partition("## Settings")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `NOGUESS_.*", section, re.MULTILINE) == [
        row(setting) for setting in fields(Settings)
    ]
