"""How callers share a limited number of slots: in a queue, or among the requests that wait."""


def is_within_share(own: int, total: int, limit: int) -> bool:
    """Whether a caller who has `own` of the `total` slots that are taken may take another.

    A lone caller gets `limit` slots. The next gets half as many, the one after a quarter, and so on, so
    that none can shut the others out and all of them together stay within twice the limit.
    """
    return own + total < 2 * limit
