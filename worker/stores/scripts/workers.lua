-- Gives each live worker's name, and after it 1 if it is busy.
-- given: probe (fail as a job would if Redis is full, or forbids our channels)
if given.probe then
  obey_limit()
  signal('probe')
end

local busy, workers = {}, {}
for _, lease in ipairs(redis.call('ZRANGE', LEASES, 0, -1)) do busy[select(5, parse_lease(lease))] = 1 end
for _, name in ipairs(redis.call('ZRANGEBYSCORE', WORKERS, now, '+inf')) do
  table.insert(workers, name)
  table.insert(workers, busy[name] or 0)
end
return workers
