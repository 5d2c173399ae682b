-- A game is a string: the line "stamp room is_unfinished caller", then a record that is not read here.

local function game_of(id)
  local value = redis.call('GET', game_key(id))
  if not value then return nil end
  local stamp, room, is_unfinished, caller, start = string.match(value, '^(%S+) (%d+) (%d) ([^\n]*)\n()')
  return {
    stamp = stamp, room = tonumber(room), is_unfinished = tonumber(is_unfinished), caller = caller,
    record = string.sub(value, start), expires_at = tonumber(redis.call('ZSCORE', GAMES, id) or 0),
  }
end

local NO_GAME = {room = 0, is_unfinished = 0}

-- The sum is worked out again whenever it is missing.
local function held_by_games()
  local total = tonumber(redis.call('HGET', HELD, 'games'))
  if total then return total end
  total = 0
  local held = redis.call('HGETALL', HELD)
  for index = 1, #held, 2 do
    if string.find(held[index], '^games ') then total = total + held[index + 1] end
  end
  return total
end

local function game_fits(bytes, caller, ratio, ratio_in_part)
  local owner = owner_of('games', caller)
  return fits(bytes, owner, ratio)
    and held_by(owner) + bytes <= ratio_in_part * (given.room.games_size - held_by_games() - bytes)
end

local function account_for(caller, before, after)
  if after.room ~= before.room then
    local total = held_by_games() + after.room - before.room
    if total > 0 then redis.call('HSET', HELD, 'games', total) else redis.call('HDEL', HELD, 'games') end
  end
  charge_owner(owner_of('games', caller), after.room - before.room)
  add_to(UNFINISHED, caller, after.is_unfinished - before.is_unfinished)
end

-- Writes what the script was given: id, stamp, room_needed, is_unfinished, expires_at and ARGV[2].
local function write_game(caller, before)
  local head = table.concat({given.stamp, given.room_needed, given.is_unfinished, caller}, ' ')
  redis.call('SET', game_key(given.id), head .. '\n' .. ARGV[2])
  redis.call('ZADD', GAMES, given.expires_at, given.id)
  account_for(caller, before, {room = given.room_needed, is_unfinished = given.is_unfinished})
end

local function forget_game(id)
  local game = game_of(id)
  if game then account_for(game.caller, game, NO_GAME) end
  redis.call('DEL', game_key(id))
  redis.call('ZREM', GAMES, id)
  redis.call('HDEL', GAMES_BY_KEY, redis.call('HGET', GAME_KEYS, id) or '')
  redis.call('HDEL', GAME_KEYS, id)
end

-- Gives nothing for a game that has expired, though clean_up.lua may not have forgotten it yet.
local function live_game(id)
  local game = id and game_of(id)
  return game and game.expires_at > now and game or nil
end
