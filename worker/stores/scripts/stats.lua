-- Gives the queues, the recent batches and the counters, as of one moment.
local queues = {}
for _, queue in ipairs({'jobs', 'batches'}) do
  local since = redis.call('ZRANGE', waiting_key(queue), 0, 0, 'WITHSCORES')[2] or now
  table.insert(queues, {queue, redis.call('ZCARD', waiting_key(queue)), now - since})
end

local batches = {}
for _, work in ipairs(redis.call('LRANGE', RECENT, 0, -1)) do table.insert(batches, describe_work(work)) end
return {queues, batches, redis.call('HGETALL', COUNTERS)}
