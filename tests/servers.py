"""Real processes for tests: a Redis, workers, and a whole `noguess serve`. Each is a context manager.

    with Redis(tmp_path) as redis, Worker(tmp_path, redis_url=redis.url):
        ...
    with Service(tmp_path, inline_budget=0) as service:
        requests.get(f"{service.url}/v1/generate")

Keyword arguments are settings. Nothing uses a fixed port.
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import redis
import requests

from noguess.settings import variable
from tests.programs import require_program
from worker.stores.connections import connect

NOGUESS = [sys.executable, "-m", "service.cli"]


def wait_until(condition, seconds=60, interval=0.05):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(interval)
    return value


def environment_with(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NOGUESS_")}
    inherited.pop("PORT", None)
    inherited.pop("PROMETHEUS_MULTIPROC_DIR", None)
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process would spend seconds compiling.
    return inherited | {variable(name): str(value) for name, value in settings.items()}


def free_ports(count):
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [str(server.getsockname()[1]) for server in servers]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Process:
    """Its output goes to a file in `folder`."""

    def __init__(self, folder, command, environment):
        self.command, self.environment = command, environment
        descriptor, name = tempfile.mkstemp(".log", type(self).__name__.lower() + "-", folder)
        os.close(descriptor)
        self.log_file = Path(name)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._earlier_output = len(self.output())
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        wait_until(self._is_ready_or_raise)

    def stop(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def output(self):
        return self.log_file.read_text()

    def log_lines(self):
        whole_lines = self.output().split("\n")[:-1]
        return [json.loads(line) for line in whole_lines if line.startswith("{")]

    def _is_ready_or_raise(self):
        assert self.process.poll() is None, self.output()
        return self._is_ready(self.output()[self._earlier_output :])

    def _is_ready(self, output):
        return True


class Redis(Process):
    """Persistent, so `stop` and `start` make a restart. `client` is connected to it."""

    def __init__(self, folder, *options):
        # pytest's folders can be too long for a socket's path.
        self._socket_folder = tempfile.TemporaryDirectory(prefix="noguess-test-", dir="/tmp")
        self.socket = Path(self._socket_folder.name) / "redis.sock"
        self.url = f"unix://{self.socket}"
        self.client = connect(self.url, timeout=30)
        program = require_program("redis-server", "valkey-server")
        files = ["--dir", tempfile.mkdtemp(dir=folder), "--appendonly", "yes", "--save", ""]
        listening = ["--port", "0", "--unixsocket", str(self.socket)]
        super().__init__(
            folder, [program, *files, *listening, "--maxmemory-policy", "volatile-lru", *options], None
        )

    def __exit__(self, *exception):
        self.client.close()
        self.stop(signal.SIGKILL)
        self._socket_folder.cleanup()

    def _is_ready(self, output):
        try:
            return self.client.ping()
        except redis.RedisError as error:
            return isinstance(error, redis.AuthenticationError)


class Worker(Process):
    """`noguess worker`. Give it `redis_url`."""

    def __init__(self, folder, command=(*NOGUESS, "worker"), **settings):
        super().__init__(folder, command, environment_with(**settings))

    def _is_ready(self, output):
        return "worker started" in output


class Service(Process):
    """`noguess serve` at `url`: on `redis_url` if given, else on a private Redis, or embedded if told.

    It has one worker and one gunicorn process unless `workers` and `web_workers` say otherwise.
    """

    def __init__(self, folder, *, embedded=False, port=0, **settings):
        defaults = {"data_dir": Path(folder) / "data", "workers": 1, "web_workers": 1}
        environment = environment_with(**defaults | settings)
        self._has_workers = environment["NOGUESS_WORKERS"] != "0"
        if embedded:
            environment["PATH"] = str(folder)
        elif "redis_url" not in settings:
            require_program("redis-server", "valkey-server")
        super().__init__(folder, [*NOGUESS, "serve", "--port", str(port)], environment)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def _is_ready(self, output):
        if not (greeting := re.search(r"serving on (\S+)\n", output)):
            return False
        self.url = greeting[1]
        return not self._has_workers or requests.get(f"{self.url}/readyz", timeout=30).ok
