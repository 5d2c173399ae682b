-- wrk's side of http.py. Arguments: the path, the kind of body, a file of positions, and the round.
local path, body, round
local positions = {}
local sent = 0

function init(arguments)
  path, body, round = arguments[1], arguments[2], arguments[4]
  for line in io.lines(body ~= "" and arguments[3] or "/dev/null") do
    positions[#positions + 1] = line:gsub("/", "\n")
  end
end

function request()
  sent = sent + 1
  if body == "" then
    return wrk.format("GET", path:format(round .. "-" .. sent))
  end
  -- The cached load goes round a few positions, so that its replies are of the usual size.
  local kinds = body == "same" and 20 or #positions
  return wrk.format("POST", path, nil, positions[#positions - sent % kinds])
end
