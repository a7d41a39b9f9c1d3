local loop = [[
fn Square(x: f32) -> f32 { return x * x; }
fn Sum(a: array(f32, 999)*) -> f32 {
  var sum: f32 = 0.0;
  var i: i32 = 0;
  while (i < 999) {
    sum += Square((*a)[i]);
    ++i;
  }
  return sum;
}]]

local point = [[
class Point { var x: i32; var y: i32; }
fn Run() -> i32 {
  var point: Point = {.x = 3, .y = 4};
  let area: i32 = point.x * 1111;
  return area / (point.y - 4);
}]]

---A line for each hint, with the source line that it stands above.
local function hints(editor)
  return editor:call(function()
    local namespace = vim.api.nvim_create_namespace("carbon-analyzer.explanations")
    return vim.iter(vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })):map(function(mark)
      return ("%s: %s\n"):format(vim.fn.getline(mark[2] + 1), mark[4].virt_lines[1][2][1])
    end):join("")
  end)
end

local function current_line(editor)
  return editor:eval("getline('.')")
end

return function(case, Editor)
  case("remarks and cycles are at their source lines, as long as they are current", function(editor)
    editor:set({ cpu = "sifive-u74" })
    editor:write("loop.carbon", loop)
    editor:open("loop.carbon", "sum +=")
    editor:command("CarbonExplain")
    editor:see(hints, "while[^\n]*not vectorized")
    editor:see(hints, "while[^\n]*cycles a round[^\n]*bottleneck")
    editor:see(hints, "sum %+=[^\n]*inlined `Square`")
    editor:keys("x")
    editor:see(hints, "^$")
    editor:keys("u")
    editor:see(hints, "inlined")
    editor:command("CarbonExplain")
    editor:see(hints, "^$")
  end)

  case("a branch leads to its label and back, and the passes have a view", function(editor)
    editor:write("loop.carbon", loop)
    editor:open("loop.carbon", "sum +=")
    editor:command("CarbonShowAssembly")
    editor:see(Editor.other_windows, "repeats loop 1")
    editor:keys("<C-W>w/repeats<CR>%")
    editor:see(current_line, "^%.LBB0_1:.*# loop 1$")
    editor:keys("%")
    editor:see(current_line, "repeats loop 1")
    editor:command("CarbonShowPasses")
    editor:see(Editor.other_windows, "=== 1%. SROAPass.*\n%-%s+%%sum = alloca")
  end)

  case("a fault of a run leads to its line", function(editor)
    editor:write("my point.carbon", point)
    editor:open("my\\ point.carbon")
    editor:command("CarbonRun")
    editor:see(function()
      return editor:eval("getqflist()->string()")
    end, "error%[division%-by%-zero%]: 3333 is divided by zero")
    editor:keys("<CR>")
    editor:see(current_line, "return area")
    assert(editor:eval("col('.')") == 10 and editor:eval("winnr('$')") == 2)
  end)

  -- No package registry has nvim-dap, so a stand-in runs a debugger on what it is given.
  case("nvim-dap is given a program that a debugger can read", function(editor)
    editor:write("point.carbon", point)
    editor:open("point.carbon")
    editor:command("CarbonDebug")
    editor:see(Editor.messages, "needs the plugin nvim%-dap")
    editor:set({ debug = { stopOnEntry = true } })
    editor:call(function()
      local function run(launch)
        local command = { "gdb-multiarch", "-batch", "-nx", launch.program, "-ex", "break point.carbon:5" }
        vim.list_extend(command, { "-ex", "run", "-ex", "print area", "-ex", "print point.y" })
        local printed = vim.system(command, { cwd = launch.cwd }):wait().stdout
        vim.notify(("%s %s %s\n%s"):format(launch.type, launch.request, launch.stopOnEntry, printed))
      end
      package.loaded.dap = { adapters = { gdb = {}, python = {} }, run = run }
    end)
    editor:command("CarbonDebug")
    editor:see(Editor.messages, "gdb launch true.*= 3333\n.*= 4\n")
  end)
end
