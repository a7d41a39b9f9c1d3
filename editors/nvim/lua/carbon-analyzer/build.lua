local notify = require("carbon-analyzer.notify")
local server = require("carbon-analyzer.server")

---Builds the text of a buffer, saved or not, with checks. A failure leads to its cause.
---@param buffer integer
---@param options table Those of a view, and `debugInfo`.
---@param on_built fun(build: carbon_analyzer.Build)
return function(buffer, options, on_built)
  local client = server.require_client(buffer)
  if not client then
    return
  end
  server.request(buffer, "build", vim.tbl_extend("force", options, { checked = true }), function(failure, build)
    if not failure then
      return on_built(build)
    end
    local location = vim.tbl_get(failure, "data", "location")
    if location then
      vim.fn.win_gotoid(vim.fn.bufwinid(buffer))
      vim.lsp.util.show_document(location, client.offset_encoding)
    end
    notify(failure.message)
  end)
end
