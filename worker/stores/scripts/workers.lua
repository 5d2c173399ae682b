-- Gives each live worker's name, and after it 1 if it is busy.
-- given: needs_room (fail as a submission would if Redis is full)
if given.needs_room then require_room() end

local busy, workers = {}, {}
for _, lease in ipairs(redis.call('ZRANGE', LEASES, 0, -1)) do busy[select(5, parse_lease(lease))] = 1 end
for _, name in ipairs(redis.call('ZRANGEBYSCORE', WORKERS, now, '+inf')) do
  table.insert(workers, name)
  table.insert(workers, busy[name] or 0)
end
return workers
