#!lua
-- Adds one hand to a person's history, figures and best hands: to all three, or to none.
--
-- KEYS  the history, the figures, the best hands
-- ARGV  the entry, "<room>:<game>", the hand as a candidate for the best (or ""), how many of those to keep,
--       then each figure's name and increment
local entry, scope, candidate, kept = unpack(ARGV, 1, 4)

-- A job that was done but not struck off comes again long before its player can finish this many hands.
if redis.call("LPOS", KEYS[1], entry, "RANK", -1, "MAXLEN", 500) then
  return 0
end
redis.call("RPUSH", KEYS[1], entry)

for at = 5, #ARGV, 2 do
  redis.call("HINCRBY", KEYS[2], scope .. ":" .. ARGV[at], ARGV[at + 1])
end

if candidate ~= "" then
  redis.call("ZADD", KEYS[3], 0, scope .. ":" .. candidate)
  -- ";" is the character after ":".
  local rivals = redis.call("ZRANGE", KEYS[3], "[" .. scope .. ":", "(" .. scope .. ";", "BYLEX")
  if #rivals > tonumber(kept) then
    redis.call("ZREM", KEYS[3], rivals[1])
  end
end
return 1
