import base64
import random
import string
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.board import Layout, NamedTiling, Topology
from solver_core.board.codes import decode_code, encode_code
from solver_core.errors import InvalidRequest
from solver_core.formats import read_layout
from tests.solver_core.formats.samples import EXAMPLE, HEART, layouts_with_clicks

ALPHABET = string.ascii_letters + string.digits + "-_"
EXPERT = Layout.from_mines(30, 16, [divmod(index * 37 % 480, 16) for index in range(99)])


def on(tiling, wrap, layout):
    return Layout.on(Topology(layout.width, layout.height, tiling, wrap, layout.voids), layout.cells)


# Released codes must open for ever: never change these.
GOLDEN = [
    (EXAMPLE, (0, 0), "v1BAMAABBApMrtUQ"),
    (EXAMPLE, None, "v1BAP__xBAuPhwMQ"),
    (Layout(1, 1, b"\1"), (0, 0), "v1AQEAAIDoOkau"),
    (Layout.from_mines(1, 9, [(0, 8)]), (0, 2), "v1AQkAAgCAOUeymQ"),
    (Layout.from_mines(9, 1, [(8, 0)]), (2, 0), "v1CQECAACAcJIc7A"),
    (HEART, (4, 3), "v2BwYEA5IABBx9wIAgECC2xQyV"),
    (HEART, None, "v2Bwb__5IABBx9wIAgECAHesoj"),
    (Layout(2, 1, b"\0\1", b"\1\0"), (1, 0), "v2AgEBAICAFlXtrw"),
    (on("hex", False, EXAMPLE), (0, 0), "v3BAMAAAEQQDWwa9I"),
    (on("square", True, EXAMPLE), None, "v3BAP__xAQQA-47ts"),
    (on("triangle", False, HEART), (4, 3), "v3BwYEAyKSAAQcfcCAIBAgKV28xg"),
    (on("knight", True, HEART), (4, 3), "v3BwYEAzOSAAQcfcCAIBAgIkbEqQ"),
    (
        EXPERT,
        (3, 5),
        "v1HhADBYUKBAoUCBAoECBQoEChQIFCgQKFCgQKFAgQKBAgUCBAoUCBQoEChQoEChQIECgQIFAgQKFAgUKBAoUCBD7KCcw",
    ),
]


@pytest.mark.parametrize(("layout", "first_click", "code"), GOLDEN)
def test_golden_codes(layout, first_click, code):
    assert encode_code(layout, first_click) == code
    assert decode_code(code) == (layout, first_click)
    assert read_layout(code) == (layout, first_click, "code")


@given(layouts_with_clicks())
def test_a_code_is_what_the_manual_says(board):
    layout, first_click = board
    bitmap = bytearray((len(layout.cells) + 7) // 8)
    for index, mine in enumerate(layout.cells):
        bitmap[index // 8] |= mine << (7 - index % 8)
    body = bytes([layout.width, layout.height, *(first_click or (255, 255))]) + bitmap
    sealed = body + zlib.crc32(body).to_bytes(4, "little")
    assert encode_code(layout, first_click) == "v1" + base64.urlsafe_b64encode(sealed).decode().rstrip("=")


def damaged_forms(code):
    for index in range(len(code)):
        yield code[:index]
        yield code[index + 1 :]
        yield code[:index] + code[index + 1 :]
        yield code[:index] + code[index : index + 2][::-1] + code[index + 2 :]
        for character in ALPHABET + "=+/é":
            yield code[:index] + character + code[index + 1 :]
    for character in ALPHABET + "=":
        yield code + character


@pytest.mark.parametrize("code", [code for _, _, code in GOLDEN])
def test_every_cut_changed_or_swapped_character_is_an_error(code):
    for damaged in set(damaged_forms(code)) - {code}:
        with pytest.raises(InvalidRequest, match="damaged"):
            decode_code(damaged)


def test_a_cut_code_is_not_taken_for_another_format():
    code = GOLDEN[-1][2]
    for length in range(len(code)):
        with pytest.raises(InvalidRequest):
            read_layout(code[:length])


def test_the_largest_board_with_a_click_in_its_last_cell():
    layout = Layout(255, 255, bytes(random.Random(1).choices([0, 1], k=255 * 255)))
    assert decode_code(encode_code(layout, (254, 254))) == (layout, (254, 254))


def test_a_code_is_found_in_a_link_and_when_wrapped():
    code = GOLDEN[-1][2]
    for text in (f"http://example.test/v1/boards/{code}?format=svg", f"{code[:60]}\r\n{code[60:]}\r\n"):
        assert read_layout(text) == (EXPERT, (3, 5), "code")


def test_a_later_version_says_so():
    with pytest.raises(InvalidRequest, match="newer"):
        decode_code("v4BAMAABBApMrtUQ")


def test_a_code_with_voids_is_what_the_manual_says():
    voids, mines = "1001001 0000000 0000000 1000001 1100011 1110111", "1000 0000001 0000000 01000 000 1"
    bitmaps = [bits.replace(" ", "") for bits in (voids, mines)]
    bits = "".join(bitmap + "0" * (-len(bitmap) % 8) for bitmap in bitmaps)
    body = bytes([7, 6, 4, 3]) + int(bits, 2).to_bytes(len(bits) // 8)
    sealed = body + zlib.crc32(body).to_bytes(4, "little")
    assert encode_code(HEART, (4, 3)) == "v2" + base64.urlsafe_b64encode(sealed).decode().rstrip("=")


@pytest.mark.parametrize(
    "layout", [Layout.from_mines(4, 2, [(3, 0), (1, 1)]), Layout(2, 2, b"\0\1\0\0", b"\1\0\0\0")]
)
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("number", "tiling"), list(enumerate(["square", "hex", "triangle", "knight"])))
def test_a_code_with_a_topology_is_what_the_manual_says(layout, wrap, number, tiling):
    plain, layout = encode_code(layout, (1, 0)), on(tiling, wrap, layout)
    body = base64.urlsafe_b64decode(plain[2:] + "==")[:-4]
    expected = sealed_v3(body[:4] + bytes([number + 16 * wrap + 32 * bool(layout.voids)]) + body[4:])
    assert encode_code(layout, (1, 0)) == (expected if number or wrap else plain)


def sealed_v3(body):
    sealed = body + zlib.crc32(body).to_bytes(4, "little")
    return "v3" + base64.urlsafe_b64encode(sealed).decode().rstrip("=")


def test_only_the_bytes_that_name_a_topology_open():
    for bitmaps, voids in ((b"\x40", 0), (b"\x80\x40", 32)):
        for kind in range(256):
            code = sealed_v3(bytes([2, 2, 1, 1, kind]) + bitmaps)
            if kind - voids in (1, 2, 3, 16, 17, 18, 19):
                assert encode_code(*decode_code(code)) == code
            else:
                with pytest.raises(InvalidRequest, match="damaged"):
                    decode_code(code)


@given(layouts_with_clicks(), st.sampled_from(NamedTiling))
def test_a_code_keeps_a_named_topology(board, tiling):
    layout, first_click = board
    layout = on(tiling, layout.width % 2 == layout.height % 2 == 0, layout)
    assert decode_code(encode_code(layout, first_click)) == (layout, first_click)


@pytest.mark.parametrize("tiling", [{"offsets": [[1, 0], [-1, 0]]}, {"neighbours": [[]] * 12}])
def test_a_topology_without_a_name_has_no_code(tiling):
    assert encode_code(on(tiling, False, EXAMPLE), None) is None


def test_a_first_click_on_a_void_has_no_code():
    with pytest.raises(InvalidRequest, match="0,0 is on a void"):
        encode_code(HEART, (0, 0))
