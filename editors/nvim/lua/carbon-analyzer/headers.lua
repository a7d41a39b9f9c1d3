-- Unsaved C++ headers. The server is told of their text without being attached, so they keep their own tools.

---The server knows C++ by these endings.
local endings = { "h", "hh", "hpp", "hxx", "h++", "H", "inc" }

---Each pause in typing makes Clang read the header again.
local pause_ms = 300

---@param buffer integer
---@return boolean
local function is_unsaved_header(buffer)
  local ending = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":e")
  return vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].modified and vim.list_contains(endings, ending)
end

---@param client vim.lsp.Client
---@param sent table<string, true> The URIs that the server has.
---@return table<string, true> sent
local function send(client, sent)
  local unsaved = {}
  for _, buffer in ipairs(vim.tbl_filter(is_unsaved_header, vim.api.nvim_list_bufs())) do
    local uri, version = vim.uri_from_bufnr(buffer), vim.b[buffer].changedtick
    local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n") .. "\n"
    if sent[uri] then
      local change = { textDocument = { uri = uri, version = version }, contentChanges = { { text = text } } }
      client:notify("textDocument/didChange", change)
    else
      local document = { uri = uri, languageId = "cpp", version = version, text = text }
      client:notify("textDocument/didOpen", { textDocument = document })
    end
    unsaved[uri] = true
  end
  for uri in pairs(sent) do
    if not unsaved[uri] then
      client:notify("textDocument/didClose", { textDocument = { uri = uri } })
    end
  end
  return unsaved
end

---Keeps a client informed for as long as it runs.
---@param client vim.lsp.Client
return function(client)
  local sent, changes = {}, 0
  local function send_soon()
    changes = changes + 1
    local own = changes
    vim.defer_fn(function()
      if own == changes and not client:is_stopped() then
        sent = send(client, sent)
      end
    end, pause_ms)
    return client:is_stopped()
  end
  local patterns = vim.tbl_map(function(ending)
    return "*." .. ending
  end, endings)
  local events = { "TextChanged", "TextChangedI", "BufWritePost", "BufReadPost", "BufUnload" }
  vim.api.nvim_create_autocmd(events, { pattern = patterns, callback = send_soon })
  send_soon()
end
