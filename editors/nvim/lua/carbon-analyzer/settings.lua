local M = {}

---Each kind of hint is shown unless it is false.
---@class carbon_analyzer.InlayHints
---@field values? boolean
---@field ranges? boolean
---@field conversions? boolean
---@field parameter_names? boolean

---The contents of `vim.g.carbon_analyzer`; see `:help carbon-analyzer-settings`.
---@class carbon_analyzer.Settings
---@field server_path? string
---@field dialect? "auto"|"nightly"|"2026-06"
---@field core? string
---@field closed_files? "importers"|"workspace"|"none"
---@field inlay_hints? carbon_analyzer.InlayHints
---@field target? string
---@field cpu? string
---@field features? string
---@field opt_level? "0"|"1"|"2"|"3"|"s"|"z"
---@field encodings? boolean
---@field loops? boolean
---@field remarks? boolean
---@field cycles? boolean
---@field lenses? boolean
---@field debug? table Additions to the configuration that nvim-dap is given.

---@type table<string, type>
local types = {
  server_path = "string",
  dialect = "string",
  core = "string",
  closed_files = "string",
  inlay_hints = "table",
  target = "string",
  cpu = "string",
  features = "string",
  opt_level = "string",
  encodings = "boolean",
  loops = "boolean",
  remarks = "boolean",
  cycles = "boolean",
  lenses = "boolean",
  debug = "table",
}

---What was picked for the code view. It wins over the settings, and lenses follow it too.
---@type carbon_analyzer.CodeOptions
M.picked = {}

---@return carbon_analyzer.Settings settings Without the faulty ones.
---@return string[] faults
function M.get()
  local given = vim.g.carbon_analyzer or {}
  if type(given) ~= "table" then
    return {}, { "vim.g.carbon_analyzer must be a table" }
  end
  local settings, faults = {}, {}
  for key, value in vim.spairs(given) do
    if type(value) == types[key] then
      settings[key] = value
    else
      local fault = types[key] and ("must be a " .. types[key]) or "is not a setting"
      table.insert(faults, ("vim.g.carbon_analyzer.%s %s"):format(key, fault))
    end
  end
  return settings, faults
end

---@return table
function M.for_server()
  local settings = M.get()
  local hints = settings.inlay_hints or {}
  return {
    language = settings.dialect or "auto",
    core = settings.core,
    closedFiles = settings.closed_files or "importers",
    inlayHints = {
      values = hints.values ~= false,
      ranges = hints.ranges == true,
      conversions = hints.conversions ~= false,
      parameterNames = hints.parameter_names ~= false,
    },
    codeViews = vim.tbl_extend("force", {
      plugin = true,
      lenses = settings.lenses ~= false,
      target = settings.target,
      cpu = settings.cpu,
      features = settings.features,
      optLevel = settings.opt_level,
      encodings = settings.encodings,
      loops = settings.loops ~= false,
      remarks = settings.remarks,
      cycles = settings.cycles,
    }, M.picked),
  }
end

return M
