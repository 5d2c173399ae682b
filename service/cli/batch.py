"""`noguess batch`"""

import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

import click

from noguess.operations.generate import GenerateTask
from noguess.operations.solve import SolveTask
from noguess.parameters import LARGEST_INTEGER, Values, without_nulls
from service.cli import views
from service.cli.batch_items import Boards, Items, Positions, make_lines
from service.cli.cores import in_chunks
from service.cli.exits import Exit
from service.cli.inputs import split_positions
from service.cli.options import jobs_option, options_of, read_settings
from service.cli.results_file import is_error, open_results
from service.cli.streams import progress_bar
from solver_core.errors import InvalidRequest
from solver_core.formats.decoding import text_of_file

EXAMPLES = """\b
Examples:
  noguess batch --preset expert --count 100000 --seed training -o boards.ndjson
  noguess batch --count 1000000 --url http://localhost:8000 -o boards.ndjson
  noguess batch examples/positions.ndjson -o solutions.ndjson
  noguess batch games/*.txt --mines 99 --no-advice
"""

_FOR_BOARDS, _FOR_POSITIONS = GenerateTask.parameters.fields.keys(), SolveTask.parameters.fields.keys()


@dataclass(frozen=True)
class Maker:
    """Where the lines are made: by the service at `url`, else on `jobs` processes."""

    url: str | None
    api_key: str | None
    jobs: int | None

    @contextmanager
    def lines(self, items: Items, start: int, key: str | None) -> Iterator[Iterable[bytes]]:
        """With a `key`, a service goes on with an interrupted batch, and the same key finds it again."""
        wanted = range(start, items.count)
        if self.url is None:
            with in_chunks(partial(make_lines, items, read_settings()), wanted, self.jobs) as chunks:
                yield (line for _, lines in chunks for line in lines)
            return
        from service.cli.remote import RemoteBatch  # `requests` is slow to import.

        remote = RemoteBatch(
            self.url, self.api_key, items.body(), f"{key or secrets.token_hex(16)}-{items.count}"
        )
        try:
            yield remote.lines(wanted)
        except BaseException as error:
            if key is None or isinstance(error, InvalidRequest):
                remote.cancel()  # Nobody will come back for it.
            raise


@click.command(epilog=EXAMPLES)
@click.argument("files", type=click.Path(exists=True, dir_okay=False, allow_dash=True), nargs=-1)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, LARGEST_INTEGER),
    help="Generate this many boards; board i has the seed SEED/i.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, or to resume; default: standard output.",
)
@jobs_option
@click.option("--url", help="Have the service at this address do the work.")
@click.option("--api-key", envvar="NOGUESS_API_KEY", show_envvar=True, help="The service's key, if any.")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
@options_of(GenerateTask.parameters)
@options_of(SolveTask.parameters, but=("board", "mines", "crop"))
@click.pass_context
def batch(
    ctx: click.Context,
    /,
    files: tuple[str, ...],
    count: int | None,
    output: Path | None,
    jobs: int | None,
    url: str | None,
    api_key: str | None,
    **options: Any,
) -> None:
    """Generate --count boards, or solve the positions in FILES (- is standard input), as lines of JSON.

    A file holds one position, or requests as JSON, one a line. If a batch is interrupted, run the same
    command again: it goes on where --output ends. The exit code is 1 if any item failed.
    """
    values, maker = without_nulls(options), Maker(url, api_key, jobs)
    items = _positions(files, values) if count is None else _boards(count, files, values)
    if output is not None and str(output) != "-" and (output.is_file() or not output.exists()):
        failed = _write_resumably(items, "seed" in values, maker, output)
    else:
        with click.open_file(output or "-", "wb") as stream:
            failed = _write_stream(items, maker, stream)
    if failed:
        click.echo(f"{failed:,} failed: see the lines that have `error`.", err=True)
        ctx.exit(Exit.NO)


def _boards(count: int, files: tuple[str, ...], values: Values) -> Boards:
    if files:
        raise click.UsageError("Give either --count, to generate boards, or FILES of positions to solve.")
    _refuse(values.keys() - _FOR_BOARDS, "solving positions, not for --count")
    return Boards.read(GenerateTask.parameters.load(values), count, read_settings())


def _positions(files: tuple[str, ...], values: Values) -> Positions:
    if not files and (sys.stdin.isatty() or values.keys() - _FOR_POSITIONS):
        raise click.UsageError("Give --count, to generate boards, or FILES of positions to solve.")
    _refuse(values.keys() - _FOR_POSITIONS, "generating boards with --count")
    options, texts = SolveTask.parameters.load(values, partial=True), []
    for name in files or ["-"]:
        with click.open_file(name, "rb") as file:
            texts += split_positions(text_of_file(file.read()))
    if not any(text.strip() for text in texts):
        raise click.UsageError("There are no positions in the input. To generate boards, give --count.")
    return Positions(texts, options)


def _refuse(names: set[str], purpose: str) -> None:
    if names:
        raise click.UsageError(f"--{min(names).replace('_', '-')} is for {purpose}.")


def _write_stream(items: Items, maker: Maker, stream: IO[bytes]) -> int:
    failed = 0
    with (
        maker.lines(items, 0, key=None) as lines,
        progress_bar(f"{items.unit}s", items.count, shown=not stream.isatty()) as advance,
    ):
        for line in lines:
            stream.write(line)
            failed += is_error(line)
            advance(1)
    stream.flush()
    return failed


def _write_resumably(items: Items, seed_given: bool, maker: Maker, path: Path) -> int:
    with open_results(path) as results:
        if isinstance(items, Boards) and not seed_given and (seed := results.earlier_seed()) is not None:
            items = Boards(replace(items.request, seed=seed), items.count)
        start, key = results.begin(items.note_fingerprint(), items.seed, items.count)
        name = click.format_filename(path)
        if results.kept:
            click.echo(f"Resuming {name}, which holds {results.kept:,} of {items.count:,}.", err=True)
        try:
            with (
                maker.lines(items, start, key) as lines,
                progress_bar(f"{items.unit}s", items.count, start) as advance,
            ):
                for _ in results.extend(lines):
                    advance(1)
        except KeyboardInterrupt:
            click.echo("Interrupted. Run the same command again to resume.", err=True)
            raise
    seed_note = "" if items.seed is None else f", from the seed {views.seed(items.seed)}"
    click.echo(f"{name} holds {views.counted(items.count, items.unit)}{seed_note}.", err=True)
    return results.failed
