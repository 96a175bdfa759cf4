"""The Merkle tree against the definitions of RFC 6962, and tiles and checkpoints against those of C2SP."""

import hashlib

import pytest

from replays.public_log import merkle, tiles
from replays.public_log.checkpoints import Checkpoint, open_checkpoint
from replays.public_log.forks import Fork, is_proven
from replays.public_log.tiles import Tile
from replays.signing import Signer

ENTRIES = [b"%d" % number for number in range(20)]


def root(start, end):
    if end - start == 1:
        return hashlib.sha256(b"\0" + ENTRIES[start]).digest()
    middle = start + max(2**power for power in range(5) if 2**power < end - start)
    return hashlib.sha256(b"\1" + root(start, middle) + root(middle, end)).digest()


def spoilt(proof):
    yield [*proof, bytes(32)]
    for place in range(len(proof)):
        yield [*proof[:place], bytes(32), *proof[place + 1 :]]
        yield [*proof[:place], *proof[place + 1 :]]


def test_every_proof_in_small_trees_passes_and_none_that_is_spoilt():
    subtrees = []
    for size, entry in enumerate(ENTRIES, 1):
        merkle.grow(subtrees, size - 1, entry)
        assert (top := merkle.root_of(subtrees)) == root(0, size)
        for index in range(size):
            proof = [root(*span) for span in merkle.inclusion_spans(index, size)]
            assert merkle.is_included(ENTRIES[index], index, size, top, proof)
            assert not merkle.is_included(ENTRIES[index], index + 1, size, top, proof)
            assert not any(merkle.is_included(ENTRIES[index], index, size, top, bad) for bad in spoilt(proof))

            earlier = index + 1, root(0, index + 1)
            proof = [root(*span) for span in merkle.consistency_spans(index + 1, size)]
            assert merkle.is_consistent(*earlier, size, top, proof)
            assert not merkle.is_consistent(index + 1, bytes(32), size, top, proof)
            assert not any(merkle.is_consistent(*earlier, size, top, bad) for bad in spoilt(proof))


@pytest.mark.parametrize(
    ("tile", "path"),
    [
        (Tile(0, 1_234_067, 256), "tile/0/x001/x234/067"),
        (Tile.in_tree(0, 273, 70_000), "tile/0/273.p/112"),
        (Tile.in_tree(1, 1, 70_000), "tile/1/001.p/17"),
        (Tile.in_tree(2, 0, 70_000), "tile/2/000.p/1"),
    ],
)
def test_tiles_have_the_paths_of_the_specifications_examples(tile, path):
    assert (tile.path, tiles.tile_at(path)) == (path, tile)


def test_a_checkpoint_opens_with_its_own_key_whoever_else_has_signed_it():
    signer, other = Signer(bytes(32)), Signer(b"\1" * 32)
    checkpoint = Checkpoint("oyako/a", 7, merkle.EMPTY_ROOT)
    note = checkpoint.signed(signer)
    assert (
        open_checkpoint(note + "— witness.example AAAAAAAA\n", [other.public_key, signer.public_key])
        == checkpoint
    )
    assert open_checkpoint(note, [other.public_key]) is None
    for old, new in (("\n7\n", "\n8\n"), ("\n7\n", "\n07\n"), ("— oyako/a", "— oyako/b"), ("\n\n", "\n")):
        assert open_checkpoint(note.replace(old, new), [signer.public_key]) is None


def test_only_two_checkpoints_of_one_log_make_a_fork():
    signer = Signer(bytes(32))
    earlier = Checkpoint("oyako/a", 2, root(2, 4)).signed(signer)
    for origin, is_fork in (("oyako/a", True), ("oyako/b", False)):
        later = Checkpoint(origin, 4, root(0, 4)).signed(signer)
        assert is_proven(Fork(earlier, later, root(0, 2), [root(2, 4)]), [signer.public_key]) == is_fork
