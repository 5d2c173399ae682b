"""From a file's bytes to RGB pixels, within limits."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from solver_core.errors import InvalidRequest, UnreadablePicture
from solver_core.kernels.budget import Budget

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
MAX_PIXELS = 21_000_000
"""The most pixels that a picture may have. A 6K screen fits."""

MAX_PICTURE_SIDE = 32_768
"""Pillow keeps a pointer for each row, so a long, thin picture costs far more than its pixels."""

WORK_PER_PIXEL = 20
BACKDROP = (255, 255, 255)
"""What shows through a transparent pixel."""

_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)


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
            "The file is not a PNG, JPEG, WebP, GIF or BMP picture, or its header is damaged. "
            "Save the screenshot again as a PNG."
        ) from None
    except _DAMAGE:
        raise UnreadablePicture("The picture is damaged or cut short. Save it and send it again.") from None


def decode(data: bytes, budget: Budget) -> Image.Image:
    """Returns the first frame, upright and in RGB."""
    with _plain_errors():
        picture = Image.open(BytesIO(data), formats=FORMATS)
    # Only the header has been read so far.
    if picture.width * picture.height > MAX_PIXELS or max(picture.size) > MAX_PICTURE_SIDE:
        raise _too_large(f"{picture.width}x{picture.height}")
    budget.spend(WORK_PER_PIXEL * picture.width * picture.height)
    with _plain_errors():
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        return _in_rgb(picture)


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting 16-bit grey would clip it, not scale it.
        return picture.point(lambda level: level / 256).convert("L").convert("RGB")
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    flat = Image.new("RGB", picture.size, BACKDROP)
    flat.paste(layer, mask=layer)
    return flat
