local notify = require("carbon-analyzer.notify")
local settings = require("carbon-analyzer.settings")

local M = {}

local name = "carbon_analyzer"

M.how_to_install = "Build it with scripts/demo in a checkout of carbon-analyzer, "
  .. "then put target/release on PATH or set `server_path` in vim.g.carbon_analyzer"

---The server that the settings name, or else the one on PATH, or else one that was built in this plugin's checkout.
---@return string
function M.program()
  local path = settings.get().server_path
  if path then
    -- Normalizing expands `~`, but would also turn `./server` into a name to look up on PATH.
    return vim.startswith(path, "~") and vim.fs.normalize(path) or path
  end
  local this_file = vim.fs.abspath(debug.getinfo(1, "S").source:sub(2))
  local built = vim.fs.normalize(this_file .. "/../../../../../target/release/carbon-analyzer")
  local is_preferred = vim.fn.executable("carbon-analyzer") == 0 and vim.fn.executable(built) == 1
  return is_preferred and built or "carbon-analyzer"
end

---Says how to get the server if it is missing.
---@return boolean installed
function M.check_installed()
  local program = M.program()
  if vim.fn.executable(program) == 1 then
    return true
  end
  notify(("the server `%s` was not found. %s"):format(program, M.how_to_install))
  return false
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.api.nvim_buf_is_valid(buffer) and vim.lsp.get_clients({ name = name, bufnr = buffer })[1] or nil
end

---@return integer? buffer One that the server is attached to.
function M.any_buffer()
  for _, client in ipairs(vim.lsp.get_clients({ name = name })) do
    local buffer = next(client.attached_buffers)
    if buffer then
      return buffer
    end
  end
  return nil
end

---Says why if there is none.
---@param buffer integer
---@return vim.lsp.Client?
function M.require_client(buffer)
  local client = M.client(buffer)
  if not client and vim.bo[buffer].filetype ~= "carbon" then
    notify("this command needs a Carbon buffer")
  elseif not client and M.check_installed() then
    notify("the server is not attached to this buffer; see `:checkhealth carbon-analyzer`")
  end
  return client
end

---Sends one of the server's own requests about a buffer, if it has a client.
---@param buffer integer
---@param method string Without the server's prefix.
---@param params table Without `textDocument`.
---@param handler fun(failure: lsp.ResponseError?, result: any)
---@return integer? id That of the request, if it was sent.
function M.request(buffer, method, params, handler)
  local client = M.client(buffer)
  if not client then
    return nil
  end
  params = vim.tbl_extend("force", params, { textDocument = { uri = vim.uri_from_bufnr(buffer) } })
  ---@diagnostic disable-next-line: param-type-mismatch (Neovim's types list the standard methods only)
  local _, id = client:request("carbon-analyzer/" .. method, params, handler, buffer)
  return id
end

---As `request`, for a command: a failure is shown to the user.
---@param buffer integer
---@param method string
---@param params table
---@param on_result fun(result: any)
function M.ask(buffer, method, params, on_result)
  if M.require_client(buffer) then
    M.request(buffer, method, params, function(failure, result)
      if failure then
        return notify(failure.message)
      end
      on_result(result)
    end)
  end
end

---Sends the current settings, and announces them with the event `User CarbonAnalyzerSettings`.
function M.send_settings()
  for _, client in ipairs(vim.lsp.get_clients({ name = name })) do
    client:notify("workspace/didChangeConfiguration", { settings = settings.for_server() })
  end
  vim.api.nvim_exec_autocmds("User", { pattern = "CarbonAnalyzerSettings", modeline = false })
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = name })) do
    for buffer in pairs(client.attached_buffers) do
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    client:stop()
  end
  vim.cmd.doautoall("nvim.lsp.enable FileType")
end

return M
