-- Takes in a chunk from the holder of a lease, and puts what it left undone back in the queue.
-- given: lease, size, failed, next_size, counts, counters. ARGV[2]: the chunk's data
local lease, size, failed, data = given.lease, given.size, given.failed, ARGV[2]
local work, start, stop, losses = parse_lease(lease)

ignore_limit()
if redis.call('ZREM', LEASES, lease) == 0 or not is_active(work) then return end

if size > 0 then
  if data ~= '' then redis.call('ZADD', chunks_key(work), start + size, start .. ' ' .. data) end
  redis.call('HINCRBY', work_key(work), 'done', size)
  redis.call('HINCRBY', work_key(work), 'failed', failed)
  redis.call('HSET', work_key(work), 'next_size', given.next_size)
  for name, count in pairs(given.counts) do redis.call('HINCRBY', work_key(work), 'count:' .. name, count) end
  for name, count in pairs(given.counters) do redis.call('HINCRBY', COUNTERS, name, count) end
end

if start + size < stop then
  -- A batch that got something done has had its turn.
  hand_back(work, start + size, stop, losses, size == 0)
elseif field(work, 'done') == field(work, 'total') then
  local job_failed = field(work, 'queue') == 'jobs' and failed > 0
  end_work(work, job_failed and 'failed' or 'succeeded')
end
