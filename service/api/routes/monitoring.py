"""`/metrics` and `/v1/stats`."""

from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from noguess.problems import Unavailable
from noguess.schemas.parameters import Parameters, Values
from service.api.answering import json_response
from service.api.context import current_service
from service.api.describing import TEXT, gives
from service.api.monitoring.stats import StatsReply, stats_document
from service.api.monitoring.store_metrics import store_metrics
from service.api.routing import Routes
from worker.stores.interface import StoreStats

blueprint = Routes("monitoring", "Figures for operators. Counts are cumulative.")


class _Scrape:
    def collect(self) -> list[Metric]:
        return [*current_service().metrics.collect(), *store_metrics(_store_stats())]


@blueprint.add("GET /metrics", None, gives("Prometheus's text format.", None, [TEXT]))
def get_metrics() -> Response:
    """Get the metrics"""
    return Response(generate_latest(_Scrape()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@blueprint.add("GET /v1/stats", Parameters, gives("The figures.", StatsReply))
def get_stats(values: Values) -> Response:
    """Get the same figures as JSON"""
    service, store = current_service(), _store_stats()
    refusal = _refusal() if store else None
    return json_response(stats_document(service.backend.mode, service.metrics.collect(), store, refusal))


def _refusal() -> str | None:
    try:
        current_service().backend.count_workers()
    except Unavailable as error:
        return str(error)
    return None


def _store_stats() -> StoreStats | None:
    try:
        return current_service().backend.stats()
    except Unavailable:
        return None
