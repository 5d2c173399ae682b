"""How running work can fail, beyond the errors of the core."""

from solver_core.errors import NoguessError


class NotFound(NoguessError):
    code = "not_found"


class QueueFull(NoguessError):
    code = "queue_full"


class Unavailable(NoguessError):
    """The store is down or full. The same request may succeed later."""

    code = "unavailable"


class InternalError(NoguessError):
    code = "internal_error"
