-- The keys, and the steps that several scripts share. This file is put in front of each script.
--
-- Under `volatile-lru` Redis evicts whatever has a TTL, so none of these has one: sweep.lua removes them.
-- Times are milliseconds by Redis's clock, so that the workers' clocks need not agree.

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
local function rq_queue_key(queue) return 'rq:queue:noguess-' .. queue end
local function rq_job_key(ticket) return 'rq:job:' .. ticket end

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

-- A ticket is an RQ job that says "take a lease on this work". Work with pending items has exactly one.
-- It is written here rather than through RQ's client, so that work and its ticket appear together.
local function issue_ticket(work, push)
  local queue = field(work, 'queue')
  local ticket = 'noguess-' .. redis.call('INCR', NUMBERS)
  redis.call('HSET', rq_job_key(ticket),
    'data', '["worker.rq_worker.run_ticket",null,[' .. work .. '],{}]',
    'description', field(work, 'kind') .. ' ' .. work, 'origin', 'noguess-' .. queue, 'status', 'queued',
    'timeout', -1, 'result_ttl', 0, 'failure_ttl', 60)
  redis.call('SADD', 'rq:queues', rq_queue_key(queue))
  redis.call(push, rq_queue_key(queue), ticket)
  redis.call('HSET', work_key(work), 'ticket', ticket)
  redis.call('ZADD', waiting_key(queue), 'NX', now, work)
end

local function withdraw_ticket(work)
  local queue, ticket = field(work, 'queue'), field(work, 'ticket')
  if ticket and redis.call('LREM', rq_queue_key(queue), 1, ticket) == 1 then
    redis.call('DEL', rq_job_key(ticket))
  end
  redis.call('HDEL', work_key(work), 'ticket')
  redis.call('ZREM', waiting_key(queue), work)
end

local function add_pending(work, start, stop, losses)
  redis.call('ZADD', pending_key(work), start, start .. ' ' .. stop .. ' ' .. losses)
end

local function hand_back(work, start, stop, losses, push)
  add_pending(work, start, stop, losses)
  if field(work, 'queue') == 'jobs' then redis.call('HSET', work_key(work), 'status', 'queued') end
  withdraw_ticket(work)
  issue_ticket(work, push)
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
