-- The options of a code view, as they are typed after a command: `target=riscv32 features=+zbb`.

local notify = require("carbon-analyzer.notify")
local server = require("carbon-analyzer.server")
local settings = require("carbon-analyzer.settings")

local M = {}

M.names = { "view", "target", "cpu", "features", "opt_level", "specific" }
local switch_names = { "encodings", "raw", "mangled", "loops", "remarks", "cycles" }
vim.list_extend(M.names, switch_names)

local switch = { "on", "off" }

---@type table<string, string[]>
local fixed_values = {
  view = { "assembly", "llvm-ir", "optimized-llvm-ir", "typed-ir", "passes" },
  opt_level = { "0", "1", "2", "3", "s", "z" },
}
for _, name in ipairs(switch_names) do
  fixed_values[name] = switch
end

---The fields of the reply to `targets`.
local listed_values = { target = "targets", cpu = "cpus", features = "features" }

---@param name string
---@param value string
---@return carbon_analyzer.CodeOptions
function M.single(name, value)
  if fixed_values[name] == switch then
    return { [name] = value == "on" }
  elseif name == "target" then
    -- One target's CPU and extensions mean nothing to another.
    return { target = value, cpu = "", features = "" }
  end
  return { [name == "opt_level" and "optLevel" or name] = value }
end

---Says why if the words are not options.
---@param words string[]
---@return carbon_analyzer.CodeOptions?
function M.parse(words)
  local options = {}
  for _, word in ipairs(words) do
    local name, value = word:match("^([%w_]+)=(.*)$")
    if not vim.list_contains(M.names, name) then
      return notify(("`%s` is not NAME=VALUE with one of these names: %s"):format(word, table.concat(M.names, ", ")))
    elseif fixed_values[name] and not vim.list_contains(fixed_values[name], value) then
      return notify(("`%s` is one of: %s"):format(name, table.concat(fixed_values[name], ", ")))
    end
    options = vim.tbl_extend(name == "target" and "keep" or "force", options, M.single(name, value))
  end
  return options
end

---@param source integer
---@param name string
---@param on_choices fun(choices: carbon_analyzer.Choice[], features: carbon_analyzer.Features?)
---@param target? string The one whose CPUs and features are wanted, if not the current one.
function M.choices(source, name, on_choices, target)
  if listed_values[name] then
    -- The list of targets must come even while an unknown one is set.
    target = name == "target" and "host" or target or settings.for_server().codeViews.target
    return server.ask(source, "targets", { target = target }, function(lists)
      on_choices(lists[listed_values[name]], name == "features" and lists or nil)
    end)
  end
  on_choices(vim.tbl_map(function(value)
    return { name = value }
  end, fixed_values[name] or require("carbon-analyzer.code_view").specifics()))
end

---@param lead string The word that is being typed.
---@param line string
---@return string[]
function M.complete(lead, line)
  local source = require("carbon-analyzer.code_view").source()
  local name = lead:match("^([%w_]+)=")
  local words ---@type string[]?
  if not name then
    words = vim.tbl_map(function(option)
      return option .. "="
    end, M.names)
  elseif vim.list_contains(M.names, name) and server.client(source) then
    local stem = name == "features" and (lead:match("^.*[=,][+-]") or (lead:match("^.*[=,]") .. "+")) or (name .. "=")
    M.choices(source, name, function(choices)
      words = vim.tbl_map(function(choice)
        return stem .. choice.name:gsub(" ", "\\ ")
      end, choices)
    end, line:match("target=(%S+)"))
    vim.wait(5000, function()
      return words ~= nil
    end, 10)
  end
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words or {})
end

return M
