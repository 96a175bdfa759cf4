"""The public log as one process uses it. Any number may append at once, and each fact goes in once."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from redis.asyncio import Redis

from replays.public_log.entries import Entry, Kind, in_order
from service.ids import PARTITIONS
from service.pace import Pace
from service.public_log import head_notes, queue
from service.public_log.tree import Tree, TreeHead

AFTER_A_FORK = (
    "It goes on from there, with an entry that says so. Players' devices and `oyako watch` will report the "
    "fork, so tell them why; a watcher goes on with --accept."
)
_BATCH = 512


class PublicLog:
    def __init__(
        self,
        redis: Redis,
        pace: Pace,
        notes: Sequence[Path] = (),
        on_fork: Callable[[str], object] = lambda _: None,
    ) -> None:
        """`notes` are files for `head_notes`. `on_fork` is given a sentence for the operator."""
        self.redis, self._pace, self._notes, self._on_fork = redis, pace, notes, on_fork
        self._known = head_notes.load(notes)

    async def tree(self) -> Tree:
        """The latest tree. If it has lost what this process knew of, the fork is entered in it first."""
        while True:
            known = self._known  # Taken first: what Redis then has can only be the same or later.
            tree = await Tree.latest(self.redis)
            is_admitted = tree.head.forked_at > known.forked_at
            if tree.head == known or is_admitted or await tree.extends(known.size, known.root):
                self._note(tree.head)
                return tree
            await self.admit_fork(tree, known)

    async def admit_fork(self, tree: Tree, lost: TreeHead) -> None:
        """Does nothing if somebody has appended to `tree` meanwhile."""
        await queue.ask_for_review(self.redis, PARTITIONS[0])
        at = max(self._pace.now(), lost.forked_at + 1, tree.head.forked_at + 1)
        if head := await tree.append([Entry(Kind.FORKED, at, lost.root, lost.size.to_bytes(8))]):
            self._note(head)
            self._on_fork(
                f"The public log has forked: it had {lost.size:,} entries, and older data has replaced the "
                f"last of them. {AFTER_A_FORK}"
            )

    async def append(self, entries: Collection[Entry]) -> None:
        """Adds those that the log doesn't have."""
        ordered = in_order({entry.fact: entry for entry in entries}.values())
        for start in range(0, len(ordered), _BATCH):
            while not await self._try_to_append(ordered[start : start + _BATCH]):
                pass

    async def take_queued(self, partitions: Collection[str] = PARTITIONS) -> dict[str, list[bytes]]:
        """Appends what waits in these partitions, and returns their requests for a review.

        An entry leaves its queue only once it is in the log, so a kill in between loses and doubles nothing.
        """
        found = await asyncio.gather(*(queue.waiting(self.redis, partition) for partition in partitions))
        waiting = dict(zip(partitions, found, strict=True))
        await self.append([entry for each in waiting.values() for entry in each.entries])
        taken = {partition: [entry.encode() for entry in each.entries] for partition, each in waiting.items()}
        await asyncio.gather(*(queue.remove(self.redis, *each) for each in taken.items()))
        return {partition: each.reviews for partition, each in waiting.items() if each.reviews}

    async def _try_to_append(self, entries: Sequence[Entry]) -> bool:
        tree = await self.tree()
        indexes = await asyncio.gather(*map(tree.index_of, entries))
        new = [entry for entry, index in zip(entries, indexes, strict=True) if index is None]
        head = await tree.append(new) if new else tree.head
        if head:
            self._note(head)
        return head is not None

    def _note(self, head: TreeHead) -> None:
        if head.recency > self._known.recency:
            self._known = head
            head_notes.save(self._notes, head)
