from tests.game_vectors import VECTORS, geometry_of, layout_of

PLAY = """async ([url, games]) => {
  const { LocalGame } = await import(url);
  return games.map(([board, moves]) => {
    const game = new LocalGame(board);
    const seen = () => [game.rows.join("/"), game.won ? "won" : game.lost ? "lost" : "playing"];
    const before = [];
    const after = moves.map(([action, x, y]) => {
      before.push(seen());
      const changed = game.play(action, [x, y]);
      return [action, x, y, ...seen(), changed === (`${seen()}` !== `${before.at(-1)}`)];
    });
    const undone = before.reverse().every((earlier) => (game.undo(), `${seen()}` === `${earlier}`));
    return [after, undone];
  });
}"""


def board_of(vector):
    return {"grid": layout_of(vector["layout"], **geometry_of(vector)).grid, **geometry_of(vector)}


def test_the_javascript_rules_give_the_vectors(visit):
    visit.go("/?preset=beginner")
    games = [[board_of(vector), vector["moves"]] for vector in VECTORS]
    played = visit.page.evaluate(PLAY, [f"{visit.url}/static/js/offline/index.js", games])
    assert played == [[[[*move, True] for move in vector["moves"]], True] for vector in VECTORS]
