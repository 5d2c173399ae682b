-- Gives the time, and the game unless it is unknown or has expired.
-- given: id
local game = game_of(given.id)
if not game or game.expires_at <= now then return {now} end
return {now, game.record, game.stamp, game.room, game.expires_at}
