-- wrk's side of http.py. Arguments: the path, the round, and for a POST a file of positions to go round.
-- With an empty path, each line of the file is a path and a body.
local path, round
local positions = {}
local sent = 0

function init(arguments)
  path, round = arguments[1], arguments[2]
  if arguments[3] then
    for line in io.lines(arguments[3]) do
      positions[#positions + 1] = path == "" and line or line:gsub("/", "\n")
    end
  end
end

function request()
  sent = sent + 1
  if #positions == 0 then
    return wrk.format("GET", path:format(round .. "-" .. sent))
  end
  local line = positions[sent % #positions + 1]
  if path == "" then
    return wrk.format("POST", line:match("^%S+"), nil, line:match(" (.*)"))
  end
  return wrk.format("POST", path, nil, line)
end
