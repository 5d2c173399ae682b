from tests.game_vectors import VECTORS, layout_of

PLAY = """async ([url, games]) => {
  const { Game } = await import(url);
  return games.map(([grid, moves]) => {
    const game = new Game({ grid });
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


def test_the_pages_rules_give_the_vectors(visit):
    visit.go("/?preset=beginner")
    games = [[layout_of(vector["layout"]).grid, vector["moves"]] for vector in VECTORS]
    played = visit.page.evaluate(PLAY, [f"{visit.url}/static/js/play/game.js", games])
    assert played == [[[[*move, True] for move in vector["moves"]], True] for vector in VECTORS]
