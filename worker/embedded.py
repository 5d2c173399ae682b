"""The workers of a machine with no Redis: threads of the web process."""

from threading import Thread

from noguess.settings import Settings
from worker.runner import Runner
from worker.stores.memory import MemoryStore


def start_workers(store: MemoryStore, settings: Settings) -> list[Runner]:
    """They end when the store is closed."""
    runners = [Runner(store, settings, f"thread-{number + 1}") for number in range(settings.workers)]
    for runner in runners:
        store.heartbeat(runner.name, None)
        Thread(target=_work, args=[store, runner], name=runner.name, daemon=True).start()
    return runners


def _work(store: MemoryStore, runner: Runner) -> None:
    while lease := store.next_lease(runner.name):
        runner.run_lease(lease)
