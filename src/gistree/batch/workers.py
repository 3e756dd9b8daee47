"""An ordered map over local processes or a Dask cluster, which outlives the death of a worker."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Protocol, TypeVar

from gistree.errors import GistreeError, InputError, OptionError
from gistree.network.threads import set_threads

Item = TypeVar("Item")
Result = TypeVar("Result")

_QUEUED_PER_WORKER = 8
_CONNECT_SECONDS = 20


class Workers(Protocol):
    """Somewhere to run functions."""

    size: int
    death: type[Exception]
    """What a future raises when the worker that held it died."""

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]: ...

    def close(self) -> None: ...


def ordered_map(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    failure: Callable[[Item, GistreeError], Result],
    workers: int | None,
    scheduler: str | None,
) -> Generator[Result, None, None]:
    """`work` of each item, in order, reading only a few items ahead.

    An item that kills its worker even when it runs alone gives `failure` instead.
    """
    with closing(_Cluster(scheduler) if scheduler else _Pool(workers or 1)) as place:
        queue: deque[tuple[Item, Future[Result]]] = deque()

        def oldest() -> Result:
            item, future = queue.popleft()
            try:
                return _result(future)
            except place.death:
                return _alone(place, work, item, failure)

        for item in items:
            queue.append((item, place.submit(_on_one_thread, work, item)))
            while queue and (len(queue) >= _QUEUED_PER_WORKER * place.size or queue[0][1].done()):
                yield oldest()
        while queue:
            yield oldest()


def check_placement(workers: int | None, scheduler: str | None) -> None:
    """Refuse a choice of workers that makes no sense."""
    if workers is not None and scheduler is not None:
        raise OptionError("give workers or a scheduler, not both")
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise OptionError(f"workers must be a whole number of 1 or more, not {workers!r}")


def _alone(
    place: Workers,
    work: Callable[[Item], Result],
    item: Item,
    failure: Callable[[Item, GistreeError], Result],
) -> Result:
    """A death takes other items with it, so one is blamed only after two more tries of its own."""
    for _ in range(2):
        with suppress(place.death):
            result: Result = _result(place.submit(_on_one_thread, work, item))
            return result
    try:
        _result(place.submit(int))
    except place.death:
        raise GistreeError(
            'workers cannot start: a script needs an `if __name__ == "__main__"` guard'
        ) from None
    return failure(item, InputError("a worker died each time it was given this document"))


def _result(future: Future[Result]) -> Result:
    try:
        return future.result()
    except CancelledError:
        raise GistreeError("lost the connection to the Dask scheduler") from None


def _on_one_thread(work: Callable[[Item], Result], item: Item) -> Result:
    set_threads(1)
    return work(item)


class _Pool:
    """Local processes, replaced when one dies. They are spawned, since onnxruntime's threads do not fork."""

    death: type[Exception] = BrokenExecutor

    def __init__(self, size: int) -> None:
        self.size = size
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._their_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self.size, context, _follow_parent, (self._their_end,))

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        try:
            return self._pool.submit(work, *arguments)
        except BrokenExecutor:
            self.close()
            self._start()
            return self._pool.submit(work, *arguments)

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown()
        self._their_end.close()


def _follow_parent(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and stop at once when it lets go or is killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


class _Cluster:
    """A Dask cluster. Its scheduler moves a dead worker's tasks to the others."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise OptionError("a scheduler needs Dask: install gistree with its dask extra") from None
        dask: Any = distributed
        self.death: type[Exception] = dask.KilledWorker
        try:
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise GistreeError(f"cannot reach a Dask scheduler at {address}") from None
        try:
            self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise GistreeError(f"the Dask scheduler at {address} has no workers") from None
        self.size: int = max(2, sum(self._client.nthreads().values()))
        self._executor = self._client.get_executor(pure=False)

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        if self._client.status != "running":
            raise GistreeError("lost the connection to the Dask scheduler")
        # Dask would search bare arguments for task keys and collections.
        future: Future[Result] = self._executor.submit(partial(work, *arguments))
        return future

    def close(self) -> None:
        self._client.close()
