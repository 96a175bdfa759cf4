#!lua
-- Notes the run ARGV[2] and ARGV[3], whether it is lossless, in KEYS[1], and raises its count of commits to ARGV[4];
-- and ARGV[5], if it isn't 0, as the time since which its data is whole;
-- all unless somebody has changed the noted run since it was ARGV[1].
local run, commits = unpack(redis.call("HMGET", KEYS[1], "run", "commits"))
if (run or "") ~= ARGV[1] then
  return 0
end
redis.call("HSET", KEYS[1], "run", ARGV[2], "lossless", ARGV[3])
if tonumber(commits or 0) < tonumber(ARGV[4]) then
  redis.call("HSET", KEYS[1], "commits", ARGV[4])
end
if ARGV[5] ~= "0" then
  redis.call("HSET", KEYS[1], "whole_since", ARGV[5])
end
return 1
