"""What gets sent in place of a board. Read as rows, it would fail with no word of the cause."""

import re

from solver_core.errors import InvalidRequest

_OTHER_FILES = (
    (
        re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL),
        "a picture",
        "Type its cells as text",
    ),
    (re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"), "a zip or office file", "Save it as CSV or plain text"),
    (re.compile(rb"\{\\rtf|%PDF-"), "an RTF or PDF document", "Save it as plain text"),
    (re.compile(rb"\x1f\x8b\x08"), "compressed with gzip", "Unpack it first"),
)
_FILE_NAME = re.compile(r"@\S+|.+\.(txt|csv|tsv|md|json|mine|mbf|rawvf)", re.IGNORECASE)
_LONGEST_FILE_NAME = 255
LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """A user's text as an error's message shows it."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def refuse_other_files(data: bytes) -> None:
    """An MBF file can begin like some of these, so rule that out first."""
    for signature, kind, remedy in _OTHER_FILES:
        if signature.match(data):
            raise InvalidRequest(f"The input is {kind}, which cannot be read. {remedy}.")


def refuse_file_name(text: str) -> None:
    if len(text) <= _LONGEST_FILE_NAME and _FILE_NAME.fullmatch(text.strip()):
        raise InvalidRequest(
            f"The input is the name of a file, {text.strip()!r}, not its content. "
            "With curl, use `--data-binary @FILE` or `-F board=@FILE`."
        )
