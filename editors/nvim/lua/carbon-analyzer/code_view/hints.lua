-- The remarks and the cycles of a view's code, above their source lines.

local M = {}

local namespace = vim.api.nvim_create_namespace("carbon-analyzer.explanations")

local styles = {
  optimized = { sign = "✓", group = "DiagnosticVirtualTextOk" },
  missed = { sign = "✗", group = "DiagnosticVirtualTextHint" },
  cycles = { sign = "⏱", group = "DiagnosticVirtualTextInfo" },
}

---The buffers that have some.
---@type table<integer, true>
local hinted = {}

function M.clear()
  for buffer in pairs(hinted) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
  end
  hinted = {}
end

---@param hints carbon_analyzer.Hint[]
function M.show(hints)
  for _, hint in ipairs(hints) do
    local buffer, style = vim.uri_to_bufnr(hint.location.uri), styles[hint.kind]
    if vim.api.nvim_buf_is_loaded(buffer) then
      hinted[buffer] = true
      -- The view has half of the window, so the end of the line has too little room.
      local indentation = vim.fn.getbufoneline(buffer, hint.location.range.start.line + 1):match("^%s*")
      local line = { { indentation }, { ("%s %s"):format(style.sign, hint.message), style.group } }
      local mark = { virt_lines = { line }, virt_lines_above = true, strict = false }
      vim.api.nvim_buf_set_extmark(buffer, namespace, hint.location.range.start.line, 0, mark)
    end
  end
end

return M
