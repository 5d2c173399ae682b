-- Points a new submission at work, which it creates unless an identical job is under way.
-- Gives the submission, or nothing if the queue is full.
-- given: id, reply_format, idempotency_key, queue_limit, recent_batches, record (the work's first fields)
-- ARGV[2]: the payload. ARGV[3] on: the pages
local id, idempotency_key = given.id, given.idempotency_key
local queue, fingerprint = given.record.queue, given.record.fingerprint
local FIRST_PAGE = 3
local PAGES_A_PUSH = 1000 -- Lua's stack bounds the arguments of a call.

local earlier = redis.call('HGET', IDEMPOTENCY, idempotency_key)
if earlier then return describe_submission(earlier) end

require_room()
local work = redis.call('HGET', SHARED, fingerprint)
if not work then
  if redis.call('ZCARD', waiting_key(queue)) >= given.queue_limit then return nil end
  work = redis.call('INCR', NUMBERS)
  for name, value in pairs(given.record) do redis.call('HSET', work_key(work), name, value) end
  redis.call('HSET', work_key(work), 'payload', ARGV[2],
    'status', 'queued', 'done', 0, 'failed', 0, 'next_size', 1, 'created_at', now)
  for first = FIRST_PAGE, #ARGV, PAGES_A_PUSH do
    redis.call('RPUSH', pages_key(work), unpack(ARGV, first, math.min(first + PAGES_A_PUSH - 1, #ARGV)))
  end
  add_pending(work, 0, given.record.total, 0)
  issue_ticket(work, false)
  if queue == 'jobs' then
    redis.call('HSET', SHARED, fingerprint, work)
  else
    redis.call('LPUSH', RECENT, work)
    redis.call('LTRIM', RECENT, 0, given.recent_batches - 1)
  end
  if idempotency_key ~= '' then
    redis.call('HSET', IDEMPOTENCY, idempotency_key, id)
    redis.call('HSET', work_key(work), 'idempotency_key', idempotency_key)
  end
end

redis.call('HSET', submission_key(id), 'work', work, 'reply_format', given.reply_format)
redis.call('SADD', submissions_key(work), id)
redis.call('HINCRBY', work_key(work), 'wanted_by', 1)
return describe_submission(id)
