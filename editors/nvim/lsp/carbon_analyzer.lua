local server = require("carbon-analyzer.server")
local settings = require("carbon-analyzer.settings")

---@type vim.lsp.Config
return {
  filetypes = { "carbon" },

  -- Not calling `on_dir` leaves the buffer without a client.
  root_dir = function(buffer, on_dir)
    if server.check_installed() then
      local root = vim.fs.root(buffer, { "carbon-analyzer.toml", ".git" })
      require("carbon-analyzer.untitled").name_if_unnamed(buffer)
      on_dir(root)
    end
  end,

  -- Functions, so that the settings are read when the server starts and not when the plugin loads.
  cmd = function(dispatchers)
    return vim.lsp.rpc.start({ server.program(), "lsp" }, dispatchers)
  end,

  before_init = function(params)
    params.initializationOptions = settings.for_server()
  end,

  handlers = {
    ["textDocument/inlayHint"] = require("carbon-analyzer.hints"),
    ["carbon-analyzer/changed"] = function()
      vim.api.nvim_exec_autocmds("User", { pattern = "CarbonAnalyzerChanged", modeline = false })
    end,
  },

  -- The server's completions and lenses name these.
  commands = {
    ["carbon-analyzer.showSignature"] = function()
      -- The snippet has yet to place the cursor.
      vim.schedule(function()
        vim.lsp.buf.signature_help({ focus = false, silent = true })
      end)
    end,
    ["carbon-analyzer.complete"] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
    ["carbon-analyzer.showCodeView"] = function(command)
      local params = assert(command.arguments)[1] --[[@as { position: lsp.Position, view: string? }]]
      vim.lsp.util.show_document(
        { uri = vim.uri_from_bufnr(0), range = { start = params.position, ["end"] = params.position } },
        assert(server.client(0)).offset_encoding
      )
      require("carbon-analyzer.code_view").show({ view = params.view or "assembly" })
    end,
    ["carbon-analyzer.run"] = function(_, context)
      require("carbon-analyzer.run")(context.bufnr, {})
    end,
    ["carbon-analyzer.debug"] = function(_, context)
      require("carbon-analyzer.debug")(context.bufnr)
    end,
  },
}
