"""The ways in which Redis can fail, grouped by what the caller may conclude."""

from redis import exceptions

from engine.refusal import Refusal


class Contended(Refusal):
    """Other workers changed the room during every attempt to read it."""


UNREACHABLE = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.ClusterError,
    exceptions.RedisClusterException,
    exceptions.TryAgainError,
)
"""After one of these, nobody knows whether the command ran."""
UNWRITABLE = (exceptions.OutOfMemoryError, exceptions.ReadOnlyError)
"""Redis is full or read-only, and has written nothing."""
REDIS_TROUBLE = (*UNREACHABLE, *UNWRITABLE, Contended)
"""Worth trying again."""
