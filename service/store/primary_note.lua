#!lua
-- Notes the run ARGV[2] and ARGV[3], whether it is lossless, in KEYS[1], and raises its count of commits to ARGV[4];
-- all unless somebody has changed the noted run since it was ARGV[1].
local run, commits = unpack(redis.call("HMGET", KEYS[1], "run", "commits"))
if (run or "") ~= ARGV[1] then
  return 0
end
redis.call("HSET", KEYS[1], "run", ARGV[2], "lossless", ARGV[3])
if tonumber(commits or 0) < tonumber(ARGV[4]) then
  redis.call("HSET", KEYS[1], "commits", ARGV[4])
end
return 1
