#!lua flags=no-writes
-- The version of the room KEYS[1] and, unless it has more than ARGV[1] fields, all of them.
local is_small = redis.call("HLEN", KEYS[1]) <= tonumber(ARGV[1])
return { redis.call("HGET", KEYS[1], "version") or "", is_small and redis.call("HGETALL", KEYS[1]) }
