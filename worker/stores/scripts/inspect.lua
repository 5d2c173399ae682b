-- Gives each piece of work that still exists, with the room that it holds.
-- given: numbers
local found = {}
for _, work in ipairs(given.numbers) do
  local version, bytes = field(work, 'version'), holding_of(work)
  if version == '1' then -- It was stored with no count of its bytes.
    bytes = tonumber(redis.pcall('MEMORY', 'USAGE', chunks_key(work), 'SAMPLES', 0)) or 0
  end
  if version then table.insert(found, {describe_without_payload(work), bytes}) end
end
return found
