"""Counts the meaning cases that give a misleading summary: `python -m benchmarks.meaning CASES.jsonl`.

A case has a `text`, a claim `if_contains`, and phrases `then_contains`. At every budget, freely, with the
claim forced in, and with it as the query too, a summary that has the claim must have one of the phrases.
"""

import argparse
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from gistree.api.parsing import parse
from gistree.api.summarizing import summarize
from gistree.errors import BudgetError


def read_cases(path: Path) -> list[dict[str, Any]]:
    """The cases of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def misleads(case: dict[str, Any], summary: str) -> bool:
    """Whether a summary has the claim and none of what must go with it."""

    def has(phrase: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", " ".join(summary.split()), re.IGNORECASE))

    return has(case["if_contains"]) and not any(map(has, case["then_contains"]))


def _summaries(case: dict[str, Any]) -> Iterator[str]:
    doc, claim = parse(case["text"]), case["if_contains"]
    for words in range(1, len(doc.text.split()) + 1):
        for keep, query in ((None, None), ([claim], None), ([claim], claim)):
            with suppress(BudgetError):
                yield summarize(doc, words=words, keep=keep, query=query).text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+")
    for path in parser.parse_args().cases:
        cases, failed = read_cases(path), 0
        for case in cases:
            if summary := next((text for text in _summaries(case) if misleads(case, text)), None):
                failed += 1
                print(f"{case['id']} ({case['kind']}) lacks {case['then_contains']}: {summary}")
        print(f"{path.name}: {failed} of {len(cases)} cases give a misleading summary")


if __name__ == "__main__":
    main()
