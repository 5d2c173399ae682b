"""Recognises a file of positions that was begun when `version` was 1 by default, so that it goes on alike."""

from typing import TYPE_CHECKING

from noguess.batches.labelled_positions import request_in
from noguess.batches.results_file import ResultsFile, is_same_result
from noguess.cli.batch_items import LabelledPositions, make_lines, note_fingerprint
from noguess.schemas.parameters import Values
from noguess.settings import Settings

if TYPE_CHECKING:
    from noguess.batches.parquet_file import ParquetFile


def is_of_version_1(results: "ResultsFile | ParquetFile", values: Values, settings: Settings) -> bool:
    """`values` are the command's, and leave `version`, `min_opened` and `split` out."""
    if (seed := results.earlier_seed()) is None:
        return False
    first, latest = (
        LabelledPositions(request_in({"seed": seed, **values, "version": version}, settings), results.kept)
        for version in (1, 2)
    )
    if first == latest:
        return False
    if (fingerprint := results.earlier_fingerprint()) is not None:
        return fingerprint == note_fingerprint(first)
    assert isinstance(results, ResultsFile), "A Parquet file keeps its note."
    for index, line in enumerate(results.earlier_lines()):
        [as_first], [as_latest] = (
            make_lines(items, settings, range(index, index + 1)) for items in (first, latest)
        )
        if as_first != as_latest:
            return is_same_result(line, as_first)
    return False
