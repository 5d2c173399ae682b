"""The schemas of jobs and batches, which several routes reply with."""

from marshmallow.fields import Float, Integer, Nested, Raw, String

from noguess.operations import PLANS
from noguess.operations.simulate import SimulationResultReply
from noguess.parameters import Parameters, about, wait_field
from noguess.replies import ProblemReply, Reply, one_of
from service.api.entries import reply
from worker.stores.interface import Status

ANY_RESULT = {
    "anyOf": [
        {"$ref": f"#/components/schemas/{name}"} for name in ("Board", "Solution", "Verification", "Layout")
    ]
}


class StatusParameters(Parameters):
    wait = wait_field(default=0)


class JobReply(Reply):
    optional = ("result", "error")
    id = String(metadata=about("Random. Whoever has it may read and cancel the job."))
    status = one_of(Status)
    result = Raw(metadata=about("Once it has succeeded: always the JSON form.", **ANY_RESULT))
    error = Nested(ProblemReply, metadata=about("Once it has failed."))


class ProgressReply(Reply):
    kind = one_of(PLANS)
    status = one_of(Status, metadata=about("`succeeded` once it has run to its end, even if items failed."))
    total = Integer()
    done = Integer(metadata=about("Includes `failed`."))
    failed = Integer()
    items_per_second = Float(allow_none=True)
    eta_seconds = Float(allow_none=True)


class BatchReply(ProgressReply):
    optional = ("result", "error")
    id = String(metadata=about("Random. Whoever has it may read and cancel the batch."))
    seed = String(allow_none=True, metadata=about("As given or drawn; null for positions."))
    expires_at = String(
        allow_none=True, metadata=about("Once it has ended: when it will be forgotten (RFC 3339).")
    )
    result = Nested(SimulationResultReply, metadata=about("For a simulation: the games played so far."))
    error = Nested(
        ProblemReply, metadata=about("For a simulation with `failed` games: why the first failed.")
    )


JOB_ACCEPTED = reply("The work goes on as a job.", JobReply, headers=["Location", "Retry-After"])
BATCH_ACCEPTED = reply("The batch is queued.", BatchReply, headers=["Location", "Retry-After"])
