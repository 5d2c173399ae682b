-- Marks a worker as alive and renews its lease. Gives 1 if it still holds one, on work that is wanted.
-- given: worker, lease (empty while it is idle), lease_milliseconds
local worker, lease, deadline = given.worker, given.lease, now + given.lease_milliseconds
ignore_limit()
redis.call('ZADD', WORKERS, deadline, worker)
if not redis.call('ZSCORE', LEASES, lease) then return 0 end
redis.call('ZADD', LEASES, deadline, lease)
return is_active((parse_lease(lease))) and 1 or 0
