if vim.g.loaded_carbon_analyzer then
  return
end
vim.g.loaded_carbon_analyzer = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("carbon-analyzer: this plugin needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

---The work is in a module that loads on first use.
---@param name string
---@param options vim.api.keyset.user_command
local function command(name, options)
  vim.api.nvim_create_user_command(name, function(call)
    require("carbon-analyzer.commands")[name](call)
  end, options)
end

---@param lead string
---@param line string
local function complete(lead, line)
  return require("carbon-analyzer.code_view.options").complete(lead, line)
end

command("CarbonShowAssembly", { desc = "Show the assembly of the function at the cursor" })
command("CarbonShowIR", { desc = "Show the LLVM IR of the function at the cursor" })
command("CarbonShowPasses", { desc = "Show how each of LLVM's passes changes the function at the cursor" })
command("CarbonExplain", { desc = "Turn the optimizer's remarks and the cycles of loops on or off" })
command("CarbonView", { desc = "Change the code view's options", nargs = "*", bang = true, complete = complete })
command("CarbonDiff", { desc = "Compare the code view with other options", nargs = "*", complete = complete })
command("CarbonEval", { desc = "Evaluate the selection or an expression", nargs = "?", range = true })
command("CarbonRun", { desc = "Run the program in a terminal", nargs = "*", complete = complete })
command("CarbonDebug", { desc = "Debug the program with nvim-dap" })
command("CarbonCheck", { desc = "Check the whole workspace, and list its problems" })
command("CarbonTour", { desc = "Open an example that leads to a value, a warning and the assembly" })
command("CarbonRestart", { desc = "Restart the Carbon language server" })
command("CarbonLog", { desc = "Show the log of language servers" })

-- Not `on_attach`, which would replace the one that the user gives to every server.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("carbon-analyzer", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "carbon_analyzer" then
      require("carbon-analyzer.attach")(client, event.buf)
    end
  end,
})

vim.lsp.enable("carbon_analyzer")
