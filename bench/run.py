"""Times each request and subcommand on several workspaces. docs/reference/performance.md gives the method."""

from __future__ import annotations

import argparse
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from client import Client, Json
from shapes import SHAPES, TAIL, application, long_file

ROUNDS = 7
Times = dict[str, float]

AT_CALLEE = "hover definition references documentHighlight prepareRename rename selectionRange codeAction".split()
OF_DOCUMENT = "documentSymbol foldingRange codeLens semanticTokens/full formatting".split()
OF_SCREEN = "inlayHint semanticTokens/range".split()


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def place(line: int, character: int) -> Json:
    return {"line": line, "character": character}


@contextmanager
def workspace(files: dict[str, str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in (files | {"carbon-analyzer.toml": 'language = "nightly"\n'}).items():
            (path := Path(scratch, name)).parent.mkdir(exist_ok=True)
            path.write_text(text)
        yield Path(scratch)


class Editor:
    """Has `main.carbon` open, in a workspace that is loaded."""

    def __init__(self, binary: Path, root: Path) -> None:
        text = (root / "main.carbon").read_text()
        self.uri, self.line = (root / "main.carbon").as_uri(), text[: text.rindex(TAIL)].count("\n")
        self.top = text[: re.search(r"^(?!import)", text, re.MULTILINE).start()].count("\n")  # type: ignore[union-attr]
        self.signature = text[: text.rindex("fn Target")].count("\n")
        before, has_impl, _ = text.partition("impl as Sized")
        self.interface = place(before.count("\n"), 12) if has_impl else None
        self.edits = 0
        start = time.perf_counter()
        self.client = Client(binary, root)
        self.client.open(self.uri, text)
        assert not (found := self.client.diagnostics(self.uri)), found[0]
        self.opening = (time.perf_counter() - start) * 1000
        self.client.request("workspace/symbol", {"query": "Target"})

    def close(self) -> None:
        self.client.close()

    def replace(self, start: Json, end: Json, text: str) -> None:
        self.client.change(self.uri, {"range": {"start": start, "end": end}, "text": text})
        self.client.diagnostics(self.uri)

    def edit_body(self) -> None:
        self.edits += 1
        self.replace(place(self.line, 22), place(self.line, 99), f"{self.edits % 9 + 1});  // {self.edits}")

    def edit_signature(self) -> None:
        self.edits += 1
        more = f"extra{self.edits}: i32"
        self.replace(place(self.signature, 19), place(self.signature, 99), f", unused {more}) -> i64 {{")

    def add_and_remove_declaration(self) -> None:
        self.edits += 1
        added = f"class Added{self.edits} {{ fn Get(unused self) -> i32 {{ return {self.edits}; }} }}\n"
        self.replace(place(self.top, 0), place(self.top, 0), added)
        self.replace(place(self.top, 0), place(self.top + 1, 0), "")

    def after_edit(self, method: str, **params: Json) -> list[float]:
        """Nothing that depends on the edited body can be remembered from the round before."""
        at = place(self.line, 12)
        common = {
            "textDocument": {"uri": self.uri},
            "position": at,
            "positions": [at],
            "range": {"start": at, "end": at},
        }
        common |= {"context": {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1, "isRetrigger": False}}
        common |= {"newName": "Renamed", "options": {"tabSize": 2, "insertSpaces": True}}
        self.client.request(method, common | params)
        times = []
        for _ in range(params.get("rounds", ROUNDS)):
            self.edit_body()
            times.append(milliseconds(partial(self.client.raw_request, method, common | params)))
        return times


def editor_times(binary: Path, root: Path) -> Times:
    with closing(Editor(binary, root)) as editor:
        screen = {"start": place(max(editor.line - 50, 0), 0), "end": place(editor.line + 2, 0)}
        runs = {"open": [editor.opening], "body edit": [milliseconds(editor.edit_body) for _ in range(ROUNDS)]}
        runs |= {it: editor.after_edit(f"textDocument/{it}") for it in AT_CALLEE + OF_DOCUMENT}
        runs["rename to a name in use"] = editor.after_edit("textDocument/rename", newName="Size", rounds=3)
        runs |= {it: editor.after_edit(f"textDocument/{it}", range=screen) for it in OF_SCREEN}
        call = {"start": place(editor.line, 10), "end": place(editor.line, 24)}
        runs["refactor a selection"] = editor.after_edit("textDocument/codeAction", range=call)
        imports = {"diagnostics": [], "only": ["source.organizeImports"]}
        runs["organize imports"] = editor.after_edit("textDocument/codeAction", context=imports)
        end = place(editor.line + 1, 15)
        runs["onTypeFormatting"] = editor.after_edit("textDocument/onTypeFormatting", position=end, ch=";")
        if editor.interface is not None:
            at = {"textDocument": {"uri": editor.uri}, "position": editor.interface}
            (item,) = editor.client.request("textDocument/prepareTypeHierarchy", at)
            runs |= {it: editor.after_edit(f"typeHierarchy/{it}", item=item) for it in ("supertypes", "subtypes")}
        runs["completion"] = editor.after_edit("textDocument/completion")
        runs["signatureHelp"] = editor.after_edit("textDocument/signatureHelp", position=place(editor.line, 16))
        runs["workspace/symbol"] = editor.after_edit("workspace/symbol", query="Fold")
        runs["codeView"] = editor.after_edit("carbon-analyzer/codeView", rounds=3)
        runs["signature edit"] = [milliseconds(editor.edit_signature) for _ in range(ROUNDS)]
        runs["new declaration"] = [milliseconds(editor.add_and_remove_declaration) / 2 for _ in range(ROUNDS)]
    return {name: statistics.median(times) for name, times in runs.items()}


def command(binary: Path, root: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([binary.resolve(), *arguments], cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0 or (arguments[0] == "fmt" and done.returncode == 1), done.stdout + done.stderr
    return done


def command_times(binary: Path, root: Path) -> Times:
    lines = [
        "check",
        "fmt --check",
        "eval Step(1,2) --in=main.carbon",
        "ir main.carbon",
        "asm main.carbon --function=Target",
    ]
    runs = {it: [milliseconds(partial(command, binary, root, *it.split())) for _ in range(3)] for it in lines}
    return {f"`{line.split()[0]}`": statistics.median(times) for line, times in runs.items()}


def shapes(binary: Path, seed: int, names: list[str]) -> None:
    columns: dict[str, list[Times]] = {}
    for name in names:
        write, size = SHAPES[name]
        for scaled in (size // 10, size):
            with workspace(write(scaled, random.Random(seed))) as root:
                columns.setdefault(name, []).append(editor_times(binary, root) | command_times(binary, root))
    print("| Milliseconds, small / large | " + " | ".join(columns) + " |\n|---" + "|--:" * len(columns) + "|")
    for row in next(iter(columns.values()))[0]:
        # Not every shape has an interface for the type hierarchy.
        pairs = ([it[row] for it in pair if row in it] for pair in columns.values())
        cells = (" / ".join(f"{it:.{int(it < 10)}f}" for it in pair) for pair in pairs)
        print(f"| {row} | " + " | ".join(cells) + " |")


def views(binary: Path, seed: int) -> None:
    """The viewed function has a loop, and calls three others, which change after every fourth edit."""
    rng = random.Random(seed)
    files = long_file(10_000, rng)
    loop = "  for (i: i32 in Core.Range(50)) { total = Step(total, i); }\n"
    files["main.carbon"] = files["main.carbon"].replace(TAIL, loop + TAIL)
    callees = re.findall(r"fn (Fold\w+)", files["main.carbon"])
    times: dict[str, list[float]] = {"the same callees": [], "other callees": []}
    with workspace(files) as root, closing(Editor(binary, root)) as editor:
        params = {"textDocument": {"uri": editor.uri}, "position": place(editor.line, 2)}
        show = partial(editor.client.request, "carbon-analyzer/codeView", params)
        show()
        for _ in range(50):
            calls = " + ".join(f"{callee}(total, seed)" for callee in rng.sample(callees, 3))
            for number in range(4):
                edit = partial(editor.replace, place(editor.line, 10), place(editor.line, 999), f"{calls} + {number};")
                times["the same callees" if number else "other callees"].append(milliseconds(edit) + milliseconds(show))
    for name, runs in times.items():
        median, p95 = statistics.median(runs), statistics.quantiles(runs, n=20)[-1]
        print(f"edit to assembly in 10,000 lines, with {name}: median {median:.1f} ms, p95 {p95:.1f} ms")


def small_program(binary: Path, _: int) -> None:
    root = Path(__file__).resolve().parents[1] / "testdata/programs/optionals"
    for subcommand in ("check", "asm"):
        times = [milliseconds(partial(command, binary, root, subcommand, "main.carbon")) for _ in range(31)]
        print(f"`{subcommand}` of a small program: {statistics.median(times):.1f} ms")


def interpreter(binary: Path, _: int) -> None:
    text = (
        "fn Fib(n: i32) -> i32 { return if n < 2 then n else Fib(n - 1) + Fib(n - 2); }\n"
        "fn Mix(count: i32) -> u32 {\n  var cells: array(u32, 64);\n  var x: u32 = 1;\n  var i: i32 = 0;\n"
        "  while (i < count) { x = x * 31 + 7; cells[i % 64] = x; x ^= cells[i % 64] >> 3; ++i; }\n  return x;\n}\n"
    )
    with workspace({"main.carbon": text}) as root:
        for expression in ("Fib(31)", "Mix(3000000)"):
            start = time.perf_counter()
            steps = int(command(binary, root, "eval", "--steps", "--in=main.carbon", expression).stderr.split()[0])
            print(f"`{expression}`: {steps / (time.perf_counter() - start) / 1e6:.0f} million steps a second")


def memory(binary: Path, seed: int) -> None:
    with workspace(application(10_000, random.Random(seed))) as root, closing(Editor(binary, root)) as editor:
        sizes = []
        for _ in range(10):
            for _ in range(500):
                editor.add_and_remove_declaration()
            sizes.append(f"{editor.client.megabytes():.0f}")
    print(f"megabytes after each 1,000 edits of declarations: {', '.join(sizes)}")


def scale(binary: Path, seed: int) -> None:
    for lines in (2_000, 1_000_000):
        with workspace(application(lines, random.Random(seed))) as root, closing(Editor(binary, root)) as editor:
            median = statistics.median(milliseconds(editor.edit_body) for _ in range(200))
            print(f"body edit in {lines:,} lines: {median:.2f} ms, {editor.client.megabytes():.0f} MB")


def split_test(parts: int) -> str:
    """Each part has 10 lines of code and 990 of SemIR."""
    code = "".join(f"fn F{n}(a: i32) -> i32 {{ return a; }}\n" for n in range(9))
    body = [f"  %a.loc2_7.{n + 1}: %i32 = name_ref a, %a.loc2_7.{n} [concrete = constants.%i32]" for n in range(984)]
    dump = ["constants {", "  %i32: type = class_type @Int [concrete]", "}", "fn @F0() {", *body, "}"]
    text = "// INCLUDE-FILE: included.carbon\n// AUTOUPDATE\n"
    text += "".join(f'// --- p{n}.carbon\nlibrary "p{n}";\n{code}' for n in range(parts))
    return text + "".join(f"// CHECK:STDOUT: {line}\n" for n in range(parts) for line in [f"--- p{n}.carbon", *dump])


def test_file(binary: Path, _: int) -> None:
    text = split_test(100)
    at = place(text.count("\n") - 2, 20)
    with workspace({"included.carbon": 'library "included";\n'}) as root, closing(Client(binary, root)) as client:
        client.open(uri := (root / "test.carbon").as_uri(), text)
        assert not (found := client.diagnostics(uri)), found[0]

        def edit(number: int) -> None:
            client.change(uri, {"range": {"start": place(4, 23), "end": place(4, 99)}, "text": f"return a+{number};}}"})
            client.diagnostics(uri)

        params = {"textDocument": {"uri": uri}, "position": at, "context": {"includeDeclaration": True}}
        times: dict[str, list[float]] = {}
        for number in range(ROUNDS):
            times.setdefault("edit", []).append(milliseconds(partial(edit, number)))
            for name in "hover definition references documentLink documentSymbol foldingRange".split():
                request = partial(client.raw_request, f"textDocument/{name}", params)
                times.setdefault(name, []).append(milliseconds(request))
                assert client.request(f"textDocument/{name}", params), name
    medians = ", ".join(f"{name} {statistics.median(runs):.1f}" for name, runs in times.items())
    print(f"milliseconds in a split test of 100,000 lines: {medians}")


def closed_files(binary: Path, _: int) -> None:
    """100 closed files of 1,000 lines call one function of the open library."""
    code = "".join(f"fn F{n}(a: i32) -> i32 {{\n  let b: i32 = a * 2;\n  return b + {n};\n}}\n" for n in range(249))
    caller = f'import library "shared";\nfn Caller() {{ Shared(); }}\n{code}'
    library = 'library "shared";\nfn Shared();\n'
    files = {f"c{n}.carbon": f'library "c{n}";\n{caller}' for n in range(100)} | {"shared.carbon": library}
    times: dict[str, list[float]] = {"the first report": [], "the last report": [], "an edit meanwhile": []}
    with workspace(files) as root, closing(Client(binary, root)) as client:
        client.open(uri := (root / "shared.carbon").as_uri(), library)
        client.diagnostics(uri)

        def declare(parameters: str) -> None:
            line = {"start": place(1, 0), "end": place(1, 99)}
            client.change(uri, {"range": line, "text": f"fn Shared({parameters});"})
            client.diagnostics(uri)

        def await_reports(count: int) -> None:
            for _ in range(count):
                client.receive(lambda message: b"publishDiagnostics" in message and b'"version"' not in message)

        for _ in range(ROUNDS):
            first = milliseconds(partial(declare, "a: i32")) + milliseconds(partial(await_reports, 1))
            times["the first report"].append(first)
            times["the last report"].append(first + milliseconds(partial(await_reports, 99)))
            declare("a: i32, b: i32")
            await_reports(1)
            times["an edit meanwhile"].append(milliseconds(partial(declare, "")))
            await_reports(100)
    medians = ", ".join(f"{name} {statistics.median(runs):.1f}" for name, runs in times.items())
    print(f"milliseconds from a signature's edit, with 100,000 closed lines: {medians}")


def main() -> None:
    parts = (views, small_program, interpreter, memory, scale, test_file, closed_files)
    others = {it.__name__.replace("_", "-"): it for it in parts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("names", nargs="*", help=f"default: all of {', '.join([*SHAPES, *others])}")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    names = arguments.names or [*SHAPES, *others]
    if chosen := [name for name in names if name not in others]:
        shapes(arguments.binary, arguments.seed, chosen)
    for name in filter(others.__contains__, names):
        others[name](arguments.binary, arguments.seed)


if __name__ == "__main__":
    main()
