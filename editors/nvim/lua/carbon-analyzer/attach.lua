-- What a buffer gains when the server attaches to it.

local notify = require("carbon-analyzer.notify")
local settings = require("carbon-analyzer.settings")
local status = require("carbon-analyzer.status")

---@param buffer integer
---@param group integer
local function show_lenses(buffer, group)
  if vim.lsp.codelens.enable then
    -- Any sooner, Neovim asks for them twice, and the second answer can leave the lenses empty.
    vim.defer_fn(function()
      if vim.api.nvim_buf_is_valid(buffer) then
        vim.lsp.codelens.enable(true, { bufnr = buffer })
      end
    end, 0)
    return
  end
  local function refresh()
    ---@diagnostic disable-next-line: deprecated (Neovim 0.11 has nothing else)
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  vim.api.nvim_create_autocmd({ "TextChanged", "InsertLeave" }, { group = group, buffer = buffer, callback = refresh })
  vim.api.nvim_create_autocmd("User", { group = group, pattern = "CarbonAnalyzerSettings", callback = refresh })
  refresh()
end

---The ids of the clients that have had a buffer.
---@type table<integer, true>
local greeted = {}

---@param client vim.lsp.Client
---@param buffer integer
return function(client, buffer)
  local _, faults = settings.get()
  if #faults > 0 and vim.tbl_count(client.attached_buffers) <= 1 then
    notify(table.concat(faults, "; "))
  end
  if not greeted[client.id] then
    greeted[client.id] = true
    require("carbon-analyzer.headers")(client)
  end

  local group = vim.api.nvim_create_augroup("carbon-analyzer.buffer." .. buffer, {})
  local function update_status()
    status.update(buffer)
  end
  vim.api.nvim_create_autocmd("BufWinEnter", { group = group, buffer = buffer, callback = update_status })
  vim.api.nvim_create_autocmd("User", {
    group = group,
    pattern = { "CarbonAnalyzerSettings", "CarbonAnalyzerChanged" },
    callback = function()
      if #vim.fn.win_findbuf(buffer) > 0 then
        update_status()
      end
    end,
  })
  vim.api.nvim_create_autocmd("LspDetach", {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.data.client_id == client.id then
        vim.b[buffer].carbon_analyzer_status = nil
        vim.api.nvim_del_augroup_by_id(group)
      end
    end,
  })
  update_status()
  show_lenses(buffer, group)
  -- Without this, an item that is taken gets neither its snippet nor its import.
  vim.lsp.completion.enable(true, client.id, buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
end
