#!lua
-- One step of a room's backfill: all of its writes, or none if another worker has taken that step.
--
-- KEYS  the room, then the key of each write
-- ARGV  the journal's head as it was read, then for each write its command, its number of arguments, and those
if (redis.call("HGET", KEYS[1], "journal") or "") ~= ARGV[1] then
  return 0
end
local at = 2
for key = 2, #KEYS do
  local count = tonumber(ARGV[at + 1])
  redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
  at = at + 2 + count
end
return 1
