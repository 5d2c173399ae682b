-- Gives a new ticket to work that has lost its own: a process died before it could enqueue the ticket, or
-- between taking it and claiming a lease. If that process is merely slow, the spare does no harm.
-- given: queue, queued (the tickets that RQ holds), latest_ticket (any later one may be on its way)
ignore_limit()
for _, work in ipairs(redis.call('ZREVRANGE', waiting_key(given.queue), 0, -1)) do
  local ticket = field(work, 'ticket')
  if not given.queued[ticket] and tonumber(string.match(ticket, '%d+$')) <= given.latest_ticket then
    enqueue(work, true)
  end
end
