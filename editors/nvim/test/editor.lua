-- What a user does and sees in a Neovim of its own, which has a copy of the test workspace.

local plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))
local timeout_ms = tonumber(vim.env.EDITOR_TEST_TIMEOUT_MS) or 60000

local Editor = { plugin = plugin, testdata = vim.fs.dirname(plugin) .. "/testdata" }
Editor.__index = Editor

---Runs in the editor. Messages are collected, and each picker takes the next of `answers`.
local function prepare()
  -- Hints and lenses are kept up to date only where they are on the screen.
  vim.o.lines = 100
  _G.messages, _G.answers = {}, {}
  vim.notify = function(message)
    table.insert(_G.messages, message)
  end
  vim.ui.input = function(_, on_confirm)
    on_confirm(table.remove(_G.answers, 1))
  end
  vim.ui.select = function(items, options, on_choice)
    local answer = table.remove(_G.answers, 1)
    on_choice((assert(vim.iter(items):find(function(item)
      return (options.format_item or tostring)(item):find(answer)
    end))))
  end
end

---@param folder? string Where it works, if not in a copy of the test workspace.
function Editor.start(folder)
  if not folder then
    folder = vim.fn.tempname() .. " é"
    assert(vim.system({ "cp", "-R", Editor.testdata .. "/workspace", folder }):wait().code == 0)
  end
  local startup = ("lua vim.opt.runtimepath:prepend(%q)"):format(plugin)
  local command = { vim.v.progpath, "--embed", "--headless", "--clean", "-n", "--cmd", startup }
  local self = setmetatable({ folder = folder, job = vim.fn.jobstart(command, { rpc = true, cwd = folder }) }, Editor)
  self:call(prepare)
  return self
end

---Fails if Neovim has shown an error.
function Editor:stop()
  local _, shown = pcall(self.eval, self, "v:errmsg")
  vim.fn.jobstop(self.job)
  assert(shown == "", shown)
end

---Calls a function in the editor. It cannot use the test's variables.
function Editor:call(body, ...)
  local code = "local body = ...; return loadstring(body)(select(2, ...))"
  local result = vim.rpcrequest(self.job, "nvim_exec_lua", code, { string.dump(body), ... })
  if result ~= vim.NIL then
    return result
  end
end

function Editor:eval(expression)
  return vim.rpcrequest(self.job, "nvim_eval", expression)
end

function Editor:command(command)
  vim.rpcrequest(self.job, "nvim_command", command)
end

function Editor:keys(keys)
  vim.rpcrequest(self.job, "nvim_input", keys)
end

function Editor:set(settings)
  vim.rpcrequest(self.job, "nvim_set_var", "carbon_analyzer", settings)
end

---Gives the patterns to choose in the next pickers, or the text to type.
function Editor:answer(...)
  self:call(function(...)
    _G.answers = { ... }
  end, ...)
end

---Waits until `look` gives a text that has the pattern.
---@param look fun(editor: table): string
---@param is_absent? boolean Until it has not.
function Editor:see(look, pattern, is_absent)
  local text
  local is_seen = vim.wait(timeout_ms, function()
    text = look(self)
    return (text:find(pattern) == nil) == (is_absent == true)
  end, 10)
  if not is_seen then
    error(("waited for %q to %s:\n%s\n%s"):format(pattern, is_absent and "go" or "come", text, self:messages()), 2)
  end
  return text
end

function Editor:see_no(look, pattern)
  return self:see(look, pattern, true)
end

---Opens a file, waits for the server, and puts the cursor before some text.
function Editor:open(file, text)
  self:command("edit " .. file)
  self:see(Editor.status, "Carbon")
  return text and self:move_to(text)
end

---Writes a file of the workspace.
function Editor:write(file, text)
  vim.fn.writefile(vim.split(text, "\n"), self.folder .. "/" .. file)
end

function Editor:move_to(text)
  self:command(("call cursor(1, 1) | call assert_true(search(%s, 'c'))"):format(vim.fn.string("\\V\\C" .. text)))
  assert(#self:eval("v:errors") == 0, "the buffer has no " .. text)
end

function Editor:messages()
  return self:call(function()
    return table.concat(_G.messages, "\n") .. vim.v.errmsg
  end)
end

function Editor:status()
  return self:call(function()
    return vim.api.nvim_eval_statusline(vim.o.statusline, { maxwidth = 400 }).str
  end)
end

function Editor:text()
  return self:eval([[getline(1, "$")->join("\n")]])
end

---The title and the text of each window but the first.
function Editor:other_windows()
  return self:call(function()
    local lines = {}
    for _, window in ipairs(vim.list_slice(vim.api.nvim_list_wins(), 2)) do
      table.insert(lines, vim.api.nvim_eval_statusline(vim.wo[window].winbar, { winid = window, maxwidth = 400 }).str)
      vim.list_extend(lines, vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false))
    end
    return table.concat(lines, "\n")
  end)
end

---A line for each: `SEVERITY CODE: source line`.
function Editor:diagnostics()
  return self:call(function()
    return vim.iter(vim.diagnostic.get(0)):map(function(found)
      return ("%s %s: %s"):format(vim.diagnostic.severity[found.severity], found.code, vim.fn.getline(found.lnum + 1))
    end):join("\n")
  end)
end

---A line for each of the plugin's highlights in every window: `GROUP text`.
function Editor:highlights()
  return self:call(function()
    local lines = {}
    for _, window in ipairs(vim.api.nvim_list_wins()) do
      local buffer = vim.api.nvim_win_get_buf(window)
      for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
        local _, row, column, details = unpack(mark)
        if vim.startswith(details.hl_group or "", "Carbon") then
          local line = vim.fn.getbufoneline(buffer, row + 1)
          local text = details.end_row == row and line:sub(column + 1, details.end_col) or line
          table.insert(lines, ("%s %s\n"):format(details.hl_group, vim.trim(text)))
        end
      end
    end
    return table.concat(lines)
  end)
end

---Lenses and inlay hints, a line for each.
function Editor:virtual_text()
  return self:call(function()
    -- Neovim resolves the lenses that it draws.
    vim.cmd.redraw({ bang = true })
    local lines = {}
    for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })) do
      for _, chunk in ipairs(mark[4].virt_text or {}) do
        table.insert(lines, chunk[1])
      end
    end
    for _, hint in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
      table.insert(lines, hint.inlay_hint.label)
    end
    for _, lens in ipairs(vim.lsp.codelens.get(vim.fn.has("nvim-0.12") == 1 and { bufnr = 0 } or 0)) do
      table.insert(lines, vim.tbl_get(lens.lens or lens, "command", "title"))
    end
    return table.concat(lines, "\n")
  end)
end

return Editor
