-- Gives the numbers of the work that has not ended.
local numbers = {}
for _, queue in ipairs({'jobs', 'batches'}) do
  for work in pairs(active_work(queue)) do table.insert(numbers, work) end
end
return numbers
