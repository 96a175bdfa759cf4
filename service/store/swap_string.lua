#!lua
-- Replaces a string (KEYS[1]) with ARGV[2], unless it no longer holds ARGV[1].
if redis.call("GET", KEYS[1]) == ARGV[1] then
  redis.call("SET", KEYS[1], ARGV[2])
end
