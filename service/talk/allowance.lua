-- Spends one phrase of a person's allowance, or returns the milliseconds until there is one.
-- The key's time to live is what they have used, so no worker's clock comes into it.
local gap, burst = tonumber(ARGV[1]), tonumber(ARGV[2])
local used = math.max(redis.call("PTTL", KEYS[1]), 0)
local wait = used - gap * (burst - 1)
if wait > 0 and used <= gap * burst then
  return wait
end
redis.call("SET", KEYS[1], "", "PX", math.min(used + gap, gap * burst))
return 0
