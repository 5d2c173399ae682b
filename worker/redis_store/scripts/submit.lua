-- Points a new submission at work, which it creates unless an identical job is under way.
-- Gives the submission, or nothing if the queue is full.
local id, reply_format, idempotency_key, queue_limit = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local version, queue, kind, payload, fingerprint, request_id, keep_seconds, total = unpack(ARGV, 5, 12)
local FIRST_PAGE, RECENT_BATCHES = 14, tonumber(ARGV[13])
local PAGES_A_PUSH = 1000 -- Lua's stack bounds the arguments of a call.

local earlier = redis.call('HGET', IDEMPOTENCY, idempotency_key)
if earlier then return describe_submission(earlier) end

require_room()
local work = redis.call('HGET', SHARED, fingerprint)
if not work then
  if redis.call('ZCARD', waiting_key(queue)) >= queue_limit then return nil end
  work = redis.call('INCR', NUMBERS)
  redis.call('HSET', work_key(work), 'version', version, 'queue', queue, 'kind', kind, 'payload', payload,
    'fingerprint', fingerprint, 'request_id', request_id, 'keep_seconds', keep_seconds, 'total', total,
    'status', 'queued', 'done', 0, 'failed', 0, 'next_size', 1, 'created_at', now)
  for first = FIRST_PAGE, #ARGV, PAGES_A_PUSH do
    redis.call('RPUSH', pages_key(work), unpack(ARGV, first, math.min(first + PAGES_A_PUSH - 1, #ARGV)))
  end
  add_pending(work, 0, total, 0)
  issue_ticket(work, 'RPUSH')
  if queue == 'jobs' then
    redis.call('HSET', SHARED, fingerprint, work)
  else
    redis.call('LPUSH', RECENT, work)
    redis.call('LTRIM', RECENT, 0, RECENT_BATCHES - 1)
  end
  if idempotency_key ~= '' then
    redis.call('HSET', IDEMPOTENCY, idempotency_key, id)
    redis.call('HSET', work_key(work), 'idempotency_key', idempotency_key)
  end
end

redis.call('HSET', submission_key(id), 'work', work, 'reply_format', reply_format)
redis.call('SADD', submissions_key(work), id)
redis.call('HINCRBY', work_key(work), 'wanted_by', 1)
return describe_submission(id)
