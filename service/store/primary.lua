#!lua flags=no-writes
-- The server that answers for a partition, and what KEYS[1] says of the one that did before.
return { redis.call("INFO", "server", "replication"), redis.call("HMGET", KEYS[1], "run", "lossless", "commits") }
