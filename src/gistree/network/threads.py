"""How many threads the network uses."""

import os

from gistree.errors import OptionError

_MOST_BY_DEFAULT = 8
_chosen: int | None = None


def set_threads(count: int | None) -> None:
    """Use this many threads from now on, or the default if None. Results do not depend on it."""
    global _chosen
    if count is not None and (not isinstance(count, int) or count < 1):
        raise OptionError(f"the number of threads must be a whole number of 1 or more, not {count!r}")
    _chosen = count


def thread_count() -> int:
    """What `set_threads` chose, or else GISTREE_THREADS, or else one for each core, up to 8."""
    if _chosen:
        return _chosen
    setting = os.environ.get("GISTREE_THREADS")
    if not setting:
        return min(os.cpu_count() or 1, _MOST_BY_DEFAULT)
    if not setting.isdecimal() or int(setting) < 1:
        raise OptionError(f"GISTREE_THREADS must be a whole number of 1 or more, not {setting!r}")
    return int(setting)
