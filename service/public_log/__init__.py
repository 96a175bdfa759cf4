"""The public log in Redis: every hand's commitment and seal, in a Merkle tree that only grows."""
