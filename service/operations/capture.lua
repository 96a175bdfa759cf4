#!lua flags=no-writes
-- Reads a room at one instant.
--
-- KEYS  the partition's deadlines and its outbox, the lists to measure, then the keys to read whole
-- ARGV  the room, how many lists there are, then the tables whose deadlines are wanted
local READ = {
  string = { "GET" },
  hash = { "HGETALL" },
  list = { "LRANGE", 0, -1 },
  set = { "SMEMBERS" },
  zset = { "ZRANGE", 0, -1, "WITHSCORES" },
  stream = { "XRANGE", "-", "+" },
}
local room, last_list = ARGV[1], 2 + ARGV[2]
local lengths, values, deadlines, jobs = {}, {}, {}, {}

for at = 3, last_list do
  lengths[#lengths + 1] = redis.call("LLEN", KEYS[at])
end
for at = last_list + 1, #KEYS do
  local kind = redis.call("TYPE", KEYS[at]).ok
  local read = READ[kind]
  local content = read and redis.call(read[1], KEYS[at], unpack(read, 2)) or ""
  values[#values + 1] = { kind, content, redis.call("PTTL", KEYS[at]) }
end
for at = 3, #ARGV do
  deadlines[#deadlines + 1] = redis.call("ZSCORE", KEYS[1], ARGV[at]) or ""
end
local outbox = redis.call("HGETALL", KEYS[2])
for at = 1, #outbox, 2 do
  if string.find(outbox[at + 1], room, 1, true) then
    jobs[#jobs + 1] = outbox[at]
    jobs[#jobs + 1] = outbox[at + 1]
  end
end
return { lengths, values, deadlines, jobs }
