"""`noguess batch` and `noguess play` on other topologies than the square."""

import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from noguess import Layout, Topology, generate, labelled_positions
from noguess.cli import cores
from tests.noguess.cli.test_batch import interrupt, lines_of
from tests.noguess.cli.test_data_sets import url  # noqa: F401
from tests.noguess.topologies import BARE_GRAPH, GRAPH

BOARDS = "batch -j 1 --width 8 --height 6 --mines 7 --seed s --count 22"


@pytest.fixture(autouse=True)
def graphs(noguess):
    Path("a.json").write_text(json.dumps(GRAPH))
    Path("b.json").write_text(json.dumps(BARE_GRAPH))
    Path("positions").write_text((json.dumps({"board": ["?" * 8] * 6, "advice": False}) + "\n") * 22)


@pytest.mark.parametrize("command", [BOARDS, f"{BOARDS} --positions", "batch -j 1 positions"])
def test_a_service_gives_the_same_lines(noguess, url, command, monkeypatch):  # noqa: F811
    monkeypatch.setattr("noguess.cli.remote._BLOCK_BYTES", 1000)
    printed = noguess(f"{command} --topology a.json --geometry").stdout
    assert noguess(f"{command} --topology a.json --geometry --url {url}").stdout == printed
    assert [(line["topology"], line["outlines"]) for line in lines_of(printed)] == [
        (GRAPH, GRAPH["outlines"])
    ] * 22


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (BOARDS, "out without its note"),
        (BOARDS, "out.parquet"),
        (f"{BOARDS} --positions", "out"),
        ("batch -j 1 positions", "out"),
        ("batch -j 1 positions", "out.parquet"),
    ],
)
def test_only_its_own_topology_resumes_a_file(noguess, monkeypatch, command, name):
    path = Path(name.split()[0])
    interrupt(f"{command} --topology b.json -o {path}", noguess, monkeypatch)
    if "note" in name:
        Path(".out.noguess").unlink()
    # The graph in b.json is that of hex, so the boards are alike.
    for other in ("", "--topology hex", "--topology a.json", "--topology b.json --geometry"):
        assert "left as it is" in noguess(f"{command} {other} -o {path}", exits=2).stderr
    noguess(f"{command} --topology b.json -o {path}")
    noguess(f"{command} --topology b.json -o whole{path.suffix}")
    assert path.read_bytes() == Path(f"whole{path.suffix}").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(("options", "tiling"), [("triangle --wrap", "triangle"), ("a.json", GRAPH)])
def test_a_row_has_its_topology_its_layout_and_its_high_clues(noguess, options, tiling):
    request = {"width": 8, "height": 6, "mines": 30, "seed": "s", "wrap": tiling != GRAPH, "min_opened": 1}
    noguess(f"{BOARDS} --mines 30 --min-opened 1 --positions --geometry --topology {options} -o out.parquet")
    rows, highest = pq.read_table("out.parquet").to_pylist(), 0
    for row, (solution, layout) in zip(rows, labelled_positions(22, topology=tiling, **request), strict=True):
        stated = json.loads(row["topology"]) if row["code"] is None else row["topology"]
        topology = Topology(row["width"], row["height"], stated, bool(row["wrap"]))
        assert Layout.on(topology, b"".join(map(bytes, row["layout"]))) == layout
        assert b"".join(map(bytes, row["position"])) == solution.position.cells
        assert (row["neighbours"], row["outlines"]) == (topology.neighbour_lists(), GRAPH["outlines"])
        highest = max(highest, *solution.position.cells)
    assert highest >= 14


def test_a_parquet_file_of_boards_holds_its_graph_once(noguess):
    noguess(f"{BOARDS} --topology a.json -o graph.parquet")
    table = pq.read_table("graph.parquet")
    assert (json.loads(table["topology"][21].as_py()), table["code"].null_count) == (GRAPH, 22)
    column = next(
        each
        for each in pq.read_metadata("graph.parquet").to_dict()["row_groups"][0]["columns"]
        if each["path_in_schema"] == "topology"
    )
    assert column["total_uncompressed_size"] < 4 * len(json.dumps(GRAPH))


def test_the_rows_of_a_list_have_a_topology_each(noguess):
    path = {"neighbours": [[1], [0, 2], [1]]}
    items = [
        {"id": '"topology":{', "board": "1??", "topology": path},
        {"board": "1??"},
        {"board": "2??", "topology": path},
        {"board": "1??", "wrap": True},
    ]
    noguess("batch -j 1 -o list.parquet", "\n".join(map(json.dumps, items)), exits=1)
    graph, square, failed, wrapped = pq.read_table("list.parquet").to_pylist()
    assert (graph["id"], json.loads(graph["topology"])) == ('"topology":{', path)
    assert [(row["topology"], row["wrap"]) for row in (square, wrapped)] == [(None, None), (None, True)]
    assert failed["error"]["code"] == "inconsistent_position"


def long_lines(items):
    return bytes(1000 * len(items))


def test_chunks_of_long_lines_stay_small(monkeypatch):
    monkeypatch.setattr(cores, "_CHUNK_BYTES", 5000)
    with cores.in_chunks(long_lines, range(100), 1) as chunks:
        assert max(len(items) for items, _ in chunks) <= 5


@pytest.mark.parametrize(("option", "tiling"), [("hex", "hex"), ("a.json", GRAPH)])
def test_a_game_in_the_terminal(noguess, option, tiling):
    layout = generate(width=8, height=6, mines=7, seed="s", topology=tiling).layout
    typed = "hint\n" + "".join(f"{x},{y}\n" for y in range(6) for x in range(8) if not layout[x, y])
    printed = noguess(f"play --width 8 --height 6 --mines 7 --seed s --topology {option}", typed)
    assert not printed.stderr
    assert "won" in printed.stdout.lower()
