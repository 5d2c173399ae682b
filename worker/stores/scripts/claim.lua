-- Leases the first pending items of some work to a worker. Gives nothing if there are none.
-- given: work, holder, lease_milliseconds, latest_version, items_a_page
local work = given.work
local pending = redis.call('ZRANGE', pending_key(work), 0, 0)[1]
if not pending then return nil end
if tonumber(field(work, 'version')) > given.latest_version then return nil end -- Left for an upgraded worker.

require_room()
redis.call('ZREM', pending_key(work), pending)
local start, last, losses = string.match(pending, '(%d+) (%d+) (%d+)')
start, last, losses = tonumber(start), tonumber(last), tonumber(losses)

local size = tonumber(field(work, 'next_size'))
if losses >= 2 and last - start > 1 then
  -- One of these items may be killing its worker. Halving corners it, so that it fails alone.
  size, losses = math.floor((last - start) / 2), 1
end
local stop = math.min(last, start + size)
if stop < last then add_pending(work, stop, last, losses) end

-- The next ticket goes to the back: other workers join in at once, and batches take turns.
withdraw_ticket(work)
if redis.call('EXISTS', pending_key(work)) == 1 then issue_ticket(work, false) end

redis.call('HSET', work_key(work), 'status', 'running')
redis.call('HSETNX', work_key(work), 'started_at', now)
local lease = table.concat({work, start, stop, losses, given.holder}, ' ')
redis.call('ZADD', LEASES, now + given.lease_milliseconds, lease)
local function page_of(item) return math.floor(item / given.items_a_page) end
local pages = redis.call('LRANGE', pages_key(work), page_of(start), page_of(stop - 1))
return {describe_work(work), start, stop, losses, pages}
