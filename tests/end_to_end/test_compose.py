"""No Docker engine is needed: the file is validated, and its commands are run as plain processes."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests

from tests.checkout import CHECKOUT
from tests.programs import require_program
from tests.servers import Process, environment_with, free_ports, wait_until


@pytest.fixture(scope="module")
def services():
    command = [require_program("docker-compose"), "--profile", "monitoring", "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=CHECKOUT))["services"]


def test_the_file_is_valid_and_mounts_what_exists(services):
    always = {name for name, service in services.items() if "profiles" not in service}
    assert (always, services.keys() - always) == ({"api", "worker", "redis"}, {"prometheus", "grafana"})
    assert not {"ports", "container_name"} & services["worker"].keys(), "--scale would fail"
    volumes = [volume for service in services.values() for volume in service.get("volumes", [])]
    assert "/data" in [volume["target"] for volume in services["redis"]["volumes"]]
    assert all(any(Path(volume["source"]).iterdir()) for volume in volumes if volume["type"] == "bind")


def test_the_image_runs_as_a_user_and_leaves_the_compiler_behind():
    *_, build, final = re.split(r"^FROM ", (CHECKOUT / "Dockerfile").read_text(), flags=re.MULTILINE)
    assert ("gcc" in build, "gcc" in final) == (True, False)
    assert int(re.search(r"^USER (\d+)$", final, re.MULTILINE)[1]) > 0


def test_its_commands_and_health_checks_work(services, tmp_path):
    require_program("redis-server")
    api_port, redis_port = free_ports(2)
    localised = {"8000": api_port, "redis:6379": f"127.0.0.1:{redis_port}", "0.0.0.0": "127.0.0.1"}
    extra_options = {
        "redis-server": ["--port", redis_port, "--bind", "127.0.0.1", "--dir", str(tmp_path)],
        "redis-cli": ["-p", redis_port],
    }

    def localise(text):
        return re.sub("|".join(map(re.escape, localised)), lambda match: localised[match[0]], text)

    def command_of(words):
        return [words[0], *extra_options.get(words[0], []), *map(localise, words[1:])]

    def environment_of(name):
        variables = {key: localise(value) for key, value in services[name].get("environment", {}).items()}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return environment_with() | variables | {"PATH": path}

    def is_healthy(name):
        command = command_of(services[name]["healthcheck"]["test"][1:])
        return subprocess.run(command, env=environment_of(name), capture_output=True).returncode == 0

    with ExitStack() as stack:
        for name in ("redis", "api", "worker"):
            assert not is_healthy(name)
            stack.enter_context(
                Process(tmp_path, command_of(services[name]["command"]), environment_of(name))
            )
            wait_until(lambda name=name: is_healthy(name), interval=0.5)

        url = f"http://127.0.0.1:{api_port}"
        job = requests.get(f"{url}/v1/generate?preset=expert", headers={"Prefer": "respond-async"}).json()
        assert requests.get(f"{url}/v1/jobs/{job['id']}?wait=30").json()["result"]["no_guess"]
