from noguess import generate


def test_a_game_is_played_from_lines_and_then_reviewed(noguess):
    layout = generate(seed=42).layout
    safe = [f"{x},{y}" for y in range(9) for x in range(9) if not layout[x, y]]
    lines = ["nonsense", "o 99 99", "H", "flag {}, {}".format(*layout.mine_cells[0]), *safe, "never read"]
    result = noguess("play --seed 42", "\n".join(lines))
    assert "Type open X,Y" in result.stderr
    assert "99,99 is off the 9x9 board" in result.stderr
    assert all(words in result.stdout for words in ("There is a safe cell.", "Mines left: 9", "won in"))
    assert "won in" not in noguess("play --seed 42", "\n".join(["q", *safe])).stdout
