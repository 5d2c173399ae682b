-- Forgets a submission that has ended or was cancelled, and with the last one its work.
-- given: id, room
local work = redis.call('HGET', submission_key(given.id), 'work')
if not work then return end

ignore_limit()
redis.call('DEL', submission_key(given.id))
redis.call('SREM', submissions_key(work), given.id)
if redis.call('EXISTS', submissions_key(work)) == 0 then
  forget(work)
elseif field(work, 'version') ~= '1' then -- The submissions of version 1 were not charged.
  charge(work, -given.room.submission_bytes)
end
