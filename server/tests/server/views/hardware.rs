//! Custom instructions, odd widths in memory, and SPIR-V.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::client::{Client, position};
use crate::support::{Folder, Run, demo, require_worker};

const CONFIG: &str = "carbon-analyzer.toml";
const ON: &str = "--features=+xbitmanip";

/// A copy of the worked example.
fn example() -> Folder {
    require_worker();
    let folder = Folder::with(&[]);
    for name in [CONFIG, "bitmanip.carbon", "main.carbon"] {
        folder.write(name, fs::read(demo().join("../bitmanip").join(name)).unwrap());
    }
    folder
}

fn replace(folder: &Folder, name: &str, old: &str, new: &str) {
    assert!(folder.read(name).contains(old), "{old}");
    folder.write(name, folder.read(name).replacen(old, new, 1));
}

fn asm(folder: &Folder, function: &str, flags: &[&str]) -> String {
    let listing = folder.run(&[&["asm", "main.carbon", "--function", function], flags].concat()).success();
    listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn the_draft_instructions_encode_as_in_the_draft() {
    let folder = example();
    for (line, bytes) in [
        ("clz t0, a0", "93 12 05 02"),
        ("andc t1, a1, a2", "33 f3 c5 80"),
        ("grevi t2, a3, 24", "93 93 86 c1"),
        ("grevi t3, a4, 0", "13 1e 07 c0"),
        ("grevi t4, a5, 31", "93 9e f7 c1"),
        ("xor t0, t1, t2", "b3 42 73 00"),
    ] {
        assert_eq!(folder.run(&["encode", line]).success().trim(), bytes, "{line}");
    }
    for (line, complaint) in [
        ("grevi a0, a0, 32", "out of range"),
        ("grevi a0, a0, -1", "out of range"),
        ("clz t0, a0, a1", "too many operands"),
        ("andc t0, fa0, a1", "wrong register class"),
        ("grevy t0, a0, 1", "declares `grevi`"),
    ] {
        folder.run(&["encode", line]).assert_fails(1, complaint);
    }
}

#[test]
fn calls_and_matching_code_become_the_instructions_only_with_the_extension() {
    let folder = example();
    assert_eq!(folder.check(&[]), [""; 0]);
    for (function, instruction) in [("SwapBytes", "grevi a0, a0, 24"), ("Clear", "andc a0, a0, a1"), ("Log2", "clz a")]
    {
        assert!(asm(&folder, function, &[ON]).contains(instruction), "{}", asm(&folder, function, &[ON]));
        assert!(!asm(&folder, function, &[]).contains(instruction));
    }
    assert!(asm(&folder, "SwapBytes", &[ON, "--encodings"]).contains("grevi a0, a0, 24 # 13 15 85 c1"));
    let diff = asm(&folder, "Clear", &["--against", ON]);
    assert!(diff.contains("3 instructions") && diff.contains("2 instructions") && diff.contains("+ andc"), "{diff}");
    assert_eq!(
        folder.run(&["eval", "--in=main.carbon", "Grev(0x12345678, 7) == 0x482C6A1E"]).success(),
        "true: bool\n"
    );
    folder.run(&["asm", "main.carbon", ON, "--target=riscv64"]).assert_fails(2, "is for riscv32, not riscv64");
}

#[test]
fn an_immediate_that_does_not_fit_falls_back_to_the_body() {
    let folder = example();
    let functions =
        "fn Wide(a: u32) -> u32 { return Grev(a, 32); }\nfn Any(a: u32, k: u32) -> u32 { return Grev(a, k); }\n";
    folder.write("main.carbon", format!("import library \"bitmanip\";\n{functions}"));
    assert_eq!(folder.check(&[]), ["./main.carbon:2 immediate-out-of-range"]);
    assert!(!asm(&folder, "Wide", &[ON]).contains("grevi") && !asm(&folder, "Any", &[ON]).contains("grevi"));
}

#[test]
fn ratified_encodings_declared_as_custom_run_like_their_bodies() {
    let folder = example();
    replace(&folder, CONFIG, "imm = 0x020", "imm = 0x600");
    replace(&folder, CONFIG, "funct7 = 0x40", "funct7 = 0x20");
    let run = "fn Run() {\n  let a: u32 = Core.ReadChar() as u32;\n  Core.Print(Clz(a) as i32);\n  \
               Core.Print((a & ^(Core.ReadChar() as u32)) as i32);\n}\n";
    folder.write("main.carbon", format!("import Core library \"io\";\nimport library \"bitmanip\";\n{run}"));
    let listing = asm(&folder, "Run", &[ON]);
    assert!(listing.contains("clz") && listing.contains("andc"), "{listing}");
    for features in [ON, "--features="] {
        let run = folder.run_with_input(&["run", "main.carbon", "--target=riscv32", features], "cA");
        assert!(run.stderr.contains("toml:10: the encoding of `clz` overlaps `clz` of Zbb"), "{}", run.stderr);
        assert_eq!(run.success(), "25\n34\n");
    }
}

#[test]
fn a_truly_custom_instruction_is_named_in_place_of_a_run() {
    let folder = example();
    let run = "fn Run() -> i32 { return Grev(Core.ReadChar() as u32, 24) as i32; }\n";
    folder.write("main.carbon", format!("import Core library \"io\";\nimport library \"bitmanip\";\n{run}"));
    folder.run(&["run", "main.carbon", "--target=riscv32", ON]).assert_fails(2, "lacks `xbitmanip`");
}

#[test]
fn an_overlap_with_any_ratified_instruction_gets_one_warning() {
    require_worker();
    let folder = Folder::with(&[("a.carbon", "library \"a\";\n")]);
    let warnings = |targets: &str, fields: &str| {
        let extension = format!("[extensions.xa]\nsource = \"a.carbon\"\ntargets = [{targets}]\n");
        folder.write(CONFIG, format!("{extension}instructions.mine = {{ function = \"F\", {fields} }}\n"));
        let run = folder.run(&["check"]);
        run.stderr.lines().filter_map(|line| Some(line.split_once("toml:4: ")?.1.to_owned())).collect::<Vec<_>>()
    };
    let (narrow, both) = ("'riscv32'", "'riscv32', 'riscv64'");
    let aes64es = "format = 'R', opcode = 0x33, funct3 = 0, funct7 = 0x19";
    for (mnemonic, fields) in [
        ("aes64es", aes64es),
        ("amocas.w", "format = 'R', opcode = 0x2F, funct3 = 2, funct7 = 0x14"),
        ("hsv.w", "format = 'R', opcode = 0x73, funct3 = 4, funct7 = 0x35"),
        ("aes64ks1i", "format = 'I', opcode = 0x13, funct3 = 1, imm = '00110001_uuuu'"),
        ("sfence.w.inval", "format = 'I', opcode = 0x73, funct3 = 0, imm = 0x180"),
    ] {
        assert_eq!(warnings(both, fields), [format!("the encoding of `mine` overlaps the standard `{mnemonic}`")]);
    }
    assert_eq!(warnings(narrow, aes64es), [""; 0]);
    assert_eq!(warnings(both, "format = 'I', opcode = 0x67, funct3 = 5"), [""; 0]);
    assert_eq!(warnings(both, "format = 'I', opcode = 0x0B, funct3 = 0"), [""; 0]);
}

#[test]
fn encodings_are_shown_for_each_format_of_object() {
    require_worker();
    // It has a vtable, a call of a symbol that needs quotes, and a float in memory.
    let program = "base class B { virtual fn F(self) -> f64; }\ninterface I { fn G(self) -> f64; }\n\
                   impl B as I { fn G(self) -> f64 { return self.F() * (1.1 as f64); } }\n\
                   fn H() -> f64 { var b: B = {}; return b.(I.G)(); }\n";
    let folder = Folder::with(&[("a.carbon", program)]);
    for target in ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc", "x86_64-apple-macosx", "riscv64"] {
        let listing = folder.run(&["asm", "a.carbon", "-O0", "--source", "--encodings", "--target", target]).success();
        let is_instruction = |line: &&str| line.strip_prefix("    ").is_some_and(|it| !it.starts_with('.'));
        let has_bytes =
            |line: &str| line.rsplit(' ').next().is_some_and(|it| it.len() == 2) && line.contains(['#', '/']);
        assert!(listing.contains("ret") && listing.lines().filter(is_instruction).all(has_bytes), "{listing}");
    }
}

#[test]
fn a_bad_declaration_is_reported_at_its_line() {
    for (old, new, complaint) in [
        ("funct7 = 0x40", "funct7 = 0x80", "toml:24: in `extensions`: in `xbitmanip`: in `andc`: `funct7` is a number"),
        ("funct7 = 0x40", "func7 = 0x40", "toml:24: in `extensions`: in `xbitmanip`: in `andc`: unknown key `func7`"),
        ("funct7 = 0x40", "", "toml:18: in `extensions`: in `xbitmanip`: in `andc`: the key `funct7` is missing"),
        ("1100000_uuuuu", "110000u_0uuuu", "toml:32: in `extensions`: in `xbitmanip`: in `grevi`: `imm` is 12 bits"),
        ("opcode = 0x33", "opcode = 0x32", "toml:22:"),
        ("bitmanip.carbon", "gone.carbon", "toml:7: in `extensions`: in `xbitmanip`: `gone.carbon` is no file"),
    ] {
        let folder = example();
        replace(&folder, CONFIG, old, new);
        folder.run(&["check"]).assert_fails(2, complaint);
    }
    let folder = example();
    replace(&folder, CONFIG, "\"AndC\"", "\"Swap\"");
    assert_eq!(folder.check(&[]), ["./bitmanip.carbon:0 invalid-instruction"]);
    folder.run(&["asm", "main.carbon", ON]).assert_fails(2, "toml:20: `Swap` has 3 parameters");
    replace(&folder, CONFIG, "imm = 0x020", "imm = 0xC01");
    assert!(folder.run(&["check"]).stderr.contains("`grevi` overlaps `clz` of xbitmanip"));
}

#[test]
fn the_editor_shows_and_explains_a_custom_instruction() {
    let folder = example();
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&uri, &folder.read("main.carbon"));
    let params = json!({"textDocument": {"uri": uri}, "position": position(3, 5), "features": "+xbitmanip"});
    let view = client.result("carbon-analyzer/codeView", params);
    assert!(view["text"].as_str().unwrap().contains("grevi"), "{view}");
    let explained = client.result("carbon-analyzer/explain", json!({"textDocument": {"uri": uri}, "word": "grevi"}));
    assert!(explained["markdown"].as_str().unwrap().contains("Custom extension: xbitmanip"));
    let targets = client.result("carbon-analyzer/targets", json!({"textDocument": {"uri": uri}}));
    assert_eq!((&targets["target"], &targets["features"][0]["name"]), (&json!("riscv32"), &json!("xbitmanip")));
}

#[test]
fn odd_widths_are_stored_as_the_setting_says() {
    require_worker();
    let text = "import Core library \"io\";\nfn Store(p: i24*, v: i24) { *p = v; }\nclass C { var a: i24; var b: i8; }\n\
                fn Run() { var c: C = {.a = 0, .b = 7}; Store(&c.a, -3); Core.Print(c.a as i32); Core.Print(c.b); }\n";
    for (setting, store, size) in [("packed", "store i24", "size 4"), ("extended", "store i32", "size 5")] {
        let folder = Folder::with(&[("a.carbon", text), (CONFIG, &format!("odd-integers = \"{setting}\""))]);
        assert!(folder.run(&["ir", "a.carbon", "--function=Store"]).success().contains(store), "{setting}");
        assert_eq!(folder.run(&["run", "a.carbon", "-O0", "--target=riscv64"]).success(), "-3\n7\n");
        let (mut client, uri) = (Client::in_folder(&folder), folder.uri("a.carbon"));
        client.open(&uri, text);
        let hover = client.at("textDocument/hover", &uri, 2, 6);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(size), "{hover}");
    }
}

#[test]
fn spirv_modules_are_linked_pruned_and_valid() {
    require_worker();
    let main = "import Core library \"io\";\nimport library \"lib\";\n\
                fn Scale(data: array(f32, 64)*, by: f32) { for (i: i32 in Core.Range(64)) { (*data)[i] = Times((*data)[i], by); } }\n\
                fn Wide(a: f64) -> f64 { return a * a; }\nfn Talk() { Core.Print(1); }\n";
    let library = "library \"lib\";\nfn Times(a: f32, b: f32) -> f32 { return a * b; }\nfn Unused() {}\n";
    let folder = Folder::with(&[("main.carbon", main), ("lib.carbon", library)]);
    let spirv = |function, flags: &[&str]| {
        folder.run(&[&["asm", "main.carbon", "--target=spirv64", "--function", function], flags].concat())
    };
    let kernel = spirv("Scale", &["--workgroup-size=8,4", "-O0"]).success();
    assert!(kernel.contains("OpEntryPoint Kernel") && kernel.contains("LocalSize 8 4 1"), "{kernel}");
    assert!(kernel.contains("OpFMul") && !kernel.contains("Unused"), "{kernel}");
    for (function, flags) in [
        ("Scale", ["--workgroup-size=64", "-O0"]),
        ("Scale", ["--workgroup-size=64", "-O2"]),
        ("Wide", ["--features=+float64", "-O2"]),
    ] {
        spirv(function, &[&["--output=out.spv"], &flags[..]].concat()).success();
        Run::from(
            Command::new("spirv-val")
                .args(["--target-env", "opencl2.2"])
                .arg(folder.path().join("out.spv"))
                .output()
                .unwrap(),
        )
        .success();
    }
    spirv("Wide", &[]).assert_fails(1, "error[unsupported-by-target]");
    spirv("Wide", &[]).assert_fails(1, "--> main.carbon:4:");
    spirv("Talk", &[]).assert_fails(1, "--> main.carbon:5:");
}

#[test]
fn the_optimizer_brings_nothing_into_spirv_that_it_lacks() {
    require_worker();
    let functions = "fn Sum(n: T) -> T { var s: T = 0; var i: T = 0; while (i < n) { s += i * i; ++i; } return s; }
        fn Mirror(var a: T) -> T {
          var r: T = 0;
          for (_: i32 in Core.Range(WIDTH)) { r = (r << 1) | (a & 1); a >>= 1; }
          return r;
        }
        fn Reverse(a: T) -> T = \"int.bit_reverse\";
        fn Reversed(a: T) -> T { return Reverse(a); }\n";
    let folder = Folder::with(&[(CONFIG, "extension-builtins = true")]);
    for width in ["8", "32", "64"] {
        folder.write(
            "a.carbon",
            format!("import Core library \"range\";\nalias T = u{width};\n{}", functions.replace("WIDTH", width)),
        );
        for (function, level) in [("Sum", "-O2"), ("Mirror", "-O3"), ("Reversed", "-O0"), ("Reversed", "-O2")] {
            let arguments = ["asm", "a.carbon", "--target=spirv64", "--output=out.spv", "--function", function, level];
            folder.run(&arguments).success();
            Run::from(
                Command::new("spirv-val")
                    .args(["--target-env", "opencl2.2"])
                    .arg(folder.path().join("out.spv"))
                    .output()
                    .unwrap(),
            )
            .success();
        }
    }
    // The optimizer folds the shifts that stand for a reversal.
    folder.write("a.carbon", "fn Reverse(a: u32) -> u32 = \"int.bit_reverse\";\nfn F() -> u32 { var a: u32 = 0x1234_5678; return Reverse(a); }\n");
    let folded = folder.run(&["ir", "a.carbon", "--target=spirv64", "--function=F", "-O2"]).success();
    assert!(folded.contains(&format!("ret i32 {}", 0x1234_5678_u32.reverse_bits())), "{folded}");
}
