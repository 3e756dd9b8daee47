"""Clocks for a function and for a command. Run as a script, it launches the command that it measures."""

import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_MOST_SECONDS = 600
_MOST_BYTES = 12 * 2**30


class Run(NamedTuple):
    """A finished command. `error` is its last line on standard error if it failed."""

    seconds: float
    megabytes: float
    error: str

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB" + (
            f": {self.error}" if self.error else ""
        )


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def seconds(work: Callable[[], object]) -> float:
    """The median of up to five calls, stopping once they have taken a second."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*arguments: object) -> Run:
    """Run gistree from a cold start, under caps on time and memory.

    A child's peak memory starts from its parent's, so a small launcher stands between.
    """
    program = Path(sys.executable).with_name("gistree")
    launch = [sys.executable, "-I", __file__, str(program), *map(str, arguments)]
    return Run(*json.loads(subprocess.run(launch, capture_output=True, check=True).stdout))


def _launch(arguments: list[str]) -> Run:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    start = time.perf_counter()
    try:
        run = subprocess.run(
            arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, timeout=_MOST_SECONDS
        )
        error = [f"exit code {run.returncode}", *run.stderr.splitlines()][-1] if run.returncode else ""
    except subprocess.TimeoutExpired:
        error = "stopped"
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, peak / 1e6, error)


if __name__ == "__main__":
    print(json.dumps(_launch(sys.argv[1:])))
