"""Opens each test file of a checkout of carbon-lang in the language server, and compares its diagnostics with its
CHECK lines. It also follows names in the expected SemIR."""

from __future__ import annotations

import argparse
import random
import re
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from client import Client, Json

PHASES = ("lex", "parse", "check", "lower")
ERROR = 1
NAMES_PER_FILE = 5
DEFINED_NAME = re.compile(r"// CHECK:STDOUT: +(%[-+\w.]+): ")


def standing(diagnostic: Json) -> str | None:
    """`None` for one that has nothing to do with what the test expects."""
    if diagnostic["severity"] == ERROR:
        return "errors outside `fail_` parts"
    if diagnostic.get("code") == "unmet-expectation":
        return "unmet expectations"
    if diagnostic["message"].startswith("no `CHECK:STDERR`"):
        return "unexpected in `fail_` parts"
    return "expected" if diagnostic["message"].startswith("expected: ") else None


def names_that_lead_home(client: Client, uri: str, text: str, rng: random.Random) -> list[bool]:
    """For some instructions, whether the last use of each has that instruction as its definition."""
    lines = enumerate(text.split("\n") if "// CHECK:STDOUT: --- " in text else [])
    places = [{"line": n, "character": found.start(1)} for n, line in lines if (found := DEFINED_NAME.match(line))]
    outcomes = []
    for place in rng.sample(places, min(len(places), NAMES_PER_FILE)):
        params = {"textDocument": {"uri": uri}, "position": place, "context": {"includeDeclaration": False}}
        if uses := client.request("textDocument/references", params):
            targets = client.request("textDocument/definition", params | {"position": uses[-1]["range"]["start"]})
            outcomes.append([target["range"]["start"] for target in targets] == [place])
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--list", action="store_true", help="print each difference")
    parser.add_argument("--most-errors", type=int, help="fail if more files have errors outside `fail_` parts")
    arguments = parser.parse_args()
    root = arguments.checkout.resolve()
    paths = [path for phase in PHASES for path in sorted((root / "toolchain" / phase / "testdata").rglob("*.carbon"))]
    diagnostics: Counter[str] = Counter()
    files: Counter[str] = Counter()
    jumps: list[bool] = []
    rng = random.Random(1)
    with closing(Client(arguments.binary, root)) as client:
        for path in paths:
            text = path.read_bytes().decode(errors="replace")
            client.open(path.as_uri(), text)
            found = [(kind, it) for it in client.diagnostics(path.as_uri()) if (kind := standing(it))]
            diagnostics.update(kind for kind, _ in found)
            files.update({kind for kind, _ in found})
            for kind, it in found:
                if arguments.list and kind != "expected":
                    place = f"{path.relative_to(root)}:{it['range']['start']['line'] + 1}"
                    print(f"{place}: {kind}: {it.get('code')}: {it['message'].splitlines()[0]}")
            jumps += names_that_lead_home(client, path.as_uri(), text, rng)
            client.send("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})
    print(f"{len(paths)} test files; {sum(jumps)} of {len(jumps)} names in SemIR lead to their definition")
    for kind, count in sorted(diagnostics.items()):
        print(f"{kind}: {count} in {files[kind]} files")
    if arguments.most_errors is not None and files["errors outside `fail_` parts"] > arguments.most_errors:
        sys.exit(f"more than {arguments.most_errors} files have errors; `--list` shows them")


if __name__ == "__main__":
    main()
