-- Drives the plugin in headless Neovim. Run it through scripts/test-editors, which provides the programs.
-- EDITOR_TEST_FILTER selects the cases whose names contain it.

package.path = vim.fs.dirname(arg[0]) .. "/?.lua;" .. package.path
local Editor = require("editor")

local passed, failed = 0, 0

---@param name string
---@param body fun(editor: table)
local function case(name, body)
  if not name:find(vim.env.EDITOR_TEST_FILTER or "", 1, true) then
    return
  end
  local editor = Editor.start()
  local ok, failure = pcall(body, editor)
  local stopped, shown = pcall(editor.stop, editor)
  if ok and stopped then
    passed = passed + 1
    io.stdout:write(("ok      %s\n"):format(name))
  else
    failed = failed + 1
    io.stdout:write(("FAILED  %s\n%s\n"):format(name, failure or shown))
  end
  io.stdout:flush()
end

for _, group in ipairs({ "editing", "language", "commands", "code_view", "explaining" }) do
  require("cases." .. group)(case, Editor)
end

io.stdout:write(("%d passed, %d failed\n"):format(passed, failed))
os.exit(failed == 0 and passed > 0 and 0 or 1)
