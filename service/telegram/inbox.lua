#!lua
-- Appends the update ARGV[1], received at ARGV[2], to the inbox KEYS[1], unless KEYS[2] says that it has been seen.
if not redis.call("SET", KEYS[2], "", "NX", "EX", ARGV[3]) then
  return 0
end
redis.call("XADD", KEYS[1], "*", "update", ARGV[1], "at", ARGV[2])
return 1
