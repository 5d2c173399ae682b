-- Who holds how much of the store's room. room.py has the rules, and gives their figures in `given.room`.

-- An owner is a caller in one queue, or with its games, so that a caller's batches leave room for the rest.
local function owner_of(queue, caller) return queue .. ' ' .. caller end

local function held_by(owner) return tonumber(redis.call('HGET', HELD, owner) or 0) end

-- Gives the bytes that work holds, and their owner. Version 1 was stored with neither.
local function holding_of(work)
  local bytes, owner = string.match(redis.call('HGET', HOLDINGS, work) or '0 nobody', '^(%S+) (.*)$')
  return tonumber(bytes), owner
end

local function fits(bytes, owner, ratio)
  return held_by(owner) + bytes <= ratio * (given.room.size - held_by('all') - bytes)
end

local function add_to(hash, name, amount)
  if amount ~= 0 and redis.call('HINCRBY', hash, name, amount) == 0 then redis.call('HDEL', hash, name) end
end

local function charge_owner(owner, bytes)
  add_to(HELD, owner, bytes)
  add_to(HELD, 'all', bytes)
end

local function charge(work, bytes)
  if bytes == 0 then return end
  local held, owner = holding_of(work)
  redis.call('HSET', HOLDINGS, work, (held + bytes) .. ' ' .. owner)
  charge_owner(owner, bytes)
end
