"""Valid workspaces of unusual shapes. Each grows in step with its `size`.

`main.carbon` is the file that is open. It defines `Target`, whose body ends in `TAIL`: the place of edits and requests.
Every shape declares `Step` somewhere, which is what references and rename are asked about.
"""

from __future__ import annotations

import random
from collections.abc import Callable

Files = dict[str, str]

TAIL = "  total = Step(total, 1);\n  return total;\n}\n"
STEP = "// Mixes two numbers.\nfn Step(a: i64, b: i64) -> i64 { return (a ^ b) + 3; }\n"


def target(body: str = "") -> str:
    return f"fn Target(seed: i64) -> i64 {{\n  var total: i64 = seed;\n{body}{TAIL}"


def statement(rng: random.Random, number: int, callee: str) -> str:
    constant = rng.randrange(2, 99)
    return rng.choice(
        [
            f"  let v{number}: i64 = (total & {constant}) * seed;\n  total += v{number};\n",
            f"  if (total > seed + {constant}) {{\n    total = {callee}(total, seed);\n  }}\n",
            f"  while (total > {constant} * seed) {{\n    total = total / 2 - 1;\n  }}\n",
            f"  for (i: i32 in Core.Range({constant})) {{\n    total ^= seed << (i % 8);\n  }}\n",
        ]
    )


def declarations(rng: random.Random, name: str, lines: int) -> str:
    """Functions, classes and impls in the proportions of an application."""
    text, callee, number = "", "Step", 0
    while text.count("\n") < lines:
        number += 1
        own = f"{name}N{number}"
        body = "".join(statement(rng, index, callee) for index in range(rng.randrange(2, 8)))
        text += f"// Folds `seed`.\nfn Fold{own}(seed: i64, start: i64) -> i64 {{\n  var total: i64 = start;\n{body}"
        text += "  return total + seed;\n}\n\n"
        callee = rng.choice(["Step", f"Fold{own}"])
        if number % 3 == 0:
            text += (
                f"class Pair{own} {{\n  fn Sum(self) -> i64 {{ return {callee}(self.left, self.right); }}\n"
                f"  impl as Sized {{\n    fn Size(self) -> i64 {{ return self.left; }}\n  }}\n"
                "  var left: i64;\n  var right: i64;\n}\n\n"
            )
    return text


BASE = f'library "base";\n\n{STEP}\ninterface Sized {{ fn Size(self) -> i64; }}\n'


def imports_with_uses(name: str, libraries: list[int]) -> str:
    imports = "".join(f'import library "{it}";\n' for it in ["base", *(f"lib{it}" for it in libraries)])
    return imports + "".join(f"alias From{it}In{name} = FoldL{it}N1;\n" for it in libraries)


def application(size: int, rng: random.Random) -> Files:
    """`size` lines in libraries of 1,000."""
    files = {"base.carbon": BASE}
    for number in range(size // 1000):
        imports = imports_with_uses(f"L{number}", rng.sample(range(number), min(number, 3)))
        files[f"lib{number}.carbon"] = f'library "lib{number}";\n{imports}{declarations(rng, f"L{number}", 1000)}'
    imports = imports_with_uses("Main", [size // 1000 - 1])
    return files | {"main.carbon": imports + declarations(rng, "Main", 1000) + target()}


def long_file(size: int, rng: random.Random) -> Files:
    """`size` lines in one file."""
    return {"base.carbon": BASE, "main.carbon": f'import library "base";\n{declarations(rng, "M", size)}{target()}'}


def huge_function(size: int, rng: random.Random) -> Files:
    """`size` statements in one body."""
    return {"main.carbon": STEP + target("".join(statement(rng, number, "Step") for number in range(size)))}


def tiny_files(size: int, _: random.Random) -> Files:
    """`size` libraries of one function, each imported by another."""
    files = {"base.carbon": BASE}
    for number in range(1, size + 1):
        inner = [it for it in (2 * number, 2 * number + 1) if it <= size]
        imports = "".join(f'import library "t{it}";\n' for it in inner)
        calls = "".join(f" + F{it}(n)" for it in inner)
        function = f"fn F{number}(n: i64) -> i64 {{ return Step(n, n){calls}; }}\n"
        files[f"d{number % 50}/t{number}.carbon"] = f'library "t{number}";\nimport library "base";\n{imports}{function}'
    return files | {"main.carbon": 'import library "base";\nimport library "t1";\n' + target("  total = F1(total);\n")}


def deep_generics(size: int, _: random.Random) -> Files:
    """`size` generic functions in chains of 40, each of which wraps its argument's type once more."""
    text = (
        f"{STEP}interface Depth {{ fn Get() -> i64; }}\nimpl i64 as Depth {{ fn Get() -> i64 {{ return 0; }} }}\n"
        "class Box(unused T: type) {}\n"
        "impl forall [T: Depth] Box(T) as Depth { fn Get() -> i64 { return T.Get() + 1; } }\n"
    )
    for number in range(size):
        result = f"G{number - 1}(Box(T))" if number % 40 else "T.Get()"
        text += f"fn G{number}(generic T: Depth) -> i64 {{ return {result}; }}\n"
    return {"main.carbon": text + target("".join(f"  total += G{it}(i64);\n" for it in range(39, size, 40)))}


def many_impls(size: int, _: random.Random) -> Files:
    """`size` impls of one interface, each with a use: for classes, for generic classes and for specifics of one class."""
    text = f"{STEP}interface Coded {{ fn Code() -> i64; }}\nclass Tag(unused N: i32) {{}}\n"
    for number in range(size):
        declaration, implemented, type_ = [
            (f"class C{number} {{}}\n", f"C{number}", f"C{number}"),
            (f"class C{number}(unused T: type) {{}}\n", f"forall [T: type] C{number}(T)", f"C{number}(i32)"),
            ("", f"Tag({number})", f"Tag({number})"),
        ][number % 3]
        text += f"{declaration}impl {implemented} as Coded {{ fn Code() -> i64 {{ return {number}; }} }}\n"
        text += f"fn Use{number}() -> i64 {{ return {type_}.(Coded.Code)(); }}\n"
    return {"main.carbon": text + target()}


def table(size: int, rng: random.Random) -> Files:
    """An array of `size` literals."""
    rows = "".join("  " + " ".join(f"{rng.randrange(9999)}," for _ in range(10)) + "\n" for _ in range(size // 10))
    text = f"{STEP}var table: array(i32, {size}) = (\n{rows});\n"
    return {"main.carbon": text + target(f"  total += table[(seed % {size}) as i32];\n")}


def operator_chain(size: int, rng: random.Random) -> Files:
    """A sum of `size` terms, and an `else if` chain a tenth as long."""
    terms = "".join(f"\n      + seed * {rng.randrange(2, 99)}" for _ in range(size))
    branches = " else ".join(f"if (seed == {it}) {{\n    total += {it};\n  }}" for it in range(size // 10))
    return {"main.carbon": STEP + target(f"  total = total{terms};\n  {branches}\n")}


# With the larger of the two sizes that each is measured at. The other is a tenth of it.
SHAPES: dict[str, tuple[Callable[[int, random.Random], Files], int]] = {
    "application": (application, 100_000),
    "long-file": (long_file, 10_000),
    "huge-function": (huge_function, 2_000),
    "tiny-files": (tiny_files, 5_000),
    "deep-generics": (deep_generics, 2_000),
    "many-impls": (many_impls, 2_000),
    "table": (table, 100_000),
    "operator-chain": (operator_chain, 5_000),
}
