import pytest

from solver_core.errors import InvalidRequest
from solver_core.formats import mask_rows, read_mask
from tests.solver_core.formats.samples import EXAMPLE, HEART, HEART_MASK

LINES = "\n".join(HEART_MASK)


@pytest.mark.parametrize(
    "source",
    [
        HEART_MASK,
        tuple(row + "\r\n" for row in HEART_MASK),
        LINES,
        "/".join(HEART_MASK),
        "\\n".join(HEART_MASK),
        "\n" + "".join(f"    {row}\n" for row in HEART_MASK) + "  ",
        (LINES.replace("\n", " \t\r\n") + "\r\n\r\n").encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.replace("...", "…"),
        *("\n".join(map(between.join, HEART_MASK)) for between in (" ", "\t", ",", "; ")),
        [" ".join(row) for row in HEART_MASK],
    ],
)
def test_a_mask_is_the_same_however_it_was_saved(source):
    assert read_mask(source) == (7, 6, HEART.voids)


def test_a_shape_is_written_as_it_is_read():
    assert mask_rows(HEART) == mask_rows(read_mask(LINES)) == HEART_MASK
    assert mask_rows(EXAMPLE) == ["####"] * 3
    assert read_mask(["####"] * 3) == (4, 3, b"")


def test_spaces_between_all_symbols_are_neither_voids_nor_line_ends():
    assert read_mask("# # # #") == (4, 1, b"")
    assert read_mask("# # # #\n# # # #\n") == (4, 2, b"")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "no cell.*%23"),
        ([], "no cell"),
        ("..../.", "no cell.*%23"),
        (".##./", "cut short in row 2.*%23"),
        ("###/##/###", "Row 2 has 2 cells"),
        ("##\n\n##", "Row 2 has 0 cells"),
        (" ##\n## ", "unknown symbol ' ' at 0,0"),
        ("###\n# #\n###", "unknown symbol ' ' at 1,1"),
        ("# # #\n#   #", "unknown symbol ' '"),
        ("# # #\n# #", "Row 2 has 2 cells"),
        ("#x/##", "unknown symbol 'x' at 1,0"),
        ("#" * 256, "over 255 cells"),
        (["#"] * 256, "over 255 rows"),
        pytest.param("#" * 10**6, "too large", id="huge"),
        ([[1, 0]], "list of row strings"),
        ("heart.txt", "name of a file"),
    ],
)
def test_a_bad_mask_is_told_why(source, message):
    with pytest.raises(InvalidRequest, match=message):
        read_mask(source)
