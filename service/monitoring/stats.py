"""The figures of `/metrics` as JSON, with the workers and the latest batches listed."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable

from prometheus_client.core import Metric, Sample

from noguess.problems import Document
from worker.status import Figures

_LATENCY = "noguess_http_request_duration_seconds"

Samples = dict[str, list[Sample]]


def stats_document(mode: str, metrics: Iterable[Metric], figures: Figures | None) -> Document:
    samples: Samples = defaultdict(list)
    for metric in metrics:
        for sample in metric.samples:
            samples[sample.name].append(sample)
    routes = sorted({sample.labels["route"] for sample in samples["noguess_http_requests_total"]})
    answers = _totals_by(samples["noguess_answers_total"], "source")
    return {
        "time": time.time(),
        "mode": mode,
        "routes": {route: _route(samples, route) for route in routes},
        "answers": {source: answers.get(source, 0) for source in ("cache", "inline", "queued")},
        "generation": _generation(samples, figures),
        "store": figures and _store(figures),
    }


def _totals_by(samples: Iterable[Sample], label: str) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for sample in samples:
        totals[sample.labels[label]] += int(sample.value)
    return dict(sorted(totals.items()))


def _route(samples: Samples, route: str) -> Document:
    def of_route(name: str) -> list[Sample]:
        return [sample for sample in samples[name] if sample.labels["route"] == route]

    buckets = [(float(sample.labels["le"]), int(sample.value)) for sample in of_route(f"{_LATENCY}_bucket")]
    return {
        "statuses": _totals_by(of_route("noguess_http_requests_total"), "status"),
        "latency": _histogram(buckets, sum(sample.value for sample in of_route(f"{_LATENCY}_sum"))),
    }


def _histogram(buckets: list[tuple[float, int]], seconds: float) -> Document:
    return {
        "count": max((count for _, count in buckets), default=0),
        "seconds": seconds,
        # The last bound is infinity, which orjson writes as null.
        "buckets": [{"le": bound, "count": count} for bound, count in sorted(buckets)],
    }


def _generation(samples: Samples, figures: Figures | None) -> Document:
    boards = int(sum(sample.value for sample in samples["noguess_inline_deals_count"]))
    deals = int(sum(sample.value for sample in samples["noguess_inline_deals_sum"]))
    if figures is not None:
        boards += figures.boards
        deals += figures.deals
    return {"boards": boards, "deals": deals, "deals_per_board": deals / boards if boards else None}


def _store(figures: Figures) -> Document:
    return {
        "queues": figures.queues,
        "workers": figures.workers,
        "batches": figures.batches,
        "job_outcomes": figures.job_outcomes,
        "job_durations": _histogram(figures.job_duration_buckets, figures.job_seconds),
        "batch_items": figures.batch_items,
        "leases_lost": figures.leases_lost,
        "memory_used": figures.memory_used,
        "memory_limit": figures.memory_limit,
    }
