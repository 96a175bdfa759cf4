#!lua
-- Replaces a hash's field (KEYS[1], ARGV[1]) with ARGV[3], unless it no longer holds ARGV[2].
if redis.call("HGET", KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call("HSET", KEYS[1], ARGV[1], ARGV[3])
end
