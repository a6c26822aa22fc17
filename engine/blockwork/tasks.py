"""Doing each block's task, in this process or on a Dask cluster."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from engine import VERSION
from engine.errors import JianwenError
from engine.extras import extra
from engine.store.parts import Part
from engine.text.threads import ahead

_SECONDS_TO_CONNECT, _SECONDS_WITHOUT_WORKERS = 10, 60
_MOST_LOSSES = 5


@dataclass(frozen=True)
class Task:
    work: Callable[..., Part]  # must pickle
    inputs: tuple[int, ...]  # the numbers of its arguments, which are large and shared with other tasks


def results(
    tasks: Mapping[str, Task], load: Callable[[int], Any], cluster: str, *, side_by_side: bool = False
) -> Iterator[tuple[str, Part]]:
    """Each task's name and part, in any order. `side_by_side` is for tasks that each use a single core."""
    if cluster:
        return _on_cluster(tasks, load, cluster)
    held: dict[int, Any] = {}

    def do(name: str) -> tuple[str, Part]:
        task = tasks[name]
        # Those of the last task go first, to make room.
        for number in held.keys() - set(task.inputs):
            del held[number]
        held.update({number: load(number) for number in set(task.inputs) - held.keys()})
        return name, task.work(*map(held.get, task.inputs))

    return ahead(do, tasks) if side_by_side else map(do, tasks)


def _on_cluster(tasks: Mapping[str, Task], load: Callable[[int], Any], address: str) -> Iterator[tuple[str, Part]]:
    distributed = extra("distributed", "cluster")
    try:
        with distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False) as client:
            yield from _share_out(distributed, client, tasks, load)
    except ModuleNotFoundError as error:
        raise JianwenError(f"Install jianwen on the cluster's scheduler and workers: {error}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise JianwenError(f"The cluster at {address} could not be used: {error}.") from None


def _share_out(
    distributed: Any, client: Any, tasks: Mapping[str, Task], load: Callable[[int], Any]
) -> Iterator[tuple[str, Part]]:
    """Each input is sent once. Dask cannot remake one that dies with its worker, so that is sent again."""
    waiting, losses = dict(tasks), dict.fromkeys(tasks, 0)
    sent: dict[int, Any] = {}
    running: dict[Any, str] = {}

    def put_back(name: str) -> None:
        waiting[name] = tasks[name]
        losses[name] += 1
        if losses[name] > _MOST_LOSSES:
            raise JianwenError("The cluster keeps losing its workers. Try a smaller memory budget.") from None

    while waiting or running:
        client.wait_for_workers(1, timeout=_SECONDS_WITHOUT_WORKERS)
        for name in list(islice(waiting, max(2 * len(client.nthreads()) - len(running), 0))):
            task = waiting.pop(name)
            try:
                for number in task.inputs:
                    if number not in sent or sent[number].status != "finished":
                        (sent[number],) = client.scatter([load(number)], hash=False)
                running[client.submit(_checked, VERSION, task.work, *map(sent.get, task.inputs), pure=False)] = name
            except (OSError, distributed.CancelledError):
                put_back(name)
        try:
            future = next(distributed.as_completed(list(running), loop=client.loop, timeout=_SECONDS_TO_CONNECT))
        except (TimeoutError, StopIteration):
            continue
        name = running.pop(future)
        try:
            yield name, future.result()
        except (distributed.CancelledError, distributed.KilledWorker):
            put_back(name)


def _checked(version: str, work: Callable[..., Part], *inputs: Any) -> Part:
    if version != VERSION:
        raise JianwenError(f"A worker has jianwen {VERSION}, and this is {version}. They must be the same.")
    return work(*inputs)
