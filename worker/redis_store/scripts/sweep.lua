-- Mends what dead workers left, and forgets work that has expired. Any process may run it, at any time.
-- Gives the leases that it took back.
local FORGOTTEN_A_SWEEP = 1000 -- Redis serves nobody else meanwhile.
ignore_limit()

local lost = redis.call('ZRANGEBYSCORE', LEASES, '-inf', now)
for _, lease in ipairs(lost) do
  local work, start, stop, losses = parse_lease(lease)
  redis.call('ZREM', LEASES, lease)
  redis.call('HINCRBY', COUNTERS, 'leases_lost', 1)
  if is_active(work) then hand_back(work, start, stop, losses + 1, 'LPUSH') end
end
redis.call('ZREMRANGEBYSCORE', WORKERS, '-inf', now)

-- A worker that dies between popping a ticket and taking its lease leaves work with no ticket. If it is
-- merely slow, the spare ticket does no harm: its claim withdraws it.
for _, queue in ipairs({'jobs', 'batches'}) do
  if redis.call('LLEN', rq_queue_key(queue)) < redis.call('ZCARD', waiting_key(queue)) then
    local queued = {}
    for _, ticket in ipairs(redis.call('LRANGE', rq_queue_key(queue), 0, -1)) do queued[ticket] = true end
    for _, work in ipairs(redis.call('ZREVRANGE', waiting_key(queue), 0, -1)) do
      local ticket = field(work, 'ticket')
      if not queued[ticket] then
        redis.call('EXPIRE', rq_job_key(ticket), 60)
        issue_ticket(work, 'LPUSH')
      end
    end
  end
end

for _, work in ipairs(redis.call('ZRANGEBYSCORE', EXPIRY, '-inf', now, 'LIMIT', 0, FORGOTTEN_A_SWEEP)) do
  for _, id in ipairs(redis.call('SMEMBERS', submissions_key(work))) do
    redis.call('DEL', submission_key(id))
  end
  redis.call('HDEL', IDEMPOTENCY, field(work, 'idempotency_key') or '')
  redis.call('UNLINK', work_key(work), submissions_key(work), chunks_key(work))
  redis.call('LREM', RECENT, 1, work)
  redis.call('ZREM', EXPIRY, work)
end
return lost
