-- The options of a code view, through `vim.ui.select`.

local options = require("carbon-analyzer.code_view.options")
local server = require("carbon-analyzer.server")

local M = {}

---@param features carbon_analyzer.Features
---@param name string
---@return string changes The current ones, with this feature turned on or off.
local function toggled(features, name)
  local changes = vim.tbl_filter(function(change)
    return change:sub(2) ~= name
  end, vim.split(features.changes, ",", { trimempty = true }))
  table.insert(changes, (vim.list_contains(features.enabled, name) and "-" or "+") .. name)
  return table.concat(changes, ",")
end

---@param name string
---@param choices carbon_analyzer.Choice[]
---@param features carbon_analyzer.Features? Given if they are what is picked.
---@param on_value fun(value: string)
local function pick_value(name, choices, features, on_value)
  local other = { name = "", description = name == "cpu" and "(the target's generic CPU)" or "(type the arguments)" }
  if name == "cpu" or name == "specific" then
    table.insert(choices, 1, other)
  end
  vim.ui.select(choices, {
    prompt = name,
    format_item = function(choice)
      local mark = features and (vim.list_contains(features.enabled, choice.name) and "[x] " or "[ ] ") or ""
      return vim.trim(("%s%s  %s"):format(mark, choice.name, choice.description or ""))
    end,
  }, function(choice)
    if choice == other and name == "specific" then
      vim.ui.input({ prompt = "Generic arguments: " }, function(typed)
        if typed then
          on_value(typed)
        end
      end)
    elseif choice then
      on_value(features and toggled(features, choice.name) or choice.name)
    end
  end)
end

---Asks for one of the named options, and then for its value.
---@param source integer
---@param names string[]
---@param on_options fun(options: carbon_analyzer.CodeOptions)
function M.pick(source, names, on_options)
  if not server.require_client(source) then
    return
  end
  vim.ui.select(names, { prompt = "Option" }, function(name)
    if name then
      options.choices(source, name, function(choices, features)
        pick_value(name, choices, features, function(value)
          on_options(options.single(name, value))
        end)
      end)
    end
  end)
end

return M
