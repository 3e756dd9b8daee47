"""The explanation page of a summary, with shorter and longer ones for its slider."""

from contextlib import suppress
from dataclasses import replace

from gistree.api.summarizing import fulfil, make_request
from gistree.errors import BudgetError
from gistree.formats.explanation import write_page
from gistree.summary.budget import Budget
from gistree.summary.result import Summary
from gistree.summary.selection import Request

_SCALES = (0.25, 0.5, 1.5, 2.5, 4, 7)
_MOST_CHARACTERS = 20_000


def explanation_page(summary: Summary, request: Request | None = None, title: str = "Summary") -> str:
    """One self-contained HTML page. The other lengths use the query, phrases and model of `request`."""
    document = summary.document
    request = request or make_request()
    share = len(summary.text) / max(1, len(document.text))
    summaries = {summary.text: summary}
    for ratio in sorted({min(1.0, share * scale) for scale in _SCALES}):
        if 0 < ratio * len(document.text) <= _MOST_CHARACTERS:
            with suppress(BudgetError):
                other = fulfil(document, replace(request, budget=Budget.of(ratio=ratio)))
                summaries.setdefault(other.text, other)
    texts = sorted(summaries, key=lambda text: (len(text.split()), len(text)))
    return write_page([summaries[text] for text in texts], texts.index(summary.text), title)
