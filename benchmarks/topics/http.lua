-- The wrk script of http.py. Its argument is a file of requests, which it sends in turn, over and over.
-- Each line is a path, and for a POST a space and the body. A %s in the path becomes a running number.
-- A / in the body becomes a line break.
local lines = {}
local sent = 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    lines[#lines + 1] = line
  end
end

function request()
  local path, body = lines[sent % #lines + 1]:match("^(%S+) ?(.*)")
  sent = sent + 1
  if body == "" then
    return wrk.format("GET", path:format(sent))
  end
  return wrk.format("POST", path, nil, (body:gsub("/", "\n")))
end
