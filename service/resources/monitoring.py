"""`/metrics` and `/v1/stats`."""

from flask import Response
from marshmallow import Schema, fields
from prometheus_client import generate_latest
from prometheus_client.core import Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from noguess.problems import Unavailable
from service.context import current_service
from service.monitoring.stats import stats_document
from service.monitoring.store_metrics import store_metrics
from service.openapi.replies import TEXT, reply
from service.openapi.shapes import BOOLEAN, INTEGER, NUMBER, STRING, map_of, member, nested, one_of, or_null
from service.rendering import json_response
from service.resources.batches import Progress
from service.resources.health import MODES
from service.resources.resource import Resource
from worker.status import Figures

blueprint = Resource("monitoring", __name__, description="Figures for operators. Counts are cumulative.")


class Bucket(Schema):
    le = member(or_null(NUMBER), "Seconds; null stands for infinity.")
    count = member(INTEGER, "How many took at most that long.")


class Histogram(Schema):
    count = member(INTEGER)
    seconds = member(NUMBER, "Their sum.")
    buckets = nested(Bucket, "Shortest first.", many=True)


class RouteStats(Schema):
    statuses = member(map_of(INTEGER), "Requests, by HTTP status.")
    latency = nested(Histogram, "Time until a reply began.")


class GenerationStats(Schema):
    boards = member(INTEGER)
    deals = member(INTEGER)
    deals_per_board = member(or_null(NUMBER))


class QueueStats(Schema):
    depth = member(INTEGER)
    oldest_seconds = member(NUMBER, "How long the first in line has waited.")


class WorkerStats(Schema):
    name = member(STRING)
    busy = member(BOOLEAN)


class RecentBatch(Progress):
    number = member(INTEGER, "As in the logs. Unlike an id, it lets nobody read or cancel the batch.")
    age_seconds = member(NUMBER)


class StoreStats(Schema):
    queues = fields.Dict(values=fields.Nested(QueueStats), required=True)
    workers = nested(WorkerStats, "Those that are alive.", many=True)
    batches = nested(RecentBatch, "The latest, newest first.", many=True)
    job_outcomes = member(map_of(INTEGER))
    job_durations = nested(Histogram, "Time on a worker.")
    batch_items = member(INTEGER, "Items done.")
    leases_lost = member(INTEGER, "How often work was taken back from a worker that fell silent.")
    memory_used = member(INTEGER, "Bytes.")
    memory_limit = member(or_null(INTEGER))


class Stats(Schema):
    time = member(NUMBER, "Seconds since 1970, for working out rates.")
    mode = member(one_of(MODES))
    routes = fields.Dict(values=fields.Nested(RouteStats), required=True)
    answers = member(map_of(INTEGER), "Tasks, by where they went: `cache`, `inline` or `queued`.")
    generation = nested(GenerationStats, "Boards made inline and by workers.")
    store = nested(StoreStats, "Null while Redis is down.", allow_none=True)


class _Scrape:
    def collect(self) -> list[Metric]:
        return [*current_service().metrics.collect(), *store_metrics(_figures())]


@blueprint.operation("GET", "/metrics", replies={200: reply("Prometheus's text format.", None, [TEXT])})
def get_metrics() -> Response:
    """Get the metrics"""
    return Response(generate_latest(_Scrape()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@blueprint.operation("GET", "/v1/stats", replies={200: reply("The figures.", Stats)})
def get_stats() -> Response:
    """Get the same figures as JSON"""
    service = current_service()
    return json_response(stats_document(service.backend.mode, service.metrics.collect(), _figures()))


def _figures() -> Figures | None:
    try:
        return current_service().backend.figures()
    except Unavailable:
        return None
