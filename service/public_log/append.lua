#!lua
-- Adds entries to the public log, unless somebody else has added any since its head was read.
--
-- KEYS  the head, the index, then the tiles that grow
-- ARGV  the head as it was read (or ""), the next head, then for each tile "APPEND" or "SET" and its bytes,
--       then each bucket of the index and what it gains
if (redis.call("GET", KEYS[1]) or "") ~= ARGV[1] then
  return 0
end
redis.call("SET", KEYS[1], ARGV[2])
for key = 3, #KEYS do
  redis.call(ARGV[2 * key - 3], KEYS[key], ARGV[2 * key - 2])
end
for at = 2 * #KEYS - 1, #ARGV, 2 do
  redis.call("HSET", KEYS[2], ARGV[at], (redis.call("HGET", KEYS[2], ARGV[at]) or "") .. ARGV[at + 1])
end
return 1
