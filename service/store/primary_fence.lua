#!lua
-- Marks KEYS[1] as having lost writes if it counts fewer commits than ARGV[1]. Only a recovery may then commit.
if tonumber(redis.call("HGET", KEYS[1], "commits") or 0) < tonumber(ARGV[1]) then
  redis.call("HSET", KEYS[1], "run", "lost", "lossless", 0)
end
