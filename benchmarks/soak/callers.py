"""A caller that behaves as the manual asks, and checks every result against one that it works out itself."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from pathlib import Path
from random import Random
from typing import Any

import orjson
import requests

import noguess
from noguess.batches.plan import result_line
from noguess.batches.simulations import SimulationPlan, read_simulation
from noguess.kinds import TASKS
from noguess.settings import Settings

_TIMEOUT_SECONDS = 120
_PAUSE_SECONDS = 0.2
_TOO_HARD = {"preset": "expert", "method": "uniform", "max_3bv": 40}
_SCREENSHOT = Path(__file__).parents[2] / "examples" / "screenshot.png"

_SIZE = {"width": 16, "height": 16, "mines": 40}
_TRIANGLES = noguess.Topology(16, 16, "triangle")
_TOPOLOGIES: list[dict[str, Any]] = [
    {"topology": "hex"},
    {"topology": "triangle", "wrap": True},
    {"topology": "knight", "geometry": True},
    {"topology": {"offsets": [[-2, 0], [-1, 0], [1, 0], [2, 0], [0, -1], [0, 1], [1, 1], [-1, -1]]}},
    {"topology": {"neighbours": _TRIANGLES.neighbour_lists(), "outlines": _TRIANGLES.outlines()}},
]


class WrongBehaviour(Exception):
    """The service did not do what the manual says."""


def _expect(holds: object, problem: str) -> None:
    if not holds:
        raise WrongBehaviour(problem)


def _document(kind: str, values: dict[str, Any]) -> bytes:
    return TASKS[kind].load(values, Settings()).run().document


@cache
def _solved_screenshot() -> bytes:
    return _document("solve", {"board": _SCREENSHOT.read_bytes()})


class Caller:
    def __init__(self, key: str, urls: Sequence[str], random: Random) -> None:
        self.tally: Counter[str] = Counter()
        self._urls, self._random = urls, random
        self._session = requests.Session()
        self._session.headers["X-API-Key"] = key

    def act(self) -> None:
        actions: dict[Callable[[], None], int] = {
            self._inline_board: 12,
            self._job: 8,
            self._large_job: 1,
            self._hard_job: 1,
            self._cancelled_job: 1,
            self._other_board: 4,
            self._boards: 2,
            self._other_boards: 2,
            self._pack: 2,
            self._puzzles: 2,
            self._cancelled_batch: 1,
            self._positions: 2,
            self._simulation: 1,
            self._game: 4,
            self._picture: 2,
        }
        self._random.choices(list(actions), list(actions.values()))[0]()

    def _seed(self) -> str:
        """Some seeds recur, among all callers, so that the cache and shared jobs are used too."""
        return str(self._random.randrange(self._random.choice([20, 10**12])))

    def _topology(self) -> dict[str, Any]:
        """Half of the time it is the default."""
        return self._random.choice(_TOPOLOGIES) if self._random.random() < 0.5 else {}

    def _position(self) -> dict[str, Any]:
        return {"board": "?" * self._random.randint(2, 40) + "1?1???", "mines": 2}

    def _inline_board(self) -> None:
        self._check_answer("generate", {"preset": "expert", "seed": self._seed()})

    def _other_board(self) -> None:
        values = _SIZE | self._random.choice(_TOPOLOGIES) | {"seed": self._seed()}
        self._check_answer("generate", values, **self._random.choice([{}, {"Prefer": "respond-async"}]))

    def _job(self) -> None:
        self._check_answer("solve", self._position(), Prefer="respond-async")

    def _large_job(self) -> None:
        self._check_answer("generate", {"width": 200, "height": 200, "mines": 8000, "seed": self._seed()})

    def _check_answer(self, kind: str, values: dict[str, Any], **headers: str) -> None:
        reply = self._result_of(self._call("POST", f"/v1/{kind}?wait=1", json=values, headers=headers))
        _expect(reply.content == _document(kind, values), f"{kind} {values} gave {reply.text[:200]}")
        self.tally["answers"] += 1

    def _hard_job(self) -> None:
        reply = self._result_of(self._submit_too_hard())
        _expect("NOGUESS_JOB_WORK" in reply.text, f"A job that is too hard gave {reply.text[:200]}")
        self.tally["hard jobs"] += 1

    def _cancelled_job(self) -> None:
        if job := self._submit_too_hard().headers.get("Location"):
            status = self._call("DELETE", job).json().get("status")
            _expect(status in ("cancelled", "failed"), f"A cancelled job is {status}")
            self.tally["cancelled jobs"] += 1

    def _submit_too_hard(self) -> requests.Response:
        return self._call("POST", "/v1/generate?wait=0", json=_TOO_HARD | {"seed": self._seed()})

    def _result_of(self, reply: requests.Response) -> requests.Response:
        job = reply.headers["Location"] if reply.status_code == HTTPStatus.ACCEPTED else None
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while reply.status_code == HTTPStatus.ACCEPTED:
            _expect(time.monotonic() < deadline, "A job never ended")
            reply = self._call("GET", f"{job}/result?wait=5")
        if job:
            self._call("DELETE", f"{job}?free=true")
        return reply

    def _boards(self) -> None:
        seed, count = self._seed(), self._random.randint(1, 3000)
        documents = [_document("generate", {"preset": "evil", "seed": f"{seed}/{i}"}) for i in range(count)]
        self._check_batch({"generate": {"preset": "evil", "seed": seed}, "count": count}, documents)

    def _other_boards(self) -> None:
        """Boards of another topology, whose lines are then solved from their first clicks."""
        values, seed = _SIZE | self._random.choice(_TOPOLOGIES), self._seed()
        count = self._random.randint(1, 100)
        documents = [_document("generate", values | {"seed": f"{seed}/{i}"}) for i in range(count)]
        self._check_batch({"generate": values | {"seed": seed}, "count": count}, documents)
        items = [{"board": document.decode()} for document in documents[:20]]
        self._check_batch({"solve": items}, [_document("solve", item) for item in items])
        self.tally["batches of other topologies"] += 2

    def _pack(self) -> None:
        levels = [
            _SIZE | self._topology() | {"seed": self._seed(), "explain": self._random.random() < 0.5}
            for _ in range(self._random.randint(1, 100))
        ]
        self._check_batch({"generate": levels}, [_document("generate", level) for level in levels])
        self.tally["packs"] += 1

    def _puzzles(self) -> None:
        values, seed = _SIZE | self._topology(), self._seed()
        count = self._random.randint(1, 40)
        documents = [_document("puzzle", values | {"seed": f"{seed}/{i}"}) for i in range(count)]
        self._check_batch({"puzzles": values | {"seed": seed}, "count": count}, documents)
        self.tally["batches of puzzles"] += 1

    def _cancelled_batch(self) -> None:
        bodies: list[dict[str, Any]] = [
            {"generate": [_TOO_HARD] * 1000},
            {"puzzles": _SIZE, "count": 100_000},
        ]
        batch = self._submit_batch("/v1/batches", self._random.choice(bodies))
        status = self._call("DELETE", batch).json().get("status")
        _expect(status == "cancelled", f"A cancelled batch is {status}")
        self._call("DELETE", f"{batch}?free=true")
        _expect(self._call("GET", batch).status_code == HTTPStatus.NOT_FOUND, "A freed batch is still there")
        self.tally["cancelled batches"] += 1

    def _positions(self) -> None:
        items = [self._position() for _ in range(self._random.randint(1, 300))]
        self._check_batch({"solve": items}, [_document("solve", item) for item in items])

    def _check_batch(self, body: dict[str, Any], documents: list[bytes]) -> None:
        batch, lines = self._submit_batch("/v1/batches", body), list[bytes]()
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while len(lines) < len(documents):
            _expect(time.monotonic() < deadline, f"A batch stopped at item {len(lines)}")
            with self._call("GET", f"{batch}/results?offset={len(lines)}", stream=True) as reply:
                _expect(reply.ok, f"An accepted batch gave {reply.status_code}")
                received = bytearray()
                with suppress(requests.RequestException):
                    for block in reply.iter_content(2**16):
                        received += block
                    _expect(len(lines) + received.count(b"\n") == len(documents), "A cut stream looked whole")
            lines += [bytes(line) + b"\n" for line in received.split(b"\n")[:-1]]
        _expect(lines == [result_line(*item) for item in enumerate(documents)], "A batch's lines are wrong")
        self._finish_batch(batch, len(documents))

    def _game(self) -> None:
        """Plays the same moves on a game of its own. Some games are freed, and the others left to expire."""
        board: dict[str, Any] = _SIZE | self._topology() | {"seed": self._seed(), "first_click": (8, 8)}
        dealt, key = noguess.generate(**board), {"Idempotency-Key": str(self._random.random())}
        own = noguess.Game(dealt.layout)
        own.open(board["first_click"])
        state = self._result_of(self._call("POST", "/v1/games", json=board, headers=key)).json()
        _expect("id" in state, f"A game was refused: {state}")
        path, cells = f"/v1/games/{state['id']}", [(x, y) for y in range(16) for x in range(16)]
        for _ in range(self._random.randint(1, 12)):
            after, moves = len(own.moves), []
            for cell in self._random.sample(cells, 8):
                if not own.over:
                    is_careful = own.layout[cell] and self._random.random() < 0.9
                    own.play(move := noguess.GameMove(noguess.Action("flag" if is_careful else "open"), cell))
                    moves.append({"action": move.action, "cell": cell})
            reply = self._call("POST", f"{path}/moves", json={"moves": moves, "after": after})
            _expect(reply.ok, f"Moves gave {reply.text}")
            shown = (reply.json()["position"], reply.json()["move_count"], "board" in reply.json())
            _expect(shown == (own.position.rows, len(own.moves), own.over), f"A game became {reply.text}")
            if own.over:
                break
        again = self._call("POST", "/v1/games", json=board, headers=key).json()
        _expect(
            (again.get("id"), again.get("position")) == (state["id"], own.position.rows), "A repeat differed"
        )
        if self._random.random() < 0.9:
            self._call("DELETE", f"{path}?free=true")
            _expect(
                self._call("GET", path).status_code == HTTPStatus.NOT_FOUND, "A freed game is still there"
            )
        self.tally["games on other topologies" if "topology" in board else "games"] += 1

    def _picture(self) -> None:
        """Bytes after the picture's end make it new to the cache, and sometimes large."""
        padding = self._random.randbytes(self._random.choice([8, 8, 8, 2**21]))
        reply = self._result_of(
            self._call("POST", "/v1/solve?wait=1", data=_SCREENSHOT.read_bytes() + padding)
        )
        _expect(reply.content == _solved_screenshot(), f"A picture gave {reply.text[:200]}")
        self.tally["pictures"] += 1

    def _simulation(self) -> None:
        values = {"seed": self._seed(), "policy": "safest", "games": self._random.randint(1, 3000)}
        if topology := self._topology():
            values |= _SIZE | topology | {"games": self._random.randint(1, 300)}
        plan = read_simulation(SimulationPlan.parameters.load(values), Settings())
        result = self._finish_batch(self._submit_batch("/v1/simulations", values), plan.count)["result"]
        expected = orjson.loads(orjson.dumps(plan.summary(plan.counts_of(range(plan.count), None))))
        _expect(result == expected, f"{values} gave {result}")

    def _submit_batch(self, path: str, body: dict[str, Any]) -> str:
        reply = self._call("POST", path, json=body, headers={"Idempotency-Key": str(self._random.random())})
        _expect(reply.status_code == HTTPStatus.ACCEPTED, f"A batch was refused: {reply.text}")
        return reply.headers["Location"]

    def _finish_batch(self, batch: str, count: int) -> dict[str, Any]:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while (state := self._call("GET", f"{batch}?wait=5").json())["status"] in ("queued", "running"):
            _expect(time.monotonic() < deadline, "A batch never ended")
        outcome = (state["status"], state.get("done"), state.get("failed"))
        _expect(outcome == ("succeeded", count, 0), f"A batch of {count} ended as {state}")
        self._call("DELETE", f"{batch}?free=true")
        self.tally["batch items"] += count
        return dict(state)

    def _call(self, method: str, path: str, **options: Any) -> requests.Response:
        """Tries again, at any of the APIs, after a 503 or a broken connection."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            try:
                url = self._random.choice(self._urls) + path
                reply = self._session.request(method, url, timeout=60, **options)
            except requests.RequestException:
                self.tally["broken connections"] += 1
            else:
                self.tally["requests"] += 1
                if reply.status_code != HTTPStatus.SERVICE_UNAVAILABLE:
                    _expect(
                        reply.status_code < HTTPStatus.INTERNAL_SERVER_ERROR, f"{method} {path} gave a 500"
                    )
                    return reply
                _expect("Retry-After" in reply.headers, f"A 503 has no Retry-After: {reply.text}")
                self.tally["503s"] += 1
            time.sleep(_PAUSE_SECONDS)
        raise WrongBehaviour(f"{method} {path} got no answer for {_TIMEOUT_SECONDS} s")
