import json
from pathlib import Path

import noguess as library

MASK = [".#####.", "#######", "###.###", "#######", ".#####."]


def test_generate_and_batch_read_a_mask_from_a_file_however_it_was_saved(noguess):
    Path("ring.txt").write_bytes("\r\n".join([*MASK, ""]).encode("utf-16"))
    grid = library.generate(mask=MASK, mines=4, seed="s/0").layout.grid
    assert json.loads(noguess("generate --mask ring.txt --mines 4 --seed s/0 --json").stdout)["grid"] == grid
    piped = noguess("batch --mask - --mines 4 --seed s --count 1 --jobs 1", input="\n".join(MASK))
    assert json.loads(piped.stdout)["grid"] == grid
