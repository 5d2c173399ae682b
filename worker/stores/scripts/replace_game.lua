-- Replaces a game if it is still as it was read. Gives "stored", "changed" or "no room".
-- given: earlier_stamp, room (only if the game grows), and what write_game takes
local game = game_of(given.id)
if not game or game.stamp ~= given.earlier_stamp or game.expires_at <= now then return 'changed' end

local growth = given.room_needed - game.room
if growth > 0 and not fits(growth, owner_of('games', game.caller), given.room.growth_ratio) then return 'no room' end
ignore_limit()
write_game(game.caller, game)
return 'stored'
