#!lua
-- Appends ARGV[1] to the history KEYS[1], unless a job that was done but not yet struck off already has.
if redis.call("LPOS", KEYS[1], ARGV[1], "RANK", -1, "MAXLEN", 500) then
  return 0
end
redis.call("RPUSH", KEYS[1], ARGV[1])
return 1
