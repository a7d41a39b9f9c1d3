-- The standard features, through Neovim's own keys.

return function(case, Editor)
  case("an overflow is reported, and cleared by an edit", function(editor)
    editor:open("sample.carbon", "+ 1")
    editor:see(Editor.diagnostics, "ERROR CompileTimeIntegerOverflow: +return %(2147483647")
    editor:keys("r-")
    editor:see_no(Editor.diagnostics, "CompileTimeIntegerOverflow")
  end)

  case("changes on disk take effect", function(editor)
    editor:open("sample.carbon")
    vim.fn.writefile({ "bits.carbon" }, editor.folder .. "/.ignore")
    editor:see(Editor.diagnostics, "ImportNotFound")
    vim.fn.mkdir(editor.folder .. "/new/deep", "p")
    vim.fn.rename(editor.folder .. "/bits.carbon", editor.folder .. "/new/deep/moved.carbon")
    editor:see_no(Editor.diagnostics, "ImportNotFound")
  end)

  case("a closed importer gets an error, and loses it", function(editor)
    local function files_with_errors()
      return editor:call(function()
        return vim.iter(vim.diagnostic.get()):map(function(found)
          return found.code .. " " .. vim.fs.basename(vim.api.nvim_buf_get_name(found.bufnr))
        end):join("\n")
      end)
    end
    editor:open("bits.carbon", "AndNot")
    editor:keys("iRenamed<Esc>")
    editor:see(files_with_errors, "NameNotFound sample.carbon")
    editor:keys("u")
    editor:see_no(files_with_errors, "NameNotFound")
  end)

  case("a hover shows a constant's value", function(editor)
    editor:open("sample.carbon", "* 7")
    editor:keys("K")
    editor:see(Editor.other_windows, "%f[%d]42%f[%D]")
  end)

  case("completion offers the names in scope", function(editor)
    editor:open("sample.carbon", "return low")
    editor:keys("OAnsw<C-x><C-o>")
    editor:see(Editor.text, "= 0;\n  Answer")
  end)

  case("a rename reaches a file that is not open", function(editor)
    editor:open("sample.carbon", "AndNot(value")
    editor:answer("Without")
    editor:keys("grn")
    editor:see(Editor.text, "Without%(value.*Without%(1023")
    editor:command("wall")
    assert(vim.startswith(vim.fn.readfile(editor.folder .. "/bits.carbon")[3], "fn Without("))
  end)

  case("a code action silences a warning", function(editor)
    editor:open("sample.carbon", "idle")
    editor:see(Editor.diagnostics, "UnusedBinding")
    editor:answer("^Allow")
    editor:keys("gra")
    editor:see_no(Editor.diagnostics, "UnusedBinding")
    editor:move_to("  // carbon-analyzer: allow(UnusedBinding)")
  end)

  case("settings apply without a restart", function(editor)
    editor:set({ dialect = "nightly" })
    editor:open("sample.carbon")
    editor:see(Editor.status, "Carbon nightly · bundled Core · riscv64")
    editor:see(Editor.virtual_text, "mask:")
    editor:call(function()
      -- The screen may be drawn between the server's call for new hints and their arrival.
      local refresh = vim.lsp.handlers["workspace/inlayHint/refresh"]
      vim.lsp.handlers["workspace/inlayHint/refresh"] = function(...)
        local result = refresh(...)
        vim.cmd("redraw!")
        return result
      end
      local hints = { parameter_names = false }
      require("carbon-analyzer").configure({ dialect = "2026-06", target = "riscv32", inlay_hints = hints })
    end)
    editor:see(Editor.status, "Carbon 2026%-06 · bundled Core · riscv32")
    editor:see_no(Editor.virtual_text, "mask:")
    editor:see(Editor.virtual_text, "= 511")
  end)

  case("unnamed buffers are checked apart, and can be written", function(editor)
    for _, text in ipairs({ "let big: i8 = 200;", "let small: u8 = 300;" }) do
      editor:keys((":enew | set filetype=carbon<CR>i%s<Esc>"):format(text))
      editor:see(Editor.diagnostics, "^ERROR IntTooLargeForType: " .. text .. "$")
    end
    editor:command("write saved.carbon")
    assert(editor:eval("bufname()") == "saved.carbon" and editor:eval("&modified") == 0)
    editor:keys('Oimport library "bits";<Esc>jcclet low: u8 = AndNot(1, 2);<Esc>:write<CR>')
    editor:see(Editor.diagnostics, "^ERROR ConversionFailure")
    assert(#vim.fn.readfile(editor.folder .. "/saved.carbon") == 2)
  end)
end
