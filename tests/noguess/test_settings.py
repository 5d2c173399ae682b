import pytest

from noguess.settings import InvalidSetting, Settings, refuse_misspelt_guards, warn_of_misspellings
from solver_core.kernels.budget import DEFAULT_MEMORY, DEFAULT_WORK
from solver_core.solving.solution import DEFAULT_EXACT_DIGITS
from tools import settings_page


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
        ("NOGUESS_WORKERS", "1.5", "whole number"),
        ("NOGUESS_MAX_BODY", "0KiB", "a size such as"),
        ("NOGUESS_LOG_LEVEL", "loud", "one of debug, info"),
        ("NOGUESS_REDIS_PREFIX", "a b", "a name such as"),
        ("NOGUESS_ROOT_PATH", "//host", "a path such as"),
        ("NOGUESS_DATA_DIR", "~no-such-user/data", "a home folder"),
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
    warn_of_misspellings({"NOGUESS_WORKER": "1", "NOGUESS_SERVICE_HOST": "h", "NOGUESS_JOB_TTL": "1"})
    assert caplog.messages == ["NOGUESS_WORKER is not a setting. Did you mean NOGUESS_WORKERS?"]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("NOGUESS_API_KEY", "API_KEYS"),
        ("NOGUES_API_KEYS", "API_KEYS"),
        ("noguess_api_keys", "API_KEYS"),
        ("NOGUESS_AUTH_TOKEN", "API_KEYS"),
        ("NOGUESS_API_KEY_FILE", "API_KEYS_FILE"),
        ("NOGUESS_RATELIMIT", "RATE_LIMIT"),
        ("NOGUESS_RATE_LIMIT_FILE", "RATE_LIMIT"),
        ("NOGUESS_ALLOWED_ORIGINS", "CORS_ORIGINS"),
        ("NOGUESS_TRUSTED_PROXY", "TRUSTED_PROXIES"),
        ("NOGUESS_REDIS_URI", "REDIS_URL"),
        ("NOGUESS_JOB_MEMROY", "JOB_MEMORY"),
        ("NOGUESS_MAX_GAME", "MAX_GAMES"),
    ],
)
def test_a_misspelt_guard_is_refused(name, meant):
    with pytest.raises(InvalidSetting, match=rf"{name} is not a setting. Did you mean NOGUESS_{meant}\?"):
        refuse_misspelt_guards({name: "1"})


def test_the_variables_of_kubernetes_and_of_the_commands_are_no_misspellings(caplog):
    endings = ["PORT", "SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT_80_TCP", "PORT_80_TCP_ADDR"]
    services = ["", "API_", "REDIS_", "WORKER_", "PROXY_", "AUTH_"]
    names = [f"NOGUESS_{service}{ending}" for service in services for ending in endings]
    names += ["NOGUESS_HOST", "NOGUESS_CFLAGS", "API_KEYS", "INGRESS_RATE_LIMIT"]
    for check in (warn_of_misspellings, refuse_misspelt_guards):
        check(dict.fromkeys(names, "tcp://192.0.2.1:80"))
    assert not caplog.messages
    refuse_misspelt_guards({"NOGUESS_API_KEY": "for noguess batch", "NOGUESS_API_KEYS_FILE": "keys"})


def test_the_url_of_redis_may_come_from_a_file(tmp_path):
    environment = {"NOGUESS_REDIS_URL_FILE": str(file := tmp_path / "url")}
    for content in ("", "host:6379 hunter2", "redis://:hunter2@host:port"):
        file.write_text(content)
        with pytest.raises(InvalidSetting, match=r"_FILE is .* must hold a URL") as raised:
            Settings.from_environment(environment)
        assert "hunter2" not in str(raised.value)
    file.write_bytes(b"\xef\xbb\xbfredis://host\r\n")
    assert Settings.from_environment(environment).redis_url == "redis://host"
    with pytest.raises(InvalidSetting, match="not both"):
        Settings.from_environment(environment | {"NOGUESS_REDIS_URL": "redis://other"})


def test_the_page_of_settings_is_current():
    assert settings_page.PAGE.read_text("utf-8") == settings_page.page_text(), "Run make docs."
