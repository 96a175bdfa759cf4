#!lua
-- One room's commit: all of its writes, or none.
-- The line above makes a full or read-only Redis refuse the script before it has written anything.
--
-- KEYS  the room, the receipt, the partition's primary, then the key of each write
-- ARGV  expected version, next version, answer, receipt's lifetime in seconds (0 for none), channel, notice,
--       1 if this commit is part of a recovery, then for each write its command, its number of arguments, and those
local expected, version, answer, lifetime, channel, notice, recovering = unpack(ARGV, 1, 7)

-- On a server that the partition hasn't noted (see primary.py), a recovery may write and nothing else.
local settled = redis.call("HGET", KEYS[3], "run") == string.match(redis.call("INFO", "server"), "run_id:(%x+)")
if settled == (recovering == "1") then
  return { "fenced" }
end
if lifetime ~= "0" then
  local first_answer = redis.call("GET", KEYS[2])
  if first_answer then
    return { "repeat", first_answer }
  end
end
local current = redis.call("HGET", KEYS[1], "version") or ""
if current ~= expected then
  return { "conflict", current }
end

local at = 8
for key = 4, #KEYS do
  local last = at + 1 + ARGV[at + 1]
  redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, last))
  at = last + 1
end
local commits = 0
if #KEYS > 3 then
  commits = redis.call("HINCRBY", KEYS[3], "commits", 1)
  redis.call("HSET", KEYS[1], "version", version)
  redis.call("PUBLISH", channel, notice)
end
if lifetime ~= "0" then
  redis.call("SET", KEYS[2], answer, "EX", lifetime)
end
return { "done", commits }
