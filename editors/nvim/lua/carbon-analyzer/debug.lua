-- Hands a program to nvim-dap.

local build_program = require("carbon-analyzer.build")
local notify = require("carbon-analyzer.notify")
local settings = require("carbon-analyzer.settings")

---The usual names of adapters for native programs, in the order of preference.
local known_adapters = { "lldb-dap", "lldb", "codelldb", "gdb", "cppdbg" }
---Where the user has none of those, one of these programs becomes the first.
local adapter_programs = { "lldb-dap", "lldb-dap-22" }

---@param adapters table<string, any>
---@return string? type
local function choose_adapter(adapters)
  for _, name in ipairs(known_adapters) do
    if adapters[name] then
      return name
    end
  end
  for _, program in ipairs(adapter_programs) do
    if vim.fn.executable(program) == 1 then
      adapters[known_adapters[1]] = { type = "executable", command = vim.fn.exepath(program) }
      return known_adapters[1]
    end
  end
end

---Builds the text of a buffer for a debugger, and starts a session.
---@param buffer integer
return function(buffer)
  local has_dap, dap = pcall(require, "dap")
  if not has_dap then
    return notify("debugging needs the plugin nvim-dap")
  end
  local configured = settings.get().debug or {}
  local adapter = configured.type or choose_adapter(dap.adapters)
  if not adapter then
    local names = table.concat(known_adapters, ", ")
    return notify(("nvim-dap has none of the adapters %s; install lldb-dap, or set `debug.type`"):format(names))
  end
  build_program(buffer, { debugInfo = true }, function(build)
    if type(build.cwd) ~= "string" then
      return notify("a debugger finds its way by the paths of files; write this buffer to one first")
    end
    local launch = { name = "Debug " .. build.name, request = "launch", program = build.executable, cwd = build.cwd }
    dap.run(vim.tbl_extend("force", launch, configured, { type = adapter }))
  end)
end
