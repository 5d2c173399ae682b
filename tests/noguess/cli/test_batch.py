import json
import threading
from contextlib import closing, contextmanager, nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest.mock import Mock

import pytest
from werkzeug.serving import make_server

from noguess.batches.boards import GeneratePlan
from noguess.batches.labelled_positions import LabelledPositionsPlan
from noguess.batches.ndjson_file import open_ndjson
from noguess.batches.plan import Share
from noguess.cli.batch import Maker
from noguess.cli.batch_request import SeededRequest
from noguess.cli.remote import _RETRY
from noguess.settings import Settings
from service.app import create_app
from worker.backend import open_backend

BOARDS = "batch --count 40 --seed s -o out"
REQUESTS = '{"board": "??1??", "mines": 2}\nnot a position\n{"board": "4?/??"}\n\n["01.", "01."]\n'
OUT = Path("out")
FINGERPRINT_OF_1_0 = (
    "dc5977ef3b08153be4b7c9b149f268f7163c16a0e53ddcd92163948584d6ea82"
    "6a4d5c196873bbf48a7f8ef999196c99b8f742b6364fe2b63ea273ee6f422704"
)


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def test_item_i_is_the_board_of_its_seed_on_any_number_of_cores(noguess):
    printed = noguess("batch --count 40 --seed s --jobs 1").stdout
    assert noguess("batch --count 40 --seed s --jobs 3").stdout == printed
    assert [line["index"] for line in lines_of(printed)] == list(range(40))
    assert lines_of(printed)[7] == {"index": 7, **json.loads(noguess("generate --seed s/7 --json").stdout)}


def test_a_bad_position_fails_alone(noguess):
    lines = lines_of(noguess("batch", REQUESTS, exits=1).stdout)
    codes = [line.get("error", {}).get("code") for line in lines]
    assert codes == [None, "invalid_request", "inconsistent_position", None]
    assert lines[0] == {"index": 0, **json.loads(noguess("solve --mines 2 --json", "??1??").stdout)}


def test_the_limits_of_a_service_do_not_apply(noguess):
    limits = {
        f"NOGUESS_MAX_{name}": "1" for name in ("BATCH_ITEMS", "BATCH_STORAGE", "BATCH_SEED_LENGTH", "SIDE")
    }
    limits["NOGUESS_CHUNK_SECONDS"] = "0.001"
    for options, given in [
        ("-n 150 --seed long", None),
        ("--positions -n 150", None),
        ("", '{"board": "1?"}\n' * 150),
    ]:
        lines = lines_of(noguess(f"batch -j 2 {options}", given, **limits).stdout)
        assert [line["index"] for line in lines] == list(range(150))


def test_each_item_of_a_long_list_has_its_own_line(noguess):
    requests = "".join(
        json.dumps({"id": length, "board": ["?" * length] * 2}) + "\n" for length in range(1, 200)
    )
    lines = lines_of(noguess("batch -j 2", requests).stdout)
    assert [(line["index"] + 1, line["id"], line["width"]) for line in lines] == [
        (n, n, n) for n in range(1, 200)
    ]


def test_an_item_that_is_too_hard_fails_as_it_does_alone(noguess):
    alone = noguess("generate --preset expert --seed s/0 --json", exits=4, NOGUESS_JOB_WORK="1").stdout
    printed = noguess("batch --preset expert --seed s -n 1", exits=1, NOGUESS_JOB_WORK="1").stdout
    assert lines_of(printed) == [{"index": 0, "error": json.loads(alone)}]


def test_a_lack_of_memory_is_not_kept_as_a_result(monkeypatch):
    monkeypatch.setattr("noguess.batches.boards.deal_board", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError):
        GeneratePlan.read({}, 1, Settings()).make_lines(Share(range(1)), Settings())


def test_positions_from_several_files(noguess):
    Path("a.txt").write_bytes("??1??\r\n".encode("utf-16"))
    Path("b.json").write_text('{"solve": [{"board": "1?"}, "?1"]}')
    Path("c.json").write_text('[\n["1", "?"],\n["1", "?"]\n]')
    lines = lines_of(noguess("batch a.txt b.json c.json --mines 1").stdout)
    assert [line["position"] for line in lines] == [["??1??"], ["1?"], ["?1"], ["1?", "1?"]]


@pytest.mark.slow
@pytest.mark.parametrize(("command", "input", "exits"), [(BOARDS, None, 0), ("batch -o out", REQUESTS, 1)])
def test_a_file_cut_anywhere_is_resumed(noguess, command, input, exits):
    noguess(command, input, exits)
    whole = OUT.read_bytes()
    first_end = whole.index(b"\n")
    for length in (0, 5, first_end, first_end + 1, len(whole) // 2, len(whole) - 1, len(whole)):
        OUT.write_bytes(whole[:length])
        noguess(command, input, exits)
        assert OUT.read_bytes() == whole
    assert [path.name for path in Path().iterdir()] == ["out"]


def test_a_drawn_seed_is_taken_up_again_and_a_batch_can_grow(noguess):
    noguess("batch --count 5 -o out")
    noguess("batch --count 9 -o out")
    seed = lines_of(OUT.read_text())[0]["seed"].removesuffix("/0")
    assert OUT.read_text() == noguess(f"batch --count 9 --seed {seed}").stdout


def starts_of(monkeypatch):
    """The index from which each later command makes lines."""
    starts, lines = [], Maker.lines

    def spy(maker, batch, start, key):
        starts.append(start)
        return lines(maker, batch, start, key)

    monkeypatch.setattr(Maker, "lines", spy)
    return starts


def interrupt(command, noguess, monkeypatch):
    """Leaves the note and the first lines, as Ctrl-C does."""
    advance = Mock(side_effect=[None] * 19 + [KeyboardInterrupt])
    with monkeypatch.context() as patch:
        patch.setattr("noguess.cli.batch.progress_bar", lambda *_: nullcontext(advance))
        noguess(command, exits=130)


@pytest.mark.slow
@pytest.mark.parametrize("interrupted", [False, True])
@pytest.mark.parametrize("other", ["--seed t", "--rng lcg", "--max-3bv 25", "--first-click 0,0", "--count 3"])
def test_results_of_another_request_are_never_mixed_in(noguess, monkeypatch, other, interrupted):
    if interrupted:
        interrupt(BOARDS, noguess, monkeypatch)
    else:
        noguess(BOARDS)
    before = OUT.read_bytes()
    noguess(f"{BOARDS} --count 50 {other}", exits=2)
    assert OUT.read_bytes() == before


def test_a_file_with_nuls_inside_a_line_is_not_taken_for_whole(noguess, monkeypatch):
    interrupt(BOARDS, noguess, monkeypatch)
    OUT.write_bytes(OUT.read_bytes().replace(b'"grid"', bytes(6), 1))
    assert "left as it is" in noguess(BOARDS, exits=2).stderr


def test_after_an_interruption_only_the_last_line_is_made_again(noguess, monkeypatch):
    whole = noguess("batch --count 40 --seed s").stdout
    interrupt(BOARDS, noguess, monkeypatch)
    starts = starts_of(monkeypatch)
    noguess(BOARDS)
    assert starts == [19]
    assert OUT.read_text() == whole


@pytest.mark.parametrize(
    "content", [b"My thesis", b"My thesis\n", b'{"index":0,"mine":1}\n', b'{"index":0,"mine"', b"\n"]
)
def test_somebody_elses_file_is_left_alone(noguess, content):
    OUT.write_bytes(content)
    assert "left as it is" in noguess(BOARDS, exits=2).stderr
    assert OUT.read_bytes() == content


def test_a_file_and_its_note_from_release_1_0_are_resumed(noguess, monkeypatch):
    """The error is worded as that release had it."""
    requests = '{"board": "1?"}\n{"board": "1?"\n{"board": "?1"}\n'
    whole = noguess("batch --flags trust --mines 1", requests, exits=1).stdout.splitlines(keepends=True)
    earlier = (
        whole[0] + whole[1].partition('"detail"')[0] + '"detail":"The JSON is broken: unexpected end."}}\n'
    )
    OUT.write_text(earlier + whole[2][:20])
    Path(".out.noguess").write_text(json.dumps({"fingerprint": FINGERPRINT_OF_1_0, "seed": None, "key": "k"}))
    starts, lines = [], Maker.lines
    monkeypatch.setattr(Maker, "lines", lambda *arguments: starts.append(arguments[2:]) or lines(*arguments))
    noguess("batch --flags trust --mines 1 -o out", requests, exits=1)
    assert (starts, OUT.read_text()) == ([(1, "k")], earlier + whole[2])


def test_two_batches_cannot_share_a_file(noguess):
    with open_ndjson(OUT):
        assert "Another batch" in noguess(BOARDS, exits=2).stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("batch --preset expert", "--count"),
        ("batch", "no positions"),
        ("batch -n 1 --exact", "--exact"),
        ("batch - --rng lcg", "--rng"),
    ],
)
def test_options_of_the_other_kind_of_batch(noguess, command, message):
    assert message in noguess(command, "", exits=2).stderr


@contextmanager
def serving(server):
    """Gives the server's address."""
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_a_service_gives_the_same_file(noguess, monkeypatch):
    boards, solutions = (
        noguess("batch --count 40 --seed s").stdout,
        noguess("batch", REQUESTS, exits=1).stdout,
    )
    settings = Settings(api_keys=("secret",))
    with (
        closing(open_backend(settings)) as backend,
        serving(make_server("127.0.0.1", 0, create_app(settings, backend), threaded=True)) as url,
    ):
        remote = f"--url {url} --api-key secret"
        assert "API key" in noguess(f"{BOARDS} --url {url}", exits=5).stderr
        interrupt(f"{BOARDS} {remote}", noguess, monkeypatch)
        noguess(f"{BOARDS} --url {url}/", NOGUESS_API_KEY="secret")
        assert OUT.read_text() == boards
        assert len(backend.stats().batches) == 1
        assert noguess(f"batch {remote}", REQUESTS, exits=1).stdout == solutions
        assert "count" in noguess(f"batch --count 1000001 {remote}", exits=2).stderr
    assert "No answer" in noguess(f"batch --count 1 {remote}", exits=5).stderr


def test_a_file_resumes_at_a_service_that_has_its_key_for_another_request(noguess, monkeypatch):
    with (
        closing(open_backend(Settings())) as backend,
        serving(make_server("127.0.0.1", 0, create_app(Settings(), backend), threaded=True)) as url,
    ):
        interrupt(f"{BOARDS} --url {url}", noguess, monkeypatch)
        monkeypatch.setattr(GeneratePlan, "fingerprint", lambda plan: "as after an upgrade")
        noguess(f"{BOARDS} --url {url}")
    assert OUT.read_text() == noguess("batch --count 40 --seed s").stdout


def test_a_service_is_sent_the_options_with_the_seed_and_the_version():
    plan = LabelledPositionsPlan.read({"keep": "hard"}, 3, Settings())
    sent = {"keep": "hard", "seed": plan.seed, "version": 2}
    assert SeededRequest(plan, {"keep": "hard"}).body() == {"positions": sent, "count": 3}


class FlakyService(BaseHTTPRequestHandler):
    """Is busy once, and breaks off each stream in its second line."""

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(202, b'{"id": "b", "status": "running"}')

    def do_GET(self):
        self.server.paths.append(self.path)
        if len(self.server.paths) == 2:
            self.reply(503, b"{}")
        else:
            self.reply(200, b'{"index":%d,"a":1}\n{"ind' % int(self.path[-1]), chunked=True)

    def reply(self, status, body, chunked=False):
        self.send_response(status)
        self.send_header("Retry-After", "0")
        if chunked:
            self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.wfile.write(b"%x\r\n%b\r\n" % (len(body), body) if chunked else body)

    def log_message(self, *arguments):
        pass


def test_a_broken_stream_is_taken_up_where_it_ended(noguess, monkeypatch):
    monkeypatch.setattr("noguess.cli.remote._PAUSE_SECONDS", 0)
    server = HTTPServer(("127.0.0.1", 0), FlakyService)
    server.paths = []
    with serving(server) as url:
        printed = noguess(f"batch --count 3 --url {url.removeprefix('http://')}").stdout
    assert [line["index"] for line in lines_of(printed)] == [0, 1, 2]
    assert [path[-1] for path in server.paths] == ["0", "1", "1", "2"]


class BusyService(FlakyService):
    """Answers the method `busy_for` with `status` and `retry_after`. With no status, it hangs up."""

    def reply(self, status, body, chunked=False):
        if self.command != self.server.busy_for:
            return super().reply(status, body)
        self.server.refusals += 1
        if self.server.status:
            self.send_response(self.server.status)
            self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()
        return None


@pytest.mark.parametrize(
    ("method", "status", "retry_after", "pauses", "message"),
    [
        ("GET", 429, "7", [7, 7, 7], "answered 429"),
        ("GET", 503, "9999", [60, 60, 60], "answered 503"),
        ("GET", 502, "0", [1, 1], "answered 502"),
        ("GET", 404, "7", [], "answered 404"),
        ("GET", None, "7", [], "No answer"),
        ("POST", 503, "7", [], "answered 503"),
    ],
)
def test_a_busy_service_is_waited_for_but_not_for_ever(
    noguess, monkeypatch, method, status, retry_after, pauses, message
):
    monkeypatch.setattr("noguess.cli.remote._RETRY", _RETRY.new(total=3))
    monkeypatch.setattr("noguess.cli.remote._PATIENCE_SECONDS", -1)
    monkeypatch.setattr("urllib3.util.retry.time", clock := Mock())
    server = HTTPServer(("127.0.0.1", 0), BusyService)
    vars(server).update(paths=[], refusals=0, busy_for=method, status=status, retry_after=retry_after)
    with serving(server) as url:
        assert message in noguess(f"batch --count 1 --url {url}", exits=5).stderr
    assert [call.args[0] for call in clock.sleep.call_args_list] == pauses
    assert server.refusals == (4 if pauses else 1)


@pytest.mark.parametrize(
    ("options", "as_once_read", "item"),
    [
        ("--verify", "4x3:0,0,u104", "4x3t2:0,0,u104"),
        ("--verify", "*/..", "3 4\n1 1\n...*\n....\n....\n"),
        ("", "???/121", "Mines: 2\n???\n121\n"),
    ],
)
def test_a_file_resumes_though_its_last_item_is_now_read_otherwise(
    noguess, monkeypatch, options, as_once_read, item
):
    def requests(twentieth):
        boards = ["*." if options else "1?"] * 22
        return "".join(
            json.dumps({"board": board}) + "\n" for board in [*boards[:19], twentieth, *boards[20:]]
        )

    exits = int(as_once_read == "*/..")
    earlier = noguess(f"batch -j 1 {options}", requests(as_once_read), exits).stdout
    Path("in.ndjson").write_text(requests(item))
    interrupt(f"batch -j 1 {options} in.ndjson -o out", noguess, monkeypatch)
    OUT.write_text("".join(earlier.splitlines(True)[:20]))
    noguess(f"batch -j 1 {options} in.ndjson -o out", exits=exits)
    assert OUT.read_text() == earlier


class MovedService(FlakyService):
    """Redirects a submission with each of its `statuses`, and then takes it."""

    def do_POST(self):
        if not self.server.statuses:
            return super().do_POST()
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.statuses.pop(0))
        self.send_header("Location", "/moved/0")
        return self.end_headers()


@pytest.mark.parametrize("statuses", [[301], [302], [308, 303], [307, 308]])
def test_a_redirect_is_followed_only_if_it_keeps_the_submission(noguess, statuses):
    server, is_kept = HTTPServer(("127.0.0.1", 0), MovedService), statuses[-1] == 308
    server.paths, server.statuses = [], list(statuses)
    with serving(server) as url:
        result = noguess(f"batch --count 1 --url {url}", exits=0 if is_kept else 2)
    assert ("redirected to '/moved/0'" in result.stderr, bool(server.paths)) == (not is_kept, is_kept)
