import json
import logging
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.checkout import CHECKOUT
from tests.programs import require_program
from tests.servers import Process, free_ports, wait_until
from tests.service.replies import finished, fresh_seed, ok

DEPLOY = CHECKOUT / "deploy"
ASYNC = {"Prefer": "respond-async"}


def total(text, name, **labels):
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and s.labels.items() >= labels.items())


def test_stats_and_metrics_count_the_same_work(make_client):
    api = make_client(workers=2)
    for _ in range(3):
        inline_deals = ok(api.get("/v1/generate?preset=expert&seed=1"))["stats"]["attempts"]
    job = finished(api, api.get("/v1/generate?preset=expert&seed=2", headers=ASYNC))
    finished(api, api.post("/v1/solve", data="4?/??", headers=ASYNC))
    batch = finished(api, api.post("/v1/batches", json={"solve": ["?1?"] * 3}))
    api.get("/v1/generate?bad")
    stats, metrics = api.get("/v1/stats"), api.get("/metrics").text
    assert batch["id"] not in stats.text + metrics
    assert job["id"] not in stats.text + metrics

    stats = ok(stats)
    assert stats["routes"]["/v1/generate"]["statuses"] == {"200": 3, "202": 1, "422": 1}
    assert stats["routes"]["/v1/generate"]["latency"]["buckets"][-1] == {"le": None, "count": 5}
    assert stats["answers"] == {"cache": 2, "inline": 1, "queued": 2}
    deals = inline_deals + job["result"]["stats"]["attempts"]
    assert stats["generation"] == {"boards": 2, "deals": deals, "deals_per_board": deals / 2}
    store = stats["store"]
    assert store["job_outcomes"] == {"succeeded": 1, "failed": 1, "cancelled": 0}
    assert (len(store["workers"]), store["queues"]["jobs"]["depth"], store["batches"][0]["done"]) == (2, 0, 3)

    assert total(metrics, "noguess_http_requests_total", route="/v1/generate", status="200") == 3
    assert total(metrics, "noguess_http_request_duration_seconds_count", route="/v1/generate") == 5
    assert total(metrics, "noguess_answers_total", kind="generate", source="cache") == 2
    assert total(metrics, "noguess_inline_deals_sum") + total(metrics, "noguess_worker_deals_sum") == deals
    assert total(metrics, "noguess_jobs_total", outcome="failed") == 1
    assert total(metrics, "noguess_job_duration_seconds_count") == 2
    assert (total(metrics, "noguess_workers"), total(metrics, "noguess_batch_items_total")) == (2, 3)


def test_callers_cannot_make_new_labels(make_client):
    api = make_client()
    for number in range(3):
        api.open(f"/path{number}", method=f"METHOD{number}")
        api.get(f"/v1/jobs/{number}")
    metrics = api.get("/metrics").text
    assert total(metrics, "noguess_http_requests_total", route="unmatched", method="other") == 3
    assert total(metrics, "noguess_http_requests_total", route="/v1/jobs/<id>") == 3


@pytest.mark.parametrize(("offered", "is_kept"), [("trace-1.a", True), ("a b", False), ("x" * 65, False)])
def test_a_callers_request_id_is_kept_if_it_is_plain(inline, offered, is_kept):
    given = inline.get("/healthz", headers={"X-Request-ID": offered}).headers["X-Request-ID"]
    assert given == offered if is_kept else re.fullmatch("[0-9a-f]{16}", given)


def test_probes_that_succeed_stay_out_of_the_log(inline, caplog):
    caplog.set_level(logging.INFO)
    for url in ("/healthz", "/metrics", "/v1/calculator"):
        inline.get(url)
    logged = [record for record in caplog.records if record.name == "service.requests"]
    assert [(record.route, record.status) for record in logged] == [("/v1/calculator", 422)]


def test_a_request_id_follows_its_job_to_the_worker(live):
    response = requests.get(f"{live.url}/v1/generate", headers=ASYNC, timeout=60)

    def logged():
        return [
            line for line in live.log_lines() if line.get("request_id") == response.headers["X-Request-ID"]
        ]

    wait_until(lambda: len({line["pid"] for line in logged()}) == 2)
    [request] = [line for line in logged() if line["message"] == "request"]
    assert request.items() >= {"route": "/v1/generate", "method": "GET", "status": 202}.items()


def test_a_scrape_adds_up_all_gunicorn_processes(live):
    def counted():
        text = requests.get(f"{live.url}/metrics", timeout=60).text
        return total(text, "noguess_http_requests_total", route="/v1/calculator")

    def served():
        return [line["pid"] for line in live.log_lines() if line.get("route") == "/v1/calculator"]

    def both_have_served():
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: requests.get(f"{live.url}/v1/calculator", timeout=60), range(16)))
        return len(set(served())) == 2

    wait_until(both_have_served)
    assert {counted() for _ in range(6)} == {len(served())}


def promtool(*arguments, text=None):
    command = [require_program("promtool"), *arguments]
    done = subprocess.run(command, cwd=DEPLOY / "prometheus", input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_promtool_accepts_the_configuration_the_alerts_and_the_metrics(inline):
    promtool("check", "config", "prometheus.yml")
    promtool("test", "rules", "alerts_test.yml")
    inline.get("/v1/generate")
    promtool("check", "metrics", text=inline.get("/metrics").text)


def alerts():
    return yaml.safe_load((DEPLOY / "prometheus/alerts.yml").read_text())["groups"][0]["rules"]


def test_each_alert_has_a_test():
    tests = yaml.safe_load((DEPLOY / "prometheus/alerts_test.yml").read_text())["tests"]
    fired = {case["alertname"] for test in tests for case in test["alert_rule_test"] if case["exp_alerts"]}
    assert fired == {alert["alert"] for alert in alerts()}


@pytest.fixture
def ask_prometheus(live, tmp_path):
    """Prometheus with the shipped configuration, but scraping the test's service, and often."""
    config = yaml.safe_load((DEPLOY / "prometheus/prometheus.yml").read_text())
    config["global"]["scrape_interval"] = "1s"
    config["rule_files"] = [str(DEPLOY / "prometheus" / name) for name in config["rule_files"]]
    [job] = config["scrape_configs"]
    del job["dns_sd_configs"]
    job["static_configs"] = [{"targets": [live.url.removeprefix("http://")]}]
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_ports(1)[0]}"

    def ask(query):
        reply = requests.get(f"http://{address}/api/v1/query", {"query": query}, timeout=60)
        assert reply.ok, reply.text
        return [
            series["value"][1] for series in reply.json()["data"]["result"] if series["value"][1] != "NaN"
        ]

    files = [f"--config.file={tmp_path}/prometheus.yml", f"--storage.tsdb.path={tmp_path}/data"]
    command = [require_program("prometheus"), *files, f"--web.listen-address={address}"]
    with Process(tmp_path, command, None) as prometheus:
        wait_until(lambda: "ready to receive" in prometheus.output())
        yield ask


def test_every_query_of_the_dashboard_and_metric_of_the_alerts_has_data(live, ask_prometheus):
    dashboard = json.loads((DEPLOY / "grafana/dashboards/noguess.json").read_text())
    [source] = yaml.safe_load((DEPLOY / "grafana/provisioning/datasources/prometheus.yml").read_text())[
        "datasources"
    ]
    assert {panel["datasource"]["uid"] for panel in dashboard["panels"]} == {source["uid"]}
    targets = [target for panel in dashboard["panels"] for target in panel["targets"]]
    queries = {target["expr"].replace("$__rate_interval", "1m") for target in targets}
    queries |= {name for alert in alerts() for name in re.findall(r"noguess_\w+|up\{.*?\}", alert["expr"])}

    def all_have_data():
        seed = fresh_seed()
        for query, headers in ((f"seed={seed}", {}), (f"seed={seed}", {}), ("", ASYNC)):
            requests.get(f"{live.url}/v1/generate?{query}", headers=headers, timeout=60)
        queries.difference_update([query for query in queries if ask_prometheus(query)])
        return not queries

    try:
        wait_until(all_have_data, interval=1)
    finally:
        assert not queries
