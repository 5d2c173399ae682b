-- Leases the first pending items of the work whose turn it is. Gives nothing if no work waits.
-- given: scope, ticketed (the work whose ticket the worker took, if any), holder, lease_milliseconds,
--   size_divisor, latest_version, items_a_page
local function can_claim(work)
  -- A later version is left for an upgraded worker.
  return has_pending(work) and tonumber(field(work, 'version')) <= given.latest_version
end

obey_limit()
local ticketed = given.ticketed and can_claim(given.ticketed) and given.ticketed
local work = take_turn(given.scope, can_claim)
-- A new ticket also gives a place in line to work that has none: it was stored as version 1, or a worker of an
-- earlier release passed it over.
if ticketed and ticketed ~= tonumber(work) then enqueue(ticketed, true) end
if not work then return nil end

local pending = redis.call('ZPOPMIN', pending_key(work))[1]
local start, last, losses = string.match(pending, '(%d+) (%d+) (%d+)')
start, last, losses = tonumber(start), tonumber(last), tonumber(losses)

local size = math.ceil(field(work, 'next_size') / given.size_divisor)
if losses >= 2 and last - start > 1 then
  -- One of these items may be killing its worker. Halving isolates it, so that it fails alone.
  size, losses = math.floor((last - start) / 2), 1
end
local stop = math.min(last, start + size)
if stop < last then add_pending(work, stop, last, losses) end

-- The rest goes to the back: other workers join in at once, and a caller's batches take turns.
dequeue(work)
if has_pending(work) then enqueue(work, false) end

redis.call('HSET', work_key(work), 'status', 'running')
redis.call('HSETNX', work_key(work), 'started_at', now)
local lease = table.concat({work, start, stop, losses, given.holder}, ' ')
redis.call('ZADD', LEASES, now + given.lease_milliseconds, lease)
local function page_of(item) return math.floor(item / given.items_a_page) end
local pages = redis.call('LRANGE', pages_key(work), page_of(start), page_of(stop - 1))
return {describe_work(work), start, stop, losses, pages}
