-- Gives nothing unless a game has this stamp. Else it gives the bytes in Redis's append-only file, the bytes that
-- it has yet to write there, and its replicas that are online. Each is 0 where INFO is forbidden.
-- given: id, stamp
local game = live_game(given.id)
if not game or game.stamp ~= given.stamp then return nil end

ignore_limit() -- A write, which Redis refuses if an earlier one has failed to reach its disk.
local function info(section)
  local text = redis.pcall('INFO', section)
  return type(text) == 'string' and text or ''
end
local persistence, replicas = info('persistence'), select(2, string.gsub(info('replication'), 'state=online', ''))
local function figure(name) return tonumber(string.match(persistence, name .. ':(%d+)') or 0) end
return {figure('aof_current_size'), figure('aof_buffer_length'), replicas}
