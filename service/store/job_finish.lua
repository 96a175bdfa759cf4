-- Removes the job ARGV[1] from the outbox KEYS[1], unless it has been asked for again since it was ARGV[2].
if redis.call("HGET", KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call("HDEL", KEYS[1], ARGV[1])
end
