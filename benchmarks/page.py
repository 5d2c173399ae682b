"""Puts docs/benchmarks.md together, from the measured sections and the recorded results of separate runs."""

import platform
import re
import textwrap
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure, ratio

CHECKOUT = Path(__file__).parents[1]
PAGE = CHECKOUT / "docs/benchmarks.md"
PLOT = CHECKOUT / "docs/images/speedups.png"
RECORDED = CHECKOUT / "benchmarks/separate/results.toml"


class Speedup(NamedTuple):
    """Our time for some work, and a peer's. Each is a bar in the plot."""

    work: str
    ours: Figure
    peer_name: str
    peer: Figure

    @property
    def times(self) -> str:
        return ratio(self.peer, self.ours)


class Section(NamedTuple):
    heading: str
    blocks: Sequence[str]
    """Paragraphs, tables and code, in Markdown."""
    speedups: Sequence[Speedup] = ()


def paragraph(text: str) -> str:
    """Wraps the text, but never between a number and its unit."""
    joined = re.sub(r"(?<=\d) (?=([µm]?s|[kM]?B)\b)", "\0", " ".join(text.split()))
    return textwrap.fill(joined, 120, break_long_words=False, break_on_hyphens=False).replace("\0", " ")


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    top, *others = (f"| {' | '.join(map(str, cells))} |" for cells in (headings, *rows))
    return "\n".join([top, "|---" * len(headings) + "|", *others])


def markdown(sections: Iterable[Section]) -> str:
    return "\n\n".join(block for section in sections for block in (section.heading, *section.blocks)) + "\n"


def introduction(brief: bool) -> Section:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = ", ".join(f"{name} {version(name)}" for name in ("noguess", "ms-toollib", "POPGym"))
    about = f"""
        `make bench` wrote this page on {date.today()}, on {psutil.cpu_count()} cores ({processor[0]}) under
        {system}, with Python {platform.python_version()}, {versions}. Times are means of processor time on
        one core, through each side's Python API, unless they say otherwise. Ratios are in brackets, and vary
        less between runs than times do.
    """
    warning = ["**This is a brief run, with tiny samples. Its figures mean nothing.**"] if brief else []
    image = f"![Speed-ups over the peers, on a logarithmic scale]({PLOT.relative_to(PAGE.parent)})"
    return Section("# Benchmarks", [*warning, paragraph(about), image])


def separate_runs() -> Iterator[Section]:
    about = f"""
        These need hours or outside files. They are not from this run, but recorded in
        `{RECORDED.relative_to(CHECKOUT)}`.
    """
    yield Section("## Separate runs", [paragraph(about)])
    for title, run in tomllib.loads(RECORDED.read_text()).items():
        commands = "\n".join(["```console", *run["commands"], "```"])
        results = [run["results"].strip()] if "results" in run else []
        yield Section(f"### {title}", [commands, *results, paragraph(run["notes"])])


def write(text: str, plot: bytes) -> None:
    """Writes both files beside their places and then renames them, so a failure leaves neither cut short."""
    drafts = {path: path.with_suffix(".draft") for path in (PAGE, PLOT)}
    drafts[PAGE].write_text(text)
    drafts[PLOT].write_bytes(plot)
    for path, draft in drafts.items():
        draft.replace(path)
