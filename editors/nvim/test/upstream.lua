-- Opens files of carbon-lang in Neovim, in the current folder. Run it through scripts/judge-upstream.

package.path = vim.fs.dirname(arg[0]) .. "/?.lua;" .. package.path
local Editor = require("editor")

local editor = Editor.start(vim.fn.getcwd())
editor:call(function()
  vim.api.nvim_create_autocmd("DiagnosticChanged", {
    callback = function(event)
      vim.b[event.buf].is_checked = true
    end,
  })
end)

local function check_state()
  return tostring(editor:eval("get(b:, 'is_checked', v:false)"))
end

for _, file in ipairs(arg) do
  editor:open(file)
  editor:see(check_state, "true")
  local unexpected = editor:call(function()
    return vim.tbl_count(vim.tbl_filter(function(diagnostic)
      return diagnostic.code ~= vim.env.ALLOWED_WARNING
    end, vim.diagnostic.get(0)))
  end)
  assert(unexpected == 0, file .. ":\n" .. editor:diagnostics())
end

editor:open("examples/sieve.carbon", "is_prime[")
editor:keys("K")
editor:see(Editor.other_windows, "array%(bool, 1000%)")
editor:command("CarbonShowAssembly")
editor:see(Editor.other_windows, "riscv64.*%sret")
assert(editor:messages() == "", editor:messages())
editor:stop()
io.stdout:write(("%d files are clean in Neovim\n"):format(#arg))
