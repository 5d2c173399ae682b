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

local function account_for(caller, before, after)
  charge_owner(owner_of('games', caller), after.room - before.room)
  add_to(UNFINISHED, caller, after.is_unfinished - before.is_unfinished)
end

-- Writes what the script was given: id, stamp, room_needed, is_unfinished, keep_seconds and ARGV[2].
local function write_game(caller, before)
  local head = table.concat({given.stamp, given.room_needed, given.is_unfinished, caller}, ' ')
  redis.call('SET', game_key(given.id), head .. '\n' .. ARGV[2])
  redis.call('ZADD', GAMES, now + given.keep_seconds * 1000, given.id)
  account_for(caller, before, {room = given.room_needed, is_unfinished = given.is_unfinished})
end

local function forget_game(id)
  local game = game_of(id)
  if game then account_for(game.caller, game, NO_GAME) end
  redis.call('DEL', game_key(id))
  redis.call('ZREM', GAMES, id)
end
