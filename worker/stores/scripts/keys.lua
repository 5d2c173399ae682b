-- The keys, and the steps that several scripts share. This file is put in front of each script.
--
-- Under `volatile-lru` Redis evicts whatever has a TTL, so none of these has one: sweep.lua removes them.
-- Times are milliseconds by Redis's clock, so that the workers' clocks need not agree.
--
-- A script gets its arguments by name in `given`, and any bytes from ARGV[2] on. It touches no key of RQ's:
-- it lists tickets in `withdrawn` and `issued`, and tickets.py passes those on.
local given = cjson.decode(ARGV[1])
local withdrawn, issued = {}, {}

local NUMBERS = 'noguess:numbers'          -- counter that numbers work and tickets
local SHARED = 'noguess:shared'            -- hash: fingerprint of a job that has not ended -> work
local IDEMPOTENCY = 'noguess:idempotency'  -- hash: idempotency key -> submission
local LEASES = 'noguess:leases'            -- sorted set: "work start stop losses holder", by deadline
local WORKERS = 'noguess:workers'          -- sorted set: name, by deadline
local EXPIRY = 'noguess:expiry'            -- sorted set: work that has ended, by when to forget it
local RECENT = 'noguess:recent'            -- list: the latest batches, newest first
local COUNTERS = 'noguess:counters'        -- hash: the figures behind the metrics

-- Hashes. The name of work's hash is also the channel that wakes its waiters.
local function submission_key(id) return 'noguess:submission:' .. id end
local function work_key(work) return 'noguess:work:' .. work end
-- The set of its submissions, and the list of pages of its items' payloads.
local function submissions_key(work) return work_key(work) .. ':submissions' end
local function pages_key(work) return work_key(work) .. ':pages' end
-- Sorted sets: "start stop losses" of items that nobody holds, by start; "start data" of results, by stop.
local function pending_key(work) return work_key(work) .. ':pending' end
local function chunks_key(work) return work_key(work) .. ':chunks' end
-- Sorted set: work that has pending items, by when it joined the queue.
local function waiting_key(queue) return 'noguess:waiting:' .. queue end

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local function field(work, name) return redis.call('HGET', work_key(work), name) end

local function is_active(work)
  local status = field(work, 'status')
  return status == 'queued' or status == 'running'
end

-- A full Redis refuses a script at its first write, if that write could take memory, and never later.
-- So a script that brings new work starts with require_room, and one that winds work up with ignore_limit.
local function require_room() redis.call('SETNX', NUMBERS, 0) end
local function ignore_limit() redis.call('DEL', 'noguess:nothing') end

local function issue_ticket(work, at_front)
  local queue, ticket = field(work, 'queue'), 'noguess-' .. redis.call('INCR', NUMBERS)
  redis.call('HSET', work_key(work), 'ticket', ticket)
  redis.call('ZADD', waiting_key(queue), 'NX', now, work)
  table.insert(issued, cjson.encode(
    {queue = queue, ticket = ticket, work = tonumber(work), kind = field(work, 'kind'), at_front = at_front}))
end

local function withdraw_ticket(work)
  local queue, ticket = field(work, 'queue'), field(work, 'ticket')
  if ticket then table.insert(withdrawn, cjson.encode({queue = queue, ticket = ticket})) end
  redis.call('HDEL', work_key(work), 'ticket')
  redis.call('ZREM', waiting_key(queue), work)
end

local function add_pending(work, start, stop, losses)
  redis.call('ZADD', pending_key(work), start, start .. ' ' .. stop .. ' ' .. losses)
end

local function hand_back(work, start, stop, losses, at_front)
  add_pending(work, start, stop, losses)
  if field(work, 'queue') == 'jobs' then redis.call('HSET', work_key(work), 'status', 'queued') end
  withdraw_ticket(work)
  issue_ticket(work, at_front)
end

local function end_work(work, status)
  withdraw_ticket(work)
  redis.call('UNLINK', pending_key(work), pages_key(work))
  redis.call('HSET', work_key(work), 'status', status, 'ended_at', now)
  redis.call('ZADD', EXPIRY, now + field(work, 'keep_seconds') * 1000, work)
  if field(work, 'queue') == 'jobs' then
    redis.call('HDEL', SHARED, field(work, 'fingerprint'))
    redis.call('HINCRBY', COUNTERS, 'jobs_' .. status, 1)
  end
  redis.call('PUBLISH', work_key(work), status)
end

local function parse_lease(lease)
  local work, start, stop, losses, holder = string.match(lease, '^(%d+) (%d+) (%d+) (%d+) (.*)$')
  return work, tonumber(start), tonumber(stop), tonumber(losses), holder
end

local function describe_work(work) return {work, now, redis.call('HGETALL', work_key(work))} end

local function describe_submission(id)
  local found = redis.call('HMGET', submission_key(id), 'work', 'reply_format', 'cancelled')
  return found[1] and {id, found[2], found[3] and 1 or 0, describe_work(found[1])}
end
