-- The code view. There is one, and while it is visible it follows the cursor in Carbon buffers.

local hints = require("carbon-analyzer.code_view.hints")
local notify = require("carbon-analyzer.notify")
local painter = require("carbon-analyzer.code_view.painter")
local pane = require("carbon-analyzer.code_view.pane")
local server = require("carbon-analyzer.server")
local settings = require("carbon-analyzer.settings")

local M = {}

---Keeps LLVM from competing with the checker for every keystroke.
local typing_pause_ms = 80
---Until then, saying that the code is being generated would only make the view flicker.
local patience_ms = 400

---@class carbon_analyzer.OpenView
---@field buffer integer
---@field source integer The Carbon buffer that the cursor was last in.
---@field position lsp.Position Where it was.
---@field against? carbon_analyzer.CodeOptions The other side, if this is a diff.
---@field subject? carbon_analyzer.Subject The function that it is of, even if that has no code just now.
---@field code? carbon_analyzer.CodeView
---@field links? carbon_analyzer.Links Only while `code` is current.
---@field is_current? boolean Nothing has changed since the server was last asked.
---@field request? table The identity of the latest request, until it is answered.
---@field is_queued? boolean Another is to follow it.

---@type carbon_analyzer.OpenView?
local open
local kind = "assembly"
---The arguments that were picked, by the `id` of their function.
---@type table<string, string>
local specifics = {}
local timer = assert(vim.uv.new_timer())

---@param view carbon_analyzer.OpenView
---@return carbon_analyzer.Links? links Unless an edit has moved the source from under them.
local function live_links(view)
  local links = view.links
  local is_loaded = links and vim.api.nvim_buf_is_loaded(links.source)
  return is_loaded and vim.lsp.util.buf_versions[assert(links).source] == view.code.version and links or nil
end

---@param view carbon_analyzer.OpenView
local function link(view)
  local links = live_links(view)
  local client = links and server.client(links.source)
  if links and client then
    painter.link(links, client.offset_encoding)
  elseif view.links then
    painter.unlink(view.links)
  end
end

---@param view carbon_analyzer.OpenView
---@param answer carbon_analyzer.Followed
local function present(view, answer)
  if view.links then
    painter.erase(view.links)
  end
  hints.clear()
  view.subject, view.links = answer.subject, nil
  if answer.state == "outdated" and view.code then
    return pane.show_outdated(view.buffer, view.code, answer.message)
  end
  local code = answer.code
  view.code = code
  if not code then
    return pane.show_message(view.buffer, answer.message)
  end

  pane.show_code(view.buffer, code, answer.title)
  view.links = { source = vim.uri_to_bufnr(answer.subject.uri), view = view.buffer, origins = {} }
  for line, origin in pairs(code.lines) do
    view.links.origins[line - 1] = origin ~= vim.NIL and origin --[[@as carbon_analyzer.Origin]] or nil
  end
  -- A diff has colours of its own.
  if code.language ~= "diff" and live_links(view) then
    painter.paint(view.links)
    hints.show(code.hints)
  end
  link(view)
end

---Calls that arrive while the server works become one more request.
---@param view carbon_analyzer.OpenView
local function generate(view)
  if view.request then
    view.is_queued = true
    return
  end
  local request = {}
  local params = { view = kind, against = view.against, shown = view.subject }
  params.specifics = next(specifics) and specifics or nil

  local function on_reply(failure, answer)
    if view ~= open or view.request ~= request then
      return
    end
    view.request = nil
    if not failure then
      present(view, answer)
    elseif failure.code == vim.lsp.protocol.ErrorCodes.ContentModified then
      view.is_queued = true
    else
      present(view, { state = "outdated", subject = view.subject, message = failure.message })
    end
    if view.is_queued then
      view.is_queued = false
      generate(view)
    end
  end

  -- The source's buffer may be gone, and the function still be in a file.
  local source = server.client(view.source) and view.source or server.any_buffer()
  params.position = source == view.source and view.position or nil
  view.is_current = true
  view.request = source and server.request(source, "follow", params, on_reply) and request or nil
  if not view.request then
    return present(view, { state = "outdated", subject = view.subject, message = "the server is not running" })
  end
  local links = view.links
  vim.defer_fn(function()
    if view == open and view.request and links and view.links == links then
      present(view, { state = "outdated", subject = view.subject, message = "the new code is being generated" })
    end
  end, patience_ms)
end

---Notes where the cursor is, if that is in a Carbon buffer.
---@param view carbon_analyzer.OpenView
local function locate(view)
  local client = server.client(0)
  if client then
    view.source = vim.api.nvim_get_current_buf()
    view.position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  end
end

---@param view carbon_analyzer.OpenView
local function follow(view)
  locate(view)
  local links, range = live_links(view), view.code and view.code.range
  local line = view.position.line
  -- Two functions may share a line, so the first and last ones are asked about.
  local is_inside = range and range.start.line < line and line < range["end"].line
  local is_shown = view.is_current and not view.request and is_inside and links and links.source == view.source
  if not is_shown and vim.fn.bufwinid(view.buffer) ~= -1 then
    generate(view)
  end
end

---@param view carbon_analyzer.OpenView
local function explain(view)
  local line, column = vim.fn.getline("."), vim.fn.col(".")
  local word = line:sub(1, column - 1):match("[%w_.]*$") .. line:sub(column):match("^[%w_.]*")
  local side = vim.startswith(line, "+") and view.against or {}
  local params = vim.tbl_extend("keep", { word = word }, side, { view = kind })
  server.ask(view.source, "explain", params, function(explanation)
    if not explanation then
      return vim.notify("No information available")
    end
    vim.lsp.util.open_floating_preview(vim.split(explanation.markdown, "\n"), "markdown", { focus_id = "explain" })
  end)
end

---@param view carbon_analyzer.OpenView
---@param into_callee boolean
local function jump(view, into_callee)
  local links = live_links(view)
  local origin = links and links.origins[vim.fn.line(".") - 1]
  local client = links and server.client(links.source)
  if not (links and origin and client) then
    return
  end
  if vim.fn.win_gotoid(vim.fn.bufwinid(links.source)) == 0 then
    vim.cmd("leftabove vsplit | buffer " .. links.source)
  end
  local location = { uri = vim.uri_from_bufnr(links.source), range = origin.range }
  local is_inlined = into_callee and type(origin.inlined) == "table"
  vim.lsp.util.show_document(is_inlined and origin.inlined or location, client.offset_encoding)
end

---Goes from a branch to its label, or from a label to a branch that leads there.
---@param view carbon_analyzer.OpenView
local function follow_branch(view)
  local line = vim.fn.line(".") - 1
  local word = vim.fn.expand("<cWORD>"):match("[%w_.$]+")
  local found
  for _, pair in ipairs(view.links and view.code.jumps or {}) do
    local branch, label = unpack(pair)
    local is_named = vim.fn.getline(label + 1):match("[%w_.$]+") == word
    if branch == line and (is_named or not found) then
      found = label
    elseif label == line then
      found = branch
    end
  end
  if found then
    vim.cmd(("normal! %dG^"):format(found + 1))
  end
end

---@param view carbon_analyzer.OpenView
local function map_keys(view)
  local function map(keys, description, action)
    vim.keymap.set("n", keys, action, { buffer = view.buffer, desc = description, nowait = true })
  end
  map("o", "Change an option", "<Cmd>CarbonView<CR>")
  map("d", "Compare with other options", "<Cmd>CarbonDiff<CR>")
  map("q", "Close the code view", "<Cmd>quit<CR>")
  map("g?", "Help", "<Cmd>help carbon-analyzer-view<CR>")
  map("K", "Explain the instruction or register", function()
    explain(view)
  end)
  map("%", "Go from a branch to its label, or back", function()
    follow_branch(view)
  end)
  map("<CR>", "Go to the source", function()
    jump(view, false)
  end)
  map("<C-]>", "Go to the source, inside an inlined function", function()
    jump(view, true)
  end)
end

---@param view carbon_analyzer.OpenView
local function watch(view)
  local group = vim.api.nvim_create_augroup("carbon-analyzer.code_view", {})
  local function follow_soon()
    timer:start(typing_pause_ms, 0, function()
      vim.schedule(function()
        if view == open then
          follow(view)
        end
      end)
    end)
  end

  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "ModeChanged", "TextChanged", "TextChangedI" }, {
    group = group,
    callback = function()
      link(view)
      if server.client(0) then
        follow_soon()
      end
    end,
  })
  vim.api.nvim_create_autocmd("BufEnter", { group = group, callback = follow_soon })
  local function outdate(event)
    view.is_current = false
    -- A reply may have been lost with its server.
    view.request = event.event == "User" and view.request or nil
    follow_soon()
  end
  vim.api.nvim_create_autocmd({ "LspAttach", "LspDetach" }, { group = group, callback = outdate })
  vim.api.nvim_create_autocmd("User", { group = group, pattern = "CarbonAnalyzerChanged", callback = outdate })
  vim.api.nvim_create_autocmd("User", {
    group = group,
    pattern = "CarbonAnalyzerSettings",
    callback = function()
      generate(view)
    end,
  })
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = view.buffer,
    callback = function()
      open = nil
      hints.clear()
      vim.api.nvim_del_augroup_by_id(group)
      if view.links then
        painter.erase(view.links)
      end
    end,
  })
end

---Opens the view beside the source, which keeps the focus.
---@return carbon_analyzer.OpenView?
local function open_view()
  local source = M.source()
  if not server.require_client(source) then
    return nil
  end
  if not open then
    open = { buffer = pane.create(), source = source, position = { line = 0, character = 0 } }
    map_keys(open)
    watch(open)
  end
  locate(open)
  pane.open(open.buffer)
  return open
end

---The current buffer, or in the code view, its source.
---@return integer
function M.source()
  local current = vim.api.nvim_get_current_buf()
  return open and current == open.buffer and vim.api.nvim_buf_is_valid(open.source) and open.source or current
end

---@return string[]
function M.specifics()
  return open and open.code and open.code.specifics or {}
end

---Forgets every option that was picked.
function M.reset()
  settings.picked, specifics = {}, {}
end

---Shows the view with some options changed. This ends a diff.
---@param options carbon_analyzer.CodeOptions
function M.show(options)
  local view = open_view()
  if not view then
    return
  end
  if options.specific and not (view.subject and view.subject.isGeneric) then
    notify("the code view does not show a generic function")
  elseif options.specific then
    specifics[view.subject.id] = options.specific ~= "" and options.specific or nil
  end
  -- Plain LLVM IR is what the optimizer is given, so a level can only show in the optimized one.
  local optimized = kind == "llvm-ir" and options.optLevel and "optimized-llvm-ir"
  kind, view.against = options.view or optimized or kind, nil
  settings.picked = vim.tbl_extend("force", settings.picked, options)
  settings.picked.view, settings.picked.specific = nil, nil
  -- The view is generated when it hears of this.
  server.send_settings()
end

---Shows how the code changes with other options.
---@param against carbon_analyzer.CodeOptions
function M.compare(against)
  local view = open_view()
  if view then
    -- Typed IR is the same for every machine, and the passes are diffs already.
    kind, view.against = (kind == "typed-ir" or kind == "passes") and "assembly" or kind, against
    server.send_settings()
  end
end

return M
