"""What gets sent in place of a board. Read as rows, it would fail with no word of the cause."""

import re

from solver_core.errors import InvalidRequest
from solver_core.formats.signatures import BUNDLE, binary_format_of

PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0...\0.\0\0\0"
    # An AVIF may name its brand first, or among those that it is compatible with.
    rb"|\0\0\0.ftyp(?:m[is]f1(?:....){1,8})?avi[fs]",
    re.DOTALL,
)
_OTHER_FILES = (
    (PICTURE, "a picture", "/v1/solve and /v1/positions take one picture at a time, as its own bytes"),
    (re.compile(rb"....ftyp(?:he[iv]|m[is]f1)", re.DOTALL), "a HEIC picture", "Save it as PNG or JPEG"),
    (re.compile(rb"II\*\0|MM\0\*"), "a TIFF picture", "Save it as PNG"),
    (re.compile(rb"\0\0\0\x0cJXL "), "a JPEG XL picture", "Save it as PNG"),
    (re.compile(rb"\0\0\0.ftyp|\x1aE\xdf\xa3", re.DOTALL), "a video", "Save one frame of it as PNG"),
    (re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"), "a zip or office file", "Save it as CSV or plain text"),
    (re.compile(rb"\{\\rtf|%PDF-"), "an RTF or PDF document", "Save it as plain text"),
    (re.compile(rb"\x1f\x8b\x08"), "compressed with gzip", "Unpack it first"),
)
_FILE_NAME = re.compile(
    r"@\S+|.+\.(txt|csv|tsv|md|json|mine|mbf|rawvf|[aem]vf|rmv|board|png|jpe?g|webp|gif|bmp|avif|heic)",
    re.IGNORECASE,
)
_LONGEST_FILE_NAME = 255
LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """A user's text as an error's message shows it."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


_LINE_OR_STRING = re.compile(rb'[^\r\n"]+')
_SPACES_AND_QUOTES = b"\xa0\x91\x92\x93\x94"  # of Windows-1252
_WORD_LETTERS = frozenset(b"abcdegjklopqstvwyz")  # those that are in no cell, and no escape for a line end
_ASCII = frozenset(range(128))


def is_picture(data: bytes) -> bool:
    return PICTURE.match(data) is not None


def refuse_by_signature(start: bytes) -> None:
    """For a file that is too long, too: a higher limit would not make any of these readable."""
    for signature, kind, remedy in _OTHER_FILES:
        if signature.match(start):
            raise InvalidRequest(f"The input is {kind}, which cannot be read here. {remedy}.")


def refuse_other_files(data: bytes) -> None:
    """An MBF file can begin like some of these, so rule that out first."""
    refuse_by_signature(data)
    recorded = binary_format_of(data)
    if recorded == BUNDLE:
        raise InvalidRequest(
            "The input is a bundle of recorded games (EVFS). Give one of them, saved as EVF."
        )
    if recorded:
        raise InvalidRequest(
            f"The input is a recorded game ({recorded.upper()}), which cannot be read here. "
            "/v1/review, /v1/verify and /v1/boards take one at a time, as its own bytes."
        )


def refuse_lost_symbols(data: bytes) -> None:
    """A byte that cannot be decoded reads as a space. If it was a cell, that would make another board."""
    for match in _LINE_OR_STRING.finditer(data):
        line = match[0].translate(None, _SPACES_AND_QUOTES)
        if "\ufffd" in line.decode(errors="replace") and not _has_words(line):
            raise InvalidRequest(
                f"The input has a symbol that is not UTF-8, in {line[:20].decode(errors='replace')!r}. "
                "Save the file as UTF-8, or write its cells in ASCII."
            )


def _has_words(line: bytes) -> bool:
    """In any alphabet, a title has more different characters than a row has symbols."""
    used = set(line.lower())
    return len(used & _WORD_LETTERS) >= 2 or len(used - _ASCII) >= 4


def refuse_file_name(text: str) -> None:
    if len(text) <= _LONGEST_FILE_NAME and _FILE_NAME.fullmatch(text.strip()):
        raise InvalidRequest(
            f"The input is the name of a file, {text.strip()!r}, not its content. "
            "With curl, use `--data-binary @FILE` or `-F board=@FILE`."
        )
