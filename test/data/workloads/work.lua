-- Calls, tables, strings, closures, coroutines, errors and the collector. The argument scales it.
local scale = tonumber(arg[1])

local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
local function tree(depth) return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)} end
local function size(t) return t[1] and 1 + size(t[1]) + size(t[2]) or 1 end
local Point = {}
Point.__add = function(a, b) return setmetatable({x = a.x + b.x, y = a.y + b.y}, Point) end

local sum = 0
for round = 1, scale do
  sum = sum + fib(24) + size(tree(12))

  local numbers, seed = {}, round
  for i = 1, 10000 do
    seed = (seed * 1103515245 + 12345) % 2147483648
    numbers[i] = seed
  end
  table.sort(numbers)
  sum = sum + numbers[5000]

  local words, seen = {}, {}
  for i = 1, 8000 do words[i] = string.format("w%x", numbers[i] % 4096) end
  local text = table.concat(words, " "):gsub("a+", string.upper)
  for word in text:gmatch("%w+") do seen[word] = (seen[word] or 0) + 1 end
  for _, count in pairs(seen) do sum = sum + count * count end

  local p, step = setmetatable({x = 0.0, y = 0.0}, Point), {x = 0.5, y = 0.25}
  for _ = 1, 20000 do p = p + step end
  sum = sum + math.floor(math.sqrt(p.x * p.y))

  for value in coroutine.wrap(function() for i = 1, 10000 do coroutine.yield(i) end end) do
    sum = sum + value
  end
  for i = 1, 500 do
    sum = sum + (pcall(error, i) and 0 or load("return " .. i .. " * 2")())
  end
end
print(sum)
