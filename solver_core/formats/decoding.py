"""Turns a file's bytes into text with plain characters and line ends, within the limits of size."""

import json

from solver_core.errors import InvalidRequest
from solver_core.formats.other_files import is_picture, refuse_other_files

MAX_INPUT = 16 * 1024 * 1024
"""Room for an indented JSON reply about the largest board."""
MAX_PICTURE = 20 * 1024 * 1024
MAX_BINARY_REPLAY = 4 * 1024 * 1024
"""Room for half a million events."""

UNDECODED = "\ufffd"
"""What `decode_text` gives for a byte that it cannot decode."""

SNIFFED_CHARACTERS = 2000
"""A format's signature is looked for in this many characters, which leaves room for a title."""

# What word processors, chat programs and East Asian keyboards put in place of plain characters.
_LOOKALIKES: dict[int, str] = {
    **{0xFF01 + offset: chr(0x21 + offset) for offset in range(0x5E)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " "),
    **dict.fromkeys(range(0xDC80, 0xDD00), UNDECODED),  # bytes that `surrogateescape` has kept
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0x20E3, 0xFE0F, 0xFEFF], ""),
    **dict.fromkeys([*range(0x2010, 0x2014), 0x2212], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # Box drawing: corners and joints, but for the lines below.
    **dict.fromkeys(map(ord, "─━═"), "-"),
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    0xD7: "x",
    0x2026: "...",
}


def check_length(source: bytes | str) -> None:
    if isinstance(source, bytes) and is_picture(source):
        if len(source) > MAX_PICTURE:
            raise InvalidRequest(
                f"The picture is over {MAX_PICTURE >> 20} MiB. Save it as PNG or JPEG, or crop it."
            )
    elif len(source) > MAX_INPUT:
        if isinstance(source, bytes):
            refuse_other_files(source)
        raise InvalidRequest(f"The input is over {MAX_INPUT >> 20} MiB, more than any board needs.")


def decode_text(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Any other byte is `UNDECODED`."""
    return data.decode(json.detect_encoding(data), "replace")


def check_decoded(text: str, called: str) -> None:
    if UNDECODED in text:
        raise InvalidRequest(
            f"{called} has the unknown symbol {UNDECODED!r}. It stands for a byte that is not UTF-8. "
            "Save the file as UTF-8."
        )


def codec_for_parameters(start: bytes) -> tuple[str, str]:
    """The encoding and the error handler for a request's body. U+FFFD is a valid seed, so there it must not
    stand for a byte that is not UTF-8. Such a byte becomes a surrogate, which no seed may hold."""
    encoding = json.detect_encoding(start)
    return encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace"


def text_of_file(data: bytes) -> str:
    """As `decode_text`, but a file that is no text, such as a picture or a workbook, is an error."""
    refuse_other_files(data)
    return decode_text(data)


def plain_characters(text: str) -> str:
    return text if text.isascii() else text.translate(_LOOKALIKES)


def plain_text(source: bytes | str) -> str:
    """Plain characters and `\\n` line ends."""
    check_length(source)
    text = plain_characters(source if isinstance(source, str) else text_of_file(source))
    if "\n" not in text.strip() and not text.lstrip().startswith(("{", "[")):
        # In quotes, a shell leaves these escapes as they are.
        text = text.replace("\\r", "\r").replace("\\n", "\n")
    # DOS ends a file with Ctrl-Z, and some clipboards with NUL.
    return text.rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n")
