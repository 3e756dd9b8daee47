"""Check the readers against real files: python -m benchmarks.files FOLDER

FOLDER holds the files and an expect.jsonl. Each row names a `file`, and either the phrases that its prose
`has` and `lacks`, or words of the `error` that reading it must give.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

from gistree.errors import GistreeError
from gistree.readers import read


def faults(path: Path, expected: dict[str, Any]) -> list[str]:
    """How reading this file differs from what is expected."""
    try:
        prose = " ".join(read(path).text.split())
    except GistreeError as error:
        cause = str(error).removeprefix(str(path))
        return [] if "error" in expected and expected["error"] in cause else [f"failed{cause}"]
    if "error" in expected:
        return [f"should fail with {expected['error']!r}"]
    missing = [f"lacks {phrase!r}" for phrase in expected["has"] if phrase not in prose]
    return missing + [f"has {phrase!r}" for phrase in expected["lacks"] if phrase in prose]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    rows = [json.loads(line) for line in (folder / "expect.jsonl").read_text("utf-8").splitlines()]
    passed = 0
    for row in rows:
        start = time.process_time()
        found = faults(folder / row["file"], row)
        passed += not found
        print(f"{row['file']:32} {time.process_time() - start:5.2f} CPU s  {'; '.join(found) or 'ok'}")
    print(f"{passed} of {len(rows)} files pass")
    return passed != len(rows)


if __name__ == "__main__":
    sys.exit(main())
