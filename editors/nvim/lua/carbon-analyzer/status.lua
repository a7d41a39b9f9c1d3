-- Keeps `b:carbon_analyzer_status`: the dialect, the Core in use and the target.

local server = require("carbon-analyzer.server")
local settings = require("carbon-analyzer.settings")

local M = {}

local item = "%{get(b:, 'carbon_analyzer_status', '')}"

---A status line that the user has set is left alone.
local function add_to_default_statusline()
  local default = vim.api.nvim_get_option_info2("statusline", {}).default --[[@as string]]
  if vim.go.statusline == default then
    -- Before Neovim 0.12, the default is built in and the option is empty.
    local line = default ~= "" and default or "%<%f %h%w%m%r%=%-14.(%l,%c%V%) %P"
    local left, right = line:match("^(.-%%=)(.*)$")
    vim.go.statusline = ("%s%%(%s  %%)%s"):format(left, item, right)
  end
end

---@param buffer integer
function M.update(buffer)
  server.request(buffer, "status", {}, function(_, status)
    if not (status and vim.api.nvim_buf_is_valid(buffer)) then
      return
    end
    local core = "no Core"
    if type(status.core) == "string" then
      core = status.core == "bundled" and "bundled Core" or ("Core in " .. vim.fs.basename(status.core))
    end
    local target = settings.for_server().codeViews.target or status.target
    local line = vim.tbl_get(status, "mistake", "location", "range", "start", "line")
    local mark = line and (" · mistake in carbon-analyzer.toml:%d"):format(line + 1)
    vim.b[buffer].carbon_analyzer_status = ("Carbon %s · %s · %s%s"):format(status.dialect, core, target, mark or "")
    add_to_default_statusline()
    vim.cmd.redrawstatus({ bang = true })
  end)
end

return M
