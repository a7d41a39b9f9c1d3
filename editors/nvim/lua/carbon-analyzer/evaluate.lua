local notify = require("carbon-analyzer.notify")
local server = require("carbon-analyzer.server")

local keys = vim.api.nvim_create_namespace("carbon-analyzer.evaluate")
local stop_keys = { vim.keycode("<Esc>"), vim.keycode("<C-c>") }
---An answer that comes sooner needs no word on how to stop it.
local patience_ms = 400

---Stops the evaluation that is under way.
---@type fun()?
local stop

---Shows the value of an expression. `<Esc>` or another evaluation stops it.
---@param client vim.lsp.Client
---@param buffer integer
---@param params table
return function(client, buffer, params)
  if stop then
    stop()
  end
  local id, is_over
  local function finish()
    stop, is_over = nil, true
    vim.on_key(nil, keys)
  end
  id = server.request(buffer, "evaluate", params, function(failure, result)
    if is_over then
      return
    end
    finish()
    if failure then
      return notify(failure.message)
    end
    vim.notify(("%s: %s"):format(result.value, result.type))
  end)
  if not id then
    return
  end
  stop = function()
    finish()
    client:cancel_request(id)
  end
  vim.on_key(function(_, typed)
    if stop and vim.list_contains(stop_keys, typed) then
      stop()
      vim.schedule(function()
        notify("the evaluation was stopped", vim.log.levels.INFO)
      end)
    end
  end, keys)
  vim.defer_fn(function()
    if not is_over then
      notify("evaluating; <Esc> stops it", vim.log.levels.INFO)
    end
  end, patience_ms)
end
