-- For wrk: posts the lines of a file in turn, and prints the statuses and latencies as JSON.
local threads, requests, turn = {}, {}, 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  statuses = {}
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, { Authorization = "Bearer " .. args[2] }, body))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function response(status)
  statuses[status] = (statuses[status] or 0) + 1
end

function done(summary, latency)
  local counts = {}
  for status, count in pairs(threads[1]:get("statuses")) do
    table.insert(counts, string.format('"%d":%d', status, count))
  end
  local errors = summary.errors
  io.write(string.format('{"statuses":{%s},"seconds":%f,"p99":%f,"broken":%d}\n', table.concat(counts, ","),
    summary.duration / 1e6, latency:percentile(99) / 1e3, errors.connect + errors.read + errors.write + errors.timeout))
end
