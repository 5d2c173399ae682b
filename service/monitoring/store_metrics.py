"""The workers' figures as Prometheus metrics. They live in the store, so every API reports the same ones."""

from collections.abc import Iterator, Mapping

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
    SummaryMetricFamily,
)
from prometheus_client.utils import floatToGoString

from worker.status import Figures


def store_metrics(figures: Figures | None) -> Iterator[Metric]:
    """`figures` is None while the store is down."""
    yield GaugeMetricFamily("noguess_store_up", "Whether the store answered.", int(figures is not None))
    if figures is not None:
        yield from _gauges(figures)
        yield from _totals(figures)


def _gauges(figures: Figures) -> Iterator[Metric]:
    queues = figures.queues.items()
    yield _by_label(
        GaugeMetricFamily("noguess_queue_depth", "Jobs or chunks that wait for a worker.", labels=["queue"]),
        {name: queue.depth for name, queue in queues},
    )
    yield _by_label(
        GaugeMetricFamily("noguess_queue_oldest_seconds", "Age of the first in line.", labels=["queue"]),
        {name: queue.oldest_seconds for name, queue in queues},
    )
    busy = sum(worker.busy for worker in figures.workers)
    yield _by_label(
        GaugeMetricFamily("noguess_workers", "Live workers.", labels=["state"]),
        {"busy": busy, "idle": len(figures.workers) - busy},
    )
    yield GaugeMetricFamily("noguess_store_memory_bytes", "Memory that the store uses.", figures.memory_used)
    if figures.memory_limit:
        yield GaugeMetricFamily("noguess_store_memory_limit_bytes", "Its limit.", figures.memory_limit)


def _totals(figures: Figures) -> Iterator[Metric]:
    yield _by_label(
        CounterMetricFamily("noguess_jobs", "Jobs that ended.", labels=["outcome"]), figures.job_outcomes
    )
    yield HistogramMetricFamily(
        "noguess_job_duration_seconds",
        "Time that jobs ran on a worker.",
        [(floatToGoString(bound), count) for bound, count in figures.job_duration_buckets],  # type: ignore[no-untyped-call]
        figures.job_seconds,
    )
    yield CounterMetricFamily("noguess_batch_items", "Items of batches done.", figures.batch_items)
    yield CounterMetricFamily("noguess_leases_lost", "Work taken from a silent worker.", figures.leases_lost)
    yield SummaryMetricFamily(
        "noguess_worker_deals", "Deals for each board made by a worker.", figures.boards, figures.deals
    )


def _by_label(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, float]) -> Metric:
    for label, value in values.items():
        family.add_metric([label], value)
    return family
