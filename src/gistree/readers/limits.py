"""How large an input may be. Each limit is checked before the work that it guards."""

from gistree.errors import InputError

FILE_BYTES = 256 * 2**20
CHARACTERS = 10_000_000
TAGS = 4_000_000
NESTING = 250
MARKDOWN_NESTING = 100
UNPACKED_BYTES = 128 * 2**20
PDF_PAGES = 5_000


def check(amount: int, limit: int, unit: str) -> None:
    """Refuse an input that is past a limit."""
    if amount > limit:
        raise InputError(f"too large: the limit is {limit:,} {unit}")
