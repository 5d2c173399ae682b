-- Stores a new game. Gives "stored", "taken" if the id is in use, "queue full" or "no room".
-- given: caller, limit, room, and what write_game takes
local earlier = game_of(given.id)
if earlier and earlier.expires_at > now then return 'taken' end

obey_limit()
if earlier then forget_game(given.id) end
if tonumber(redis.call('HGET', UNFINISHED, given.caller) or 0) >= given.limit then return 'queue full' end
if not fits(given.room_needed, owner_of('games', given.caller), given.room.admission_ratio) then return 'no room' end
write_game(given.caller, NO_GAME)
return 'stored'
