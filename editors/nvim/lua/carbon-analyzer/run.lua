local build_program = require("carbon-analyzer.build")

---A report is the last that a program prints.
local kept_bytes = 4096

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

---The report of a fault at the end of a program's output, as an item of the quickfix list.
---@param output string
---@param sources table<string, string>
---@return vim.quickfix.entry?
local function fault_in(output, sources)
  local before, line, column, message = output:match("([^\n]*):(%d+):(%d+): (error%[[^\r\n]*)%s*$")
  local longest
  -- It follows whatever the program has left on its last line.
  for name in pairs(before and sources or {}) do
    longest = vim.endswith(before, name) and #name > #(longest or "") and name or longest
  end
  if longest then
    local buffer = vim.uri_to_bufnr(sources[longest])
    return { bufnr = buffer, lnum = tonumber(line), col = tonumber(column), text = message, type = "E" }
  end
end

---Makes the fault the quickfix list, and has <CR> in the terminal lead there.
---@param terminal integer
---@param fault vim.quickfix.entry
local function link(terminal, fault)
  vim.fn.setqflist({}, " ", { title = "carbon-analyzer run", items = { fault } })
  if vim.api.nvim_buf_is_valid(terminal) then
    vim.keymap.set("n", "<CR>", "<Cmd>wincmd p<Bar>cfirst<CR>", { buffer = terminal, desc = "Go to the fault" })
  end
end

---Builds the text of a buffer, saved or not, and runs it in a terminal.
---@param buffer integer
---@param options carbon_analyzer.CodeOptions
return function(buffer, options)
  build_program(buffer, options, function(build)
    vim.cmd("botright 12new")
    vim.bo.bufhidden = "wipe"
    local terminal, output = vim.api.nvim_get_current_buf(), ""
    vim.fn.jobstart({ build.program, unpack(build.args) }, {
      term = true,
      cwd = type(build.cwd) == "string" and build.cwd or nil,
      on_stdout = function(_, lines)
        output = (output .. table.concat(lines, "\n")):sub(-kept_bytes)
      end,
      on_exit = function(_, status)
        keep_output(terminal)
        local fault = status ~= 0 and fault_in(output, build.sources)
        if fault then
          link(terminal, fault)
        end
      end,
    })
  end)
end
