-- Whose turn it is. `Rota` in interface.py has the rules.
local ROTAS = {'all', 'quick'}
local TURN_MEMORY = 60000
local JOBS_FIRST = -1e12 -- Added to a job's rank. That of a batch is above zero.

local function caller_of(work) return field(work, 'caller') or '' end

local function count_waiting(caller, queue)
  local low, high = unpack(queue == 'jobs' and {'-inf', 0} or {0, '+inf'})
  return redis.call('ZCOUNT', line_key('all', caller), low, high)
end

local function join_line(rota, caller, work, rank)
  redis.call('ZADD', line_key(rota, caller), rank, work)
  local last_turn = redis.call('ZSCORE', turns_key(rota), caller) or now - TURN_MEMORY
  redis.call('ZADD', callers_key(rota), 'NX', last_turn, caller)
end

local function leave_line(rota, caller, work)
  redis.call('ZREM', line_key(rota, caller), work)
  if redis.call('EXISTS', line_key(rota, caller)) == 0 then redis.call('ZREM', callers_key(rota), caller) end
end

-- Work that is in line already keeps its place.
local function join_rotas(work, at_front)
  local caller = caller_of(work)
  local rank = redis.call('ZSCORE', line_key('all', caller), work)
    or field(work, 'queue') == 'jobs' and JOBS_FIRST + work
    or at_front and work
    or redis.call('GET', NUMBERS)
  join_line('all', caller, work, rank)
  local join_or_leave = field(work, 'slow') == '1' and leave_line or join_line
  join_or_leave('quick', caller, work, rank)
end

local function leave_rotas(work)
  for _, rota in ipairs(ROTAS) do leave_line(rota, caller_of(work), work) end
end

-- Gives the work whose turn it is, or nothing. Work that cannot be claimed drops out of the line.
local function take_turn(rota, can_claim)
  while true do
    local caller = redis.call('ZRANGE', callers_key(rota), 0, 0)[1]
    if not caller then return nil end
    local work = redis.call('ZRANGE', line_key(rota, caller), 0, 0)[1] or ''
    if can_claim(work) then
      local moment = clock[1] * 1000 + clock[2] / 1000 -- Finer than `now`, so that no two turns tie.
      redis.call('ZADD', callers_key(rota), moment, caller)
      redis.call('ZADD', turns_key(rota), moment, caller)
      return work
    end
    leave_line(rota, caller, work)
  end
end
