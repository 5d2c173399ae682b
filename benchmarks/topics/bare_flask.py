"""What http.py compares the service with: the same replies with no checks, cache, metrics or log."""

from flask import Flask, Response, request

from noguess import GenerateRequest, SolveRequest, read_position
from noguess.operations.generate import GenerateTask
from noguess.operations.solve import SolveTask

app = Flask(__name__)


@app.get("/v1/generate")
def generate() -> Response:
    task = GenerateTask(GenerateRequest(30, 16, 99, request.args["seed"], (15, 8)))
    return Response(task.run().document, content_type="application/json")


@app.post("/v1/solve")
def solve() -> Response:
    position, _, legend = read_position(request.get_data())
    task = SolveTask(SolveRequest(position, 99, advice="advice" not in request.args), legend)
    return Response(task.run().document, content_type="application/json")
