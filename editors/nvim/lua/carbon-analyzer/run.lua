local notify = require("carbon-analyzer.notify")
local server = require("carbon-analyzer.server")

---In Terminal mode, any key closes the terminal of a program that has ended. So that mode is left, and stays left.
---@param terminal integer
local function keep_output(terminal)
  if not vim.api.nvim_buf_is_valid(terminal) then
    return
  end
  vim.api.nvim_create_autocmd("TermEnter", { buffer = terminal, command = "stopinsert" })
  if vim.api.nvim_get_current_buf() == terminal then
    vim.cmd.stopinsert()
  end
end

---Builds the text of a buffer, saved or not, and runs it in a terminal.
---@param buffer integer
---@param options carbon_analyzer.CodeOptions
return function(buffer, options)
  local client = server.require_client(buffer)
  if not client then
    return
  end
  server.request(buffer, "build", options, function(failure, build)
    if failure then
      local location = vim.tbl_get(failure, "data", "location")
      if location then
        vim.fn.win_gotoid(vim.fn.bufwinid(buffer))
        vim.lsp.util.show_document(location, client.offset_encoding)
      end
      return notify(failure.message)
    end
    vim.cmd("botright 12new")
    vim.bo.bufhidden = "wipe"
    local terminal = vim.api.nvim_get_current_buf()
    vim.fn.jobstart({ build.program, unpack(build.args) }, {
      term = true,
      cwd = type(build.cwd) == "string" and build.cwd or nil,
      on_exit = function()
        keep_output(terminal)
      end,
    })
  end)
end
