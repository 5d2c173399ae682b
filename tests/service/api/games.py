"""A known board, and short ways to play games over HTTP."""

import noguess
from tests.service.replies import ok

BOARD = {"preset": "intermediate", "seed": "games", "first_click": [3, 3]}
LAYOUT = noguess.generate(**BOARD).layout
MINE = LAYOUT.mine_cells[0]
SAFE_CELLS = [(x, y) for y in range(16) for x in range(16) if not LAYOUT[x, y]]


def create(api, **parameters):
    return ok(api.post("/v1/games", json=parameters), 201)


def moves(**cells_by_action):
    return [{"action": action, "cell": cell} for action, cells in cells_by_action.items() for cell in cells]


def play(api, game, after=None, wait=None, **cells_by_action):
    body = {"moves": moves(**cells_by_action), "after": after, "wait": wait}
    return api.post(f"/v1/games/{game['id']}/moves", json=body)
