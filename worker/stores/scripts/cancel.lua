-- Cancels a submission, and with the last one its work. A worker learns of that from its next heartbeat.
-- given: id
local id = given.id
local work = redis.call('HGET', submission_key(id), 'work')
if not work or not is_active(work) then return end

ignore_limit()
if redis.call('HSETNX', submission_key(id), 'cancelled', 1) == 0 then return end
if redis.call('HINCRBY', work_key(work), 'wanted_by', -1) == 0 then
  end_work(work, 'cancelled')
else
  signal('cancelled ' .. id)
end
