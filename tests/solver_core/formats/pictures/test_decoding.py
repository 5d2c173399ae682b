import struct
from contextlib import suppress
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from solver_core.errors import InvalidRequest, UnreadablePicture
from solver_core.formats.pictures.decoding import FORMATS, decode
from solver_core.formats.pictures.isolated import read_picture
from solver_core.kernels.budget import Budget
from training.screenshots.scenes import Game, draw_window
from training.screenshots.skins import Skin

ROWS = Game(9, 9, Random(5)).rows
PICTURE = draw_window(ROWS, Skin(Random("bevelled"), style="bevelled"), 24).picture


def saved(picture, file_format, **options):
    file = BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("file_format", "mode"),
    [*((name, "RGB") for name in FORMATS), ("PNG", "L"), ("PNG", "LA"), ("PNG", "RGBA"), ("JPEG", "CMYK")],
)
def test_each_format_and_mode_is_read(file_format, mode):
    assert read_picture(saved(PICTURE.convert(mode), file_format)).position.rows == ROWS


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    deep = Image.fromarray(np.asarray(PICTURE.convert("L"), np.uint16) * 257)
    assert read_picture(saved(deep, "PNG")).position.rows == ROWS


def test_what_is_transparent_becomes_white():
    clear = saved(Image.new("RGBA", (2, 2), (9, 9, 9, 0)), "PNG")
    assert decode(clear, Budget()).getpixel((0, 0)) == (255, 255, 255)


def test_a_picture_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    data = saved(PICTURE.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=90)
    assert read_picture(data).position.rows == ROWS


def exif_of(*tags):
    """Each is a number, a type, a count and a value."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + len(tags).to_bytes(2, "little") + entries + bytes(44)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_each_orientation_is_followed(file_format):
    for orientation in range(10):
        exif = exif_of((ExifTags.Base.Orientation, 3, 1, bytes([orientation])))
        data = saved(PICTURE.crop((30, 60, 70, 80)), file_format, exif=exif)
        assert (
            decode(data, Budget()).tobytes() == ImageOps.exif_transpose(Image.open(BytesIO(data))).tobytes()
        )


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("tag", [ExifTags.Base.Make, ExifTags.Base.XResolution, ExifTags.IFD.GPSInfo])
def test_a_tag_of_the_wrong_type_does_no_harm(file_format, tag):
    sound = (ExifTags.Base.Orientation, 3, 1, b"\6"), (ExifTags.Base.ResolutionUnit, 3, 1, b"\2")
    for kind in range(14):
        for count in (0, 1, 2, 1000):
            data = saved(
                Image.new("RGB", (4, 2)), file_format, exif=exif_of(*sound, (tag, kind, count, b"0"))
            )
            assert decode(data, Budget()).size == (2, 4), (kind, count)


@pytest.mark.parametrize("file_format", ["JPEG", "WEBP", "AVIF"])
def test_exif_that_cannot_be_read_is_no_damage(file_format):
    data = saved(Image.new("RGB", (4, 2)), file_format, exif=exif_of((ExifTags.Base.Make, 2, 2, b"a")))
    assert data.count(b"II*\0") == 1
    assert decode(data.replace(b"II*\0", b"junk"), Budget()).size == (4, 2)


def test_a_jpeg_is_charged_for_its_scans_and_refused_for_thousands():
    data, usual, more = saved(PICTURE, "JPEG", progressive=True), Budget(), Budget()
    last_scan = data[data.rindex(b"\xff\xda") : -2]
    decode(data, usual)
    decode(data[:-2] + last_scan * 90 + data[-2:], more)
    assert more.spent > 3 * usual.spent
    with pytest.raises(UnreadablePicture, match="3,010 scans"):
        decode(data[:-2] + last_scan * 3000 + data[-2:], Budget())


def test_the_first_frame_of_an_animation_is_read():
    data = saved(PICTURE, "GIF", save_all=True, append_images=[Image.new("RGB", PICTURE.size)])
    assert read_picture(data).position.rows == ROWS


@pytest.mark.parametrize("data", [b"", b"1?\n??", b"\x89PNG\r\n\x1a\n", saved(PICTURE, "TIFF")], ids=range(4))
def test_other_files_are_refused(data):
    with pytest.raises(UnreadablePicture, match="again"):
        read_picture(data)


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_cut_file_is_refused(file_format):
    data = saved(PICTURE, file_format)
    with pytest.raises(UnreadablePicture, match="damaged"):
        read_picture(data[: len(data) // 2])


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_damaged_file_raises_only_our_errors(file_format):
    random, whole, decoded = Random(file_format), saved(PICTURE.resize((40, 40)), file_format), 0
    for _ in range(100):
        data = bytearray(whole)
        data[random.randrange(random.choice([60, len(data)]))] = random.randrange(256)
        with suppress(InvalidRequest):
            assert decode(bytes(data), Budget()).mode == "RGB"
            decoded += 1
    assert decoded < 100


@pytest.mark.parametrize("size", [(5000, 5000), (1, 40_000), (15_000, 15_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    data = bytearray(saved(PICTURE, "GIF"))
    data[6:10] = b"".join(side.to_bytes(2, "little") for side in (size[0], size[1]))
    with pytest.raises(InvalidRequest, match="Crop it") as raised:
        read_picture(bytes(data))
    assert raised.type is InvalidRequest


def test_a_5k_screen_fits():
    assert decode(saved(Image.new("1", (5120, 2880)), "PNG"), Budget()).size == (5120, 2880)
