-- Stores a chunk from the holder of a lease, and puts what it left undone back in the queue.
-- given: lease, size, failed, counts, counters, next_size, slow, microseconds, room. ARGV[2]: the chunk's data
local lease, size, failed, data = given.lease, given.size, given.failed, ARGV[2]
local work, start, stop, losses = parse_lease(lease)

-- Gives false if there is no room for the data. The chunk is then stored empty, which readers report.
local function store_chunk()
  local reserved, owner = tonumber(field(work, 'reserved') or 0), select(2, holding_of(work))
  local excess = math.max(0, #data - reserved)
  local has_room = excess <= given.room.small_excess or fits(excess, owner, given.room.growth_ratio)
  redis.call('ZADD', chunks_key(work), start + size, start .. ' ' .. (has_room and data or ''))
  charge(work, given.room.chunk_bytes + (has_room and excess or 0))
  if has_room then redis.call('HSET', work_key(work), 'reserved', reserved + excess - #data) end
  return has_room
end

ignore_limit()
if redis.call('ZREM', LEASES, lease) == 0 or not is_active(work) then return end

redis.call('HSET', work_key(work), 'next_size', given.next_size, 'slow', given.slow)
if size > 0 then
  if data == '' or store_chunk() then
    for name, count in pairs(given.counts) do redis.call('HINCRBY', work_key(work), 'count:' .. name, count) end
  else
    failed = size
  end
  redis.call('HINCRBY', work_key(work), 'done', size)
  redis.call('HINCRBY', work_key(work), 'failed', failed)
  redis.call('HINCRBY', work_key(work), 'microseconds', given.microseconds)
  for name, count in pairs(given.counters) do redis.call('HINCRBY', COUNTERS, name, count) end
  if field(work, 'queue') == 'batches' then signal('progress ' .. work) end
end

if start + size < stop then
  -- A batch that got something done has had its turn.
  hand_back(work, start + size, stop, losses, size == 0)
elseif has_pending(work) then
  schedule(work, false) -- It may have turned slow, or quick.
elseif field(work, 'done') == field(work, 'total') then
  local job_failed = field(work, 'queue') == 'jobs' and failed > 0
  end_work(work, job_failed and 'failed' or 'succeeded')
end
