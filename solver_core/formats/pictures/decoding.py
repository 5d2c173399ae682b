"""From a file's bytes to RGB pixels, within limits."""

import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import ExifTags, Image, UnidentifiedImageError

from solver_core.errors import InvalidRequest, UnreadablePicture
from solver_core.kernels.budget import Budget

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
MAX_PIXELS = 21_000_000
"""The most pixels that a picture may have. A 6K screen fits."""

MAX_PICTURE_SIDE = 32_768
"""Pillow keeps a pointer for each row, so a long, thin picture costs far more than its pixels."""

MOST_SCANS = 100
"""Each scan of a JPEG passes over the whole picture, though it may take only 35 bytes. Ten are usual."""

WORK_PER_PIXEL = 20
WORK_PER_SCANNED_PIXEL = 1
BACKDROP = (255, 255, 255)
"""What shows through a transparent pixel."""

_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, RuntimeError, struct.error)
_SCAN = re.compile(rb"\xff\xda\0[\x08\x0a\x0c\x0e]")
_EXIF_LABEL = re.compile(rb"Exif(?:(?<=\xff\xe1..Exif)|(?<=infe\x02.{7}Exif))", re.DOTALL)
_OTHER_LABEL = b"Skip"
_TURNS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF's orientation. `exif_transpose` also writes the other tags again, and fails on odd ones."""


def _too_large(size: str) -> InvalidRequest:
    return InvalidRequest(
        f"The picture is {size}; it may have {MAX_PIXELS:,} pixels, and {MAX_PICTURE_SIDE:,} on a side. "
        "Crop it to the board."
    )


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Turns Pillow's errors into ours, and silences its warnings about what it can read all the same."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise _too_large("too large") from None
    except UnidentifiedImageError:
        raise UnreadablePicture(
            "The file is not a PNG, JPEG, WebP, GIF, BMP or AVIF picture, or its header is damaged. "
            "Save the screenshot again as a PNG."
        ) from None
    except _DAMAGE:
        raise UnreadablePicture("The picture is damaged or cut short. Save it and send it again.") from None


def decode(data: bytes, budget: Budget) -> Image.Image:
    """Returns the first frame, upright and in RGB."""
    with _plain_errors():
        picture = _opened(data)
    # Only the header has been read so far.
    if picture.width * picture.height > MAX_PIXELS or max(picture.size) > MAX_PICTURE_SIDE:
        raise _too_large(f"{picture.width}x{picture.height}")
    scans = sum(1 for _ in _SCAN.finditer(data)) if picture.format in ("JPEG", "MPO") else 0
    if scans > MOST_SCANS:
        raise UnreadablePicture(
            f"The JPEG has {scans:,} scans, and may have {MOST_SCANS:,}. Save the screenshot again as a PNG."
        )
    budget.spend((WORK_PER_PIXEL + scans * WORK_PER_SCANNED_PIXEL) * picture.width * picture.height)
    with _plain_errors():
        picture.load()
        turn, pixels = _turn_of(picture), _in_rgb(picture)
    return pixels if turn is None else pixels.transpose(turn)


def _opened(data: bytes) -> Image.Image:
    """Pillow parses the EXIF of a JPEG or an AVIF as it opens it, and refuses the file for an odd tag.

    So the EXIF is hidden until then. An AVIF states its orientation elsewhere.
    """
    if data.startswith(b"\xff\xd8") or data.startswith(b"ftyp", 4):
        data = _EXIF_LABEL.sub(_OTHER_LABEL, data)
    picture = Image.open(BytesIO(data), formats=FORMATS)
    for _, segment in getattr(picture, "applist", ()):
        if segment.startswith(_OTHER_LABEL):
            picture.info.setdefault("exif", segment.replace(_OTHER_LABEL, b"Exif", 1))
    return picture


def _turn_of(picture: Image.Image) -> Image.Transpose | None:
    """As in a browser, an orientation that cannot be read is none."""
    try:
        return _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation))
    except _DAMAGE:
        return None


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting 16-bit grey would clip it, not scale it.
        return picture.point(lambda level: level / 256).convert("L").convert("RGB")
    if not picture.has_transparency_data:
        return picture.convert("RGB")  # Always a copy, as an open WebP or AVIF keeps its decoder's memory.
    layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    flat = Image.new("RGB", picture.size, BACKDROP)
    flat.paste(layer, mask=layer)
    return flat
