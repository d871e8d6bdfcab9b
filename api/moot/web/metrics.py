"""Prometheus metrics of one server."""

from collections.abc import Iterator
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from starlette.types import Scope

from moot.queue.background import Background


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        labels = ("method", "route", "status")
        self._requests = Counter("moot_http_requests", "Requests.", labels, registry=own)
        self._seconds = Histogram("moot_http_seconds", "Time to answer.", ("route",), registry=own)

    def answered(self, scope: Scope, status: int, seconds: float) -> None:
        # Labels come from our own lists, so that no caller can make them grow.
        route = getattr(scope.get("route"), "name", None) or "other"
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def text(self, runner: Background, queued: int) -> bytes:
        return generate_latest(self._registry) + generate_latest(_Work(runner, queued))


class _Work(Collector):
    def __init__(self, runner: Background, queued: int) -> None:
        self._runner, self._queued = runner, queued

    def collect(self) -> Iterator[Metric]:
        runner = self._runner
        yield GaugeMetricFamily("moot_queue_length", "Debates waiting or running.", self._queued)
        yield GaugeMetricFamily("moot_event_streams", "Open streams.", runner.followers)
        yield from runner.driver.collect()
