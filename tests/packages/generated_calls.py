"""Run beside the client that openapi-python-client generates, with the service's URL."""

import json
import sys
from pathlib import Path

from noguess_client import Client, models
from noguess_client.api.batches import get_batch_results, submit_batch
from noguess_client.api.games import create_game, hint_in_game, move_in_game
from noguess_client.api.generate import generate
from noguess_client.api.hint import hint
from noguess_client.api.jobs import get_job
from noguess_client.api.positions import read_position
from noguess_client.api.solve import solve
from noguess_client.types import File

client = Client(sys.argv[1], timeout=60)

assert generate.sync(client=client, seed=42, first_click=[3, 5]).first_click == [3, 5]
assert generate.sync(client=client, width=5, height=5, mines=17).code == "impossible_board"
assert hint.sync(client=client, body=models.HintParameters(board="???/121"), near=[0, 0]).safe_move

body = models.SolveParameters(board=["1?"], mines=1, flags=None)
job = get_job.sync(solve.sync(client=client, body=body, prefer="respond-async").id, client=client, wait=30)
assert isinstance(job, models.SolveJob)
assert job.result.mine_cells == [[1, 0]]

hexagons = generate.sync(client=client, seed=42, topology="hex", geometry=True)
graph = models.Graph(hexagons.neighbours, hexagons.outlines)
solved = solve.sync(client=client, body=models.SolveParameters(board=["?" * 9] * 9, topology=graph))
assert (hexagons.topology, solved.topology) == ("hex", graph)

picture = File(Path("examples/screenshot.png").read_bytes())
whole = read_position.sync(client=client, body=picture, wait=30)
assert read_position.sync(client=client, body=picture, crop=whole.box, wait=30).position == whole.position

game = create_game.sync(client=client, body=models.GameParameters(seed=42, first_click=[4, 4]))
[cell, *_] = hint_in_game.sync(game.id, client=client, body=models.GameHintParameters()).steps[-1].safe_cells
moves = models.MovesParameters([models.MoveParameters("open", cell)], after=1)
assert move_in_game.sync(game.id, client=client, body=moves).move_count == 2

body = models.BatchParameters(generate=models.BatchBoardParameters(seed="set"), count=2)
results = get_batch_results.sync_detailed(submit_batch.sync(client=client, body=body).id, client=client)
lines = [models.BoardLine.from_dict(json.loads(line)) for line in results.content.splitlines()]
assert [line.seed for line in lines] == ["set/0", "set/1"]
