"""The workers' figures as Prometheus metrics. They live in the store, so every API reports the same ones."""

from collections import Counter
from collections.abc import Iterator, Mapping

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
    SummaryMetricFamily,
)
from prometheus_client.utils import floatToGoString

from worker.stats import store_document
from worker.stores.interface import StoreStats


def store_metrics(stats: StoreStats | None) -> Iterator[Metric]:
    """`stats` is None while the store is down."""
    yield GaugeMetricFamily("noguess_store_up", "Whether the store answered.", int(stats is not None))
    if stats is not None:
        yield from _gauges(stats)
        yield from _totals(stats)


def _gauges(stats: StoreStats) -> Iterator[Metric]:
    queues = stats.queues.items()
    yield _by_label(
        GaugeMetricFamily("noguess_queue_depth", "Jobs or chunks that wait for a worker.", labels=["queue"]),
        {name: queue.depth for name, queue in queues},
    )
    yield _by_label(
        GaugeMetricFamily("noguess_queue_oldest_seconds", "Age of the first in line.", labels=["queue"]),
        {name: queue.oldest_seconds for name, queue in queues},
    )
    busy = sum(worker.busy for worker in stats.workers)
    yield _by_label(
        GaugeMetricFamily("noguess_workers", "Live workers.", labels=["state"]),
        {"busy": busy, "idle": len(stats.workers) - busy},
    )
    yield GaugeMetricFamily("noguess_store_memory_bytes", "Memory that the store uses.", stats.memory_used)
    if stats.memory_limit:
        yield GaugeMetricFamily("noguess_store_memory_limit_bytes", "Its limit.", stats.memory_limit)


def _totals(stats: StoreStats) -> Iterator[Metric]:
    store, counters = store_document(stats), Counter(stats.counters)
    durations = store["job_durations"]
    yield _by_label(
        CounterMetricFamily("noguess_jobs", "Jobs that ended.", labels=["outcome"]), store["job_outcomes"]
    )
    yield HistogramMetricFamily(
        "noguess_job_duration_seconds",
        "Time that jobs ran on a worker.",
        [(floatToGoString(bucket["le"]), bucket["count"]) for bucket in durations["buckets"]],
        durations["seconds"],
    )
    yield CounterMetricFamily("noguess_batch_items", "Items of batches done.", store["batch_items"])
    yield CounterMetricFamily("noguess_leases_lost", "Work taken from a silent worker.", store["leases_lost"])
    yield SummaryMetricFamily(
        "noguess_worker_deals",
        "Deals for each board made by a worker.",
        counters["boards"],
        counters["deals"],
    )


def _by_label(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, float]) -> Metric:
    for label, value in values.items():
        family.add_metric([label], value)
    return family
