#!lua
-- Adds the next node to each of a journal's trees, unless another worker has, or a failover has taken its lines.
--
-- KEYS  the journal, then the trees
-- ARGV  the node's number, the position of its last line, that line, then the node for each tree
if redis.call("LLEN", KEYS[2]) ~= ARGV[1] - 1 or redis.call("LINDEX", KEYS[1], ARGV[2]) ~= ARGV[3] then
  return 0
end
for tree = 2, #KEYS do
  redis.call("RPUSH", KEYS[tree], ARGV[tree + 2])
end
return 1
