"""The Merkle tree of RFC 6962: its hashes, which subtrees make up a proof, and checking a proof."""

import hashlib
from collections.abc import Sequence
from functools import reduce

HASH_BYTES = 32
EMPTY_ROOT = hashlib.sha256().digest()

Span = tuple[int, int]
"""The entries from the first index up to the second, which is left out."""


def leaf_hash(entry: bytes) -> bytes:
    return hashlib.sha256(b"\0" + entry).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\1" + left + right).digest()


def full_subtrees(span: Span) -> list[Span]:
    """Splits one of the tree's nodes into subtrees whose sizes are powers of two, the largest first."""
    start, end = span
    subtrees = []
    while start < end:
        size = 1 << (end - start).bit_length() - 1
        subtrees.append((start, start + size))
        start += size
    return subtrees


def root_of(subtrees: Sequence[bytes]) -> bytes:
    """The hash of a node, from those of its `full_subtrees`."""
    return reduce(lambda right, left: node_hash(left, right), reversed(subtrees)) if subtrees else EMPTY_ROOT


def grow(subtrees: list[bytes], size: int, entry: bytes) -> None:
    """Adds an entry to the hashes of the `full_subtrees` of a tree that has `size` entries."""
    digest = leaf_hash(entry)
    while size % 2:
        digest, size = node_hash(subtrees.pop(), digest), size // 2
    subtrees.append(digest)


def inclusion_spans(index: int, size: int) -> list[Span]:
    """The nodes whose hashes prove an entry's place: the siblings on its way up to the root."""
    start, end, siblings = 0, size, []
    while end - start > 1:
        middle = _middle(start, end)
        siblings.append((middle, end) if index < middle else (start, middle))
        start, end = (start, middle) if index < middle else (middle, end)
    return siblings[::-1]


def consistency_spans(earlier: int, size: int) -> list[Span]:
    """The nodes whose hashes prove that a tree extends its first `earlier` entries."""
    if earlier in (0, size):
        return []
    start, end, siblings = 0, size, []
    while end != earlier:
        middle = _middle(start, end)
        siblings.append((middle, end) if earlier <= middle else (start, middle))
        start, end = (start, middle) if earlier <= middle else (middle, end)
    # A verifier already has the node that starts at 0: it is the earlier root.
    return ([(start, end)] if start else []) + siblings[::-1]


def is_included(entry: bytes, index: int, size: int, root: bytes, proof: Sequence[bytes]) -> bool:
    spans = inclusion_spans(index, size)
    if not 0 <= index < size or not _fits(proof, spans):
        return False
    digest = leaf_hash(entry)
    for (start, _), sibling in zip(spans, proof, strict=True):
        digest = node_hash(digest, sibling) if start > index else node_hash(sibling, digest)
    return digest == root


def is_consistent(earlier: int, earlier_root: bytes, size: int, root: bytes, proof: Sequence[bytes]) -> bool:
    if not 0 <= earlier <= size or not _fits(proof, spans := consistency_spans(earlier, size)):
        return False
    if earlier == 0:
        return earlier_root == EMPTY_ROOT and (size > 0 or root == EMPTY_ROOT)
    nodes = list(zip(spans, proof, strict=True))
    before = after = nodes.pop(0)[1] if spans and spans[0][1] == earlier else earlier_root
    for (start, _), sibling in nodes:
        if start >= earlier:
            after = node_hash(after, sibling)
        else:
            before, after = node_hash(sibling, before), node_hash(sibling, after)
    return (before, after) == (earlier_root, root)


def _middle(start: int, end: int) -> int:
    """Where a node splits: its left child has the largest power of two that is less than its size."""
    return start + (1 << (end - start - 1).bit_length() - 1)


def _fits(proof: Sequence[bytes], spans: Sequence[Span]) -> bool:
    return len(proof) == len(spans) and all(len(digest) == HASH_BYTES for digest in proof)
