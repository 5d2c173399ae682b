-- The order in which waiting work is claimed. Each caller's work waits in a line of its own.
-- `ClaimScope` in interface.py has the rules.
local SCOPES = {'all', 'quick'}
local TURN_MEMORY = 60000
local JOBS_FIRST = -1e12 -- Added to a job's rank. That of a batch is above zero.

local function caller_of(work) return field(work, 'caller') or '' end

local function count_waiting(caller, queue)
  local low, high = unpack(queue == 'jobs' and {'-inf', 0} or {0, '+inf'})
  return redis.call('ZCOUNT', line_key('all', caller), low, high)
end

local function join_line(scope, caller, work, rank)
  redis.call('ZADD', line_key(scope, caller), rank, work)
  local last_turn = redis.call('ZSCORE', turns_key(scope), caller) or now - TURN_MEMORY
  redis.call('ZADD', callers_key(scope), 'NX', last_turn, caller)
end

local function leave_line(scope, caller, work)
  redis.call('ZREM', line_key(scope, caller), work)
  if redis.call('EXISTS', line_key(scope, caller)) == 0 then redis.call('ZREM', callers_key(scope), caller) end
end

-- Work that is in line already keeps its place.
local function schedule(work, at_front)
  local caller = caller_of(work)
  local rank = redis.call('ZSCORE', line_key('all', caller), work)
    or field(work, 'queue') == 'jobs' and JOBS_FIRST + work
    or at_front and work
    or redis.call('GET', NUMBERS)
  join_line('all', caller, work, rank)
  local join_or_leave = field(work, 'slow') == '1' and leave_line or join_line
  join_or_leave('quick', caller, work, rank)
end

local function unschedule(work)
  for _, scope in ipairs(SCOPES) do leave_line(scope, caller_of(work), work) end
end

-- Gives the work whose turn it is, or nothing. Work that cannot be claimed drops out of the line.
local function take_turn(scope, can_claim)
  while true do
    local caller = redis.call('ZRANGE', callers_key(scope), 0, 0)[1]
    if not caller then return nil end
    local work = redis.call('ZRANGE', line_key(scope, caller), 0, 0)[1] or ''
    if can_claim(work) then
      local moment = clock[1] * 1000 + clock[2] / 1000 -- Finer than `now`, so that no two turns tie.
      redis.call('ZADD', callers_key(scope), moment, caller)
      redis.call('ZADD', turns_key(scope), moment, caller)
      return work
    end
    leave_line(scope, caller, work)
  end
end
