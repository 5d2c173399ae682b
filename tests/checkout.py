"""The files of the checkout that tests read."""

from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
EXAMPLES = CHECKOUT / "examples"
