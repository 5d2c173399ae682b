-- For operators: cancels work whoever wants it, and may forget it too. Gives 1 if it existed.
-- given: work, forget
local work = tostring(given.work)
if not field(work, 'status') then return 0 end

ignore_limit()
if is_active(work) then end_work(work, 'cancelled') end
if given.forget then forget(work) end
return 1
