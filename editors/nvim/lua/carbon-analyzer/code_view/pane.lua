-- The code view's read-only buffer, and the title above it.

local M = {}

local notes = vim.api.nvim_create_namespace("carbon-analyzer.notes")

---By the server's name of a language. The rest are assembly.
local syntaxes = { ["carbon-ir"] = "carbon", llvm = "carbon_llvm", diff = "diff" }

---@return integer buffer
function M.create()
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, "carbon-analyzer://code")
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].undolevels = -1
  vim.bo[buffer].tabstop = 8
  return buffer
end

---Opens a window beside the current one, unless this tab page has one.
---@param buffer integer
function M.open(buffer)
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, { split = "right", win = 0 })
    for option, value in pairs({ spell = false, list = false, signcolumn = "no", linebreak = true }) do
      vim.wo[window][0][option] = value
    end
    -- No file is to open on top of the view.
    vim.wo[window].winfixbuf = true
    vim.wo[window][0].winbar = " %{b:carbon_analyzer_title}%<"
    vim.b[buffer].carbon_analyzer_title = vim.b[buffer].carbon_analyzer_title or ""
    vim.bo[buffer].filetype = "carbon_view"
  end
end

---@param buffer integer
---@param title string
function M.set_title(buffer, title)
  vim.b[buffer].carbon_analyzer_title = title:gsub("%s+", " ")
  vim.cmd.redrawstatus({ bang = true })
end

---@param buffer integer
---@param text string
---@param syntax string Empty for a message.
local function fill(buffer, text, syntax)
  vim.api.nvim_buf_clear_namespace(buffer, notes, 0, -1)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text:gsub("\n$", ""), "\n"))
  vim.bo[buffer].modifiable = false
  if vim.bo[buffer].syntax ~= syntax then
    vim.bo[buffer].syntax = syntax
  end
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.wo[window][0].wrap = syntax == ""
  end
end

---@param buffer integer
---@param message string
function M.show_message(buffer, message)
  fill(buffer, message, "")
  M.set_title(buffer, "No code")
end

---Puts the reason above the old code, where it has room to be read.
---@param buffer integer
---@param code carbon_analyzer.CodeView
---@param reason string
function M.show_outdated(buffer, code, reason)
  fill(buffer, ("%s\n\n%s"):format(reason:gsub("%s+", " "), code.text), "")
  M.set_title(buffer, "Out of date: " .. reason)
  local all = { end_row = vim.api.nvim_buf_line_count(buffer), hl_group = "Comment", strict = false }
  vim.api.nvim_buf_set_extmark(buffer, notes, 1, 0, all)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_set_cursor(window, { 1, 0 })
  end
end

---@param buffer integer
---@param code carbon_analyzer.CodeView
---@param title string
function M.show_code(buffer, code, title)
  fill(buffer, code.text, syntaxes[code.language] or "carbon_asm")
  M.set_title(buffer, title)
  vim.api.nvim_buf_set_extmark(buffer, notes, vim.api.nvim_buf_line_count(buffer) - 1, 0, {
    virt_lines = vim.tbl_map(function(note)
      return { { note, "Comment" } }
    end, code.notes),
  })
end

return M
