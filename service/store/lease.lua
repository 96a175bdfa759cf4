#!lua flags=allow-oom
-- Takes or renews the lease KEYS[1] for the holder ARGV[1], for ARGV[2] ms; 0 ms gives it up.
-- It runs on a full Redis too, where somebody must still tell people what is wrong.
local holder = redis.call("GET", KEYS[1])
if holder and holder ~= ARGV[1] then
  -- Redis keeps an expiry as a time of day, so a dead holder's lease would outlast a clock that was set back.
  if ARGV[2] ~= "0" then
    redis.call("PEXPIRE", KEYS[1], ARGV[2], "LT")
  end
  return 0
end
if ARGV[2] == "0" then
  redis.call("DEL", KEYS[1])
else
  redis.call("SET", KEYS[1], ARGV[1], "PX", ARGV[2])
end
return 1
