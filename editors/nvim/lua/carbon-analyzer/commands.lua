-- The user commands, by name.

local code_view = require("carbon-analyzer.code_view")
local notify = require("carbon-analyzer.notify")
local options = require("carbon-analyzer.code_view.options")
local pickers = require("carbon-analyzer.code_view.pickers")
local server = require("carbon-analyzer.server")

---@type table<string, fun(call: vim.api.keyset.create_user_command.command_args)>
local M = {}

---Goes on with the options on the command line, or else with those that the user picks.
---@param words string[]
---@param names string[] The pickers to offer.
---@param on_options fun(options: carbon_analyzer.CodeOptions)
local function with_options(words, names, on_options)
  if #words == 0 then
    return pickers.pick(code_view.source(), names, on_options)
  end
  local parsed = options.parse(words)
  if parsed then
    on_options(parsed)
  end
end

---The last visual selection if it has these lines, or else the whole lines.
---@param first integer
---@param last integer
---@param encoding "utf-8"|"utf-16"|"utf-32"
---@return lsp.Range
local function selected_range(first, last, encoding)
  local from, to = vim.api.nvim_buf_get_mark(0, "<"), vim.api.nvim_buf_get_mark(0, ">")
  if from[1] ~= first or to[1] ~= last then
    from, to = { first, 0 }, { last, vim.v.maxcol }
  end
  local last_line = vim.fn.getline(last)
  local after = math.min(to[2] + 1, #last_line)
  after = after > 0 and after + vim.str_utf_end(last_line, after) or 0
  return {
    start = { line = first - 1, character = vim.str_utfindex(vim.fn.getline(first), encoding, from[2], false) },
    ["end"] = { line = last - 1, character = vim.str_utfindex(last_line, encoding, after, false) },
  }
end

function M.CarbonShowAssembly()
  code_view.show({ view = "assembly" })
end

function M.CarbonShowIR()
  code_view.show({ view = "llvm-ir" })
end

function M.CarbonShowPasses()
  code_view.show({ view = "passes" })
end

function M.CarbonExplain()
  local current = require("carbon-analyzer.settings").for_server().codeViews
  local is_on = not (current.remarks or current.cycles)
  code_view.show({ view = "assembly", remarks = is_on, cycles = is_on })
end

function M.CarbonView(call)
  if call.bang then
    code_view.reset()
  end
  if call.bang and #call.fargs == 0 then
    return code_view.show({})
  end
  with_options(call.fargs, options.names, code_view.show)
end

function M.CarbonDiff(call)
  with_options(call.fargs, { "target", "cpu", "features", "opt_level" }, code_view.compare)
end

function M.CarbonEval(call)
  local buffer = code_view.source()
  local client = server.require_client(buffer)
  if not client then
    return
  end
  local window = vim.fn.bufwinid(buffer)
  local position = window ~= -1 and vim.lsp.util.make_position_params(window, client.offset_encoding).position or nil
  local function evaluate(params)
    require("carbon-analyzer.evaluate")(client, buffer, params)
  end

  if call.args ~= "" then
    evaluate({ expression = call.args, position = position })
  elseif call.range == 0 then
    vim.ui.input({ prompt = "Carbon expression: " }, function(expression)
      if expression and expression ~= "" then
        evaluate({ expression = expression, position = position })
      end
    end)
  elseif buffer == vim.api.nvim_get_current_buf() then
    evaluate({ range = selected_range(call.line1, call.line2, client.offset_encoding) })
  else
    notify("select the expression in the source")
  end
end

function M.CarbonRun(call)
  local parsed = options.parse(call.fargs)
  if parsed then
    require("carbon-analyzer.run")(code_view.source(), parsed)
  end
end

function M.CarbonDebug()
  require("carbon-analyzer.debug")(code_view.source())
end

function M.CarbonCheck()
  server.ask(code_view.source(), "check", {}, function(checked)
    local problems = vim.tbl_filter(function(diagnostic)
      return diagnostic.source == "carbon-analyzer"
    end, vim.diagnostic.get(nil, { severity = { min = vim.diagnostic.severity.WARN } }))
    vim.fn.setqflist({}, " ", { title = "carbon-analyzer check", items = vim.diagnostic.toqflist(problems) })
    vim.cmd("botright cwindow")
    local summary = "files checked: %d; errors: %d; warnings: %d"
    notify(summary:format(checked.files, checked.errors, checked.warnings), vim.log.levels.INFO)
  end)
end

function M.CarbonTour()
  local example = vim.api.nvim_get_runtime_file("tour.carbon", false)[1]
  vim.cmd.tabnew()
  vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.fn.readfile(example))
  vim.bo.modified = false
  vim.bo.filetype = "carbon"
  notify("K shows a hover, ]d goes to the warning, and :CarbonShowAssembly shows the code", vim.log.levels.INFO)
end

function M.CarbonRestart()
  server.restart()
end

function M.CarbonLog()
  vim.cmd("botright sview + " .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
end

return M
