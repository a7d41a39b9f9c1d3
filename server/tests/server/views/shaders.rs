//! Shaders for Vulkan: the validator reads them, and Mesa's software driver runs one.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use super::code::folder_with;
use super::editor::{assert_refused, text};
use crate::client::{Client, position};
use crate::support::{Folder, Run, demo, require_worker, run_in};

const CONFIG: (&str, &str) = ("carbon-analyzer.toml", "extension-builtins = true\ntarget = \"vulkan\"\n");
const HEADER: &str = "import Core library \"spirv\";\nimport Core library \"io\";\nalias Spirv = Core.Spirv;\n";

fn examples() -> PathBuf {
    require_worker();
    demo().with_file_name("shaders")
}

fn tool(name: &str, arguments: &[&str]) -> String {
    Run::from(Command::new(name).args(arguments).output().unwrap()).success()
}

/// Writes the module into `scratch`, validates it, and gives its path and its text.
fn compile(folder: &Path, flags: &[&str], scratch: &Folder) -> (String, String) {
    let module = scratch.path().join("module.spv").display().to_string();
    run_in(folder, &[&["asm", "--output", &module], flags].concat()).success();
    tool("spirv-val", &["--target-env", "vulkan1.3", &module]);
    let text = tool("spirv-dis", &[&module]);
    (module, text)
}

fn capabilities(text: &str) -> Vec<&str> {
    let mut names: Vec<_> = text.lines().filter_map(|line| line.trim().strip_prefix("OpCapability ")).collect();
    names.sort();
    names
}

#[test]
fn each_stage_is_valid_and_has_its_interface() {
    for (file, function, expected) in [
        (
            "compute.carbon",
            "Rate",
            &["OpEntryPoint GLCompute %Rate \"Rate\"", "LocalSize 8 1 1", "Binding 1", "PushConstant"][..],
        ),
        // Vulkan forbids other orders, and a signed format without the operand, though old validators accept both.
        ("compute.carbon", "Rate", &["OpControlBarrier %uint_2 %uint_2 %uint_264"]),
        ("compute.carbon", "Mirror", &[" SignExtend\n"]),
        ("compute.carbon", "Mirror", &["LocalSize 8 8 1", "OpImageRead", "OpImageWrite", "2D 0 0 0 2 Rgba32f", "R32i"]),
        ("triangle.carbon", "Place", &["OpEntryPoint Vertex", "BuiltIn Position", "BuiltIn VertexIndex", "Location 1"]),
        ("triangle.carbon", "Paint", &["OpEntryPoint Fragment", "OriginUpperLeft", "BuiltIn FragCoord", "Flat"]),
    ] {
        for level in ["-O0", "-O2"] {
            let (_, text) = compile(&examples(), &[file, "--function", function, level], &Folder::with(&[]));
            assert!(expected.iter().all(|it| text.contains(it)) && capabilities(&text) == ["Shader"], "{text}");
        }
    }
    assert_eq!(run_in(&examples(), &["check", "--format=json"]).findings(), [""; 0]);
}

#[test]
fn the_compute_shader_gives_the_interpreters_results() {
    const COUNT: usize = 13;
    let numbers: [u32; 16] = [0, 1, 2, 3, 6, 13, 20, 27, 40, 97, 255, 1000, 65_535, 123_456, 48, 69];
    let scratch = Folder::with(&[]);
    let (module, _) = compile(&examples(), &["compute.carbon", "--function=Rate"], &scratch);
    let [source, dispatch] =
        [examples().join("dispatch.c"), scratch.path().join("dispatch")].map(|it| it.display().to_string());
    tool("cc", &["-Wall", "-Werror", &source, "-lvulkan", "-o", &dispatch]);
    let words = [2, COUNT, 3 * numbers.len()].into_iter().chain(numbers.map(|it| it as usize)).map(|it| it.to_string());
    let mut run = Command::new(dispatch);
    run.args([&module, "Rate"]).args(words).env("MESA_SHADER_CACHE_DISABLE", "true");
    let results: Vec<u32> = Run::from(run.output().unwrap()).success().lines().map(|it| it.parse().unwrap()).collect();

    let interpret = |call: String| {
        let printed = run_in(&examples(), &["eval", "--in=numbers.carbon", &call]).success();
        printed.split_once(':').unwrap().0.to_owned()
    };
    let scores = numbers.map(|number| interpret(format!("Score({number})")).parse::<u32>().unwrap());
    for (index, number) in numbers.iter().enumerate() {
        let half = interpret(format!("Halve({number})")).parse::<f32>().unwrap();
        let neighbour = scores[index / 8 * 8 + (index + 1) % 8];
        let expected = if index < COUNT { [scores[index], half.to_bits(), neighbour] } else { [0; 3] };
        assert_eq!(results[3 * index..][..3], expected, "for {number}");
    }
}

#[test]
fn capabilities_follow_from_the_features() {
    let source = "class Mixed { var wide: f64; var count: i32; var total: i64; }
fn Wide(unused stage: Spirv.Compute(1, 1, 1), all: Spirv.Buffer(Mixed, 0, 0)) {
  var small: array(u8, 6) = (1, 2, 3, 4, 5, 6);
  small[all.At(0).count] += 9;
  all.At(1) = {.wide = all.At(0).wide * all.At(0).wide, .count = small[all.At(2).count] as i32, .total = all.At(0).total + 1};
}
";
    let folder = folder_with(&[CONFIG, ("a.carbon", &format!("{HEADER}{source}"))]);
    for dialect in ["--language=nightly", "--language=2026-06"] {
        let (_, text) = compile(folder.path(), &["a.carbon", "--features=+float64,+int64,+int8", dialect], &folder);
        assert_eq!(capabilities(&text), ["Float64", "Int64", "Int8", "Shader"]);
    }
    folder.run(&["asm", "a.carbon", "--features=+int64,+int8"]).assert_fails(1, "`f64` needs the feature `+float64`");
    folder.run(&["asm", "a.carbon", "--features=+float64,+int64"]).assert_fails(1, "needs the feature `+int8`");
}

#[test]
fn the_listing_assembles_to_a_valid_module() {
    let listing = run_in(&examples(), &["asm", "compute.carbon", "--function=Rate"]).success();
    let scratch = Folder::with(&[("a.spvasm", &listing)]);
    let [text, module] = ["a.spvasm", "a.spv"].map(|name| scratch.path().join(name).display().to_string());
    tool("spirv-as", &["--target-env", "vulkan1.3", &text, "-o", &module]);
    tool("spirv-val", &["--target-env", "vulkan1.3", &module]);
    assert!(tool("spirv-dis", &[&module]).contains("OpControlBarrier %uint_2 %uint_2 %uint_264"), "{listing}");
}

#[test]
fn a_signed_remainder_is_defined_for_negative_numbers() {
    let source =
        "fn Wrap(unused stage: Spirv.Compute(1, 1, 1), all: Spirv.Buffer(i32, 0, 0)) { all.At(0) %= all.At(1); }\n";
    let folder = folder_with(&[CONFIG, ("a.carbon", &format!("{HEADER}{source}"))]);
    let (_, text) = compile(folder.path(), &["a.carbon"], &folder);
    assert!(text.contains("OpSDiv") && !text.contains("OpSRem") && !text.contains("OpSMod"), "{text}");
}

#[test]
fn push_constants_are_ordinary_values_and_a_helper_may_take_the_stage() {
    let source = "class Knobs { var gain: f32; var pair: (u32, f32); var weights: array(f32, 4); }
fn Lane(stage: Spirv.Compute(4, 1, 1)) -> i32 { return stage.LocalId().x as i32; }
fn Weigh(stage: Spirv.Compute(4, 1, 1), knobs: Spirv.PushConstants(Knobs), all: Spirv.Buffer(f32, 0, 0)) {
  all.At(knobs.Get().pair.0) *= knobs.Get().gain * knobs.Get().weights[Lane(stage)];
}
";
    let folder = folder_with(&[CONFIG, ("a.carbon", &format!("{HEADER}{source}"))]);
    for dialect in ["--language=nightly", "--language=2026-06"] {
        assert!(compile(folder.path(), &["a.carbon", dialect], &folder).1.contains("OpEntryPoint GLCompute %Weigh"));
    }
}

#[test]
fn each_built_in_that_a_stage_offers_is_valid() {
    let (int, ints, float) = ("u32", "(u32, u32, u32)", "f32");
    let (pair, floats) = ("(f32, f32)", "(f32, f32, f32, f32)");
    let of_compute =
        [(24, ints), (26, ints), (27, ints), (28, ints), (29, int), (36, int), (38, int), (40, int), (41, int)];
    for (stage, inputs, outputs) in [
        ("Compute(1, 1, 1)", &of_compute[..], &[][..]),
        ("Vertex", &[(36, int), (41, int), (42, int), (43, int)], &[(0, floats), (1, float)]),
        ("Fragment", &[(15, floats), (16, pair), (36, int), (41, int)], &[(22, float)]),
    ] {
        let buffers: String =
            inputs.iter().chain(outputs).map(|(n, ty)| format!(", b{n}: Spirv.Buffer({ty}, 0, {n})")).collect();
        let reads = inputs.iter().map(|(n, ty)| format!("b{n}.At(0) = Spirv.BuiltInInput({ty}, {n}).Make().Get();\n"));
        let writes = outputs.iter().map(|(n, ty)| format!("Spirv.BuiltInOutput({ty}, {n}).Make().Set(b{n}.At(0));\n"));
        let body: String = reads.chain(writes).collect();
        let source = format!("{HEADER}fn F(unused stage: Spirv.{stage}{buffers}) {{\n{body}}}\n");
        let folder = folder_with(&[CONFIG, ("a.carbon", &source)]);
        let (_, text) = compile(folder.path(), &["a.carbon"], &folder);
        assert_eq!(text.matches(" BuiltIn ").count(), inputs.len() + outputs.len(), "{text}");
    }
}

#[test]
fn an_error_in_a_callees_library_is_shown() {
    let main = format!("import library \"lib\";\n{HEADER}fn F(unused stage: Spirv.Vertex) {{ Broken(); }}\n");
    let library = "library \"lib\";\nfn Broken() { Missing(); }\n";
    let folder = folder_with(&[CONFIG, ("a.carbon", &main), ("lib.carbon", library)]);
    folder.run(&["asm", "a.carbon"]).assert_fails(1, "lib.carbon:2:15");
}

#[test]
fn what_a_shader_cannot_do_is_explained() {
    let stage = "unused stage: Spirv.Compute(1, 1, 1)";
    let mesh = "fn Make(kind: str, element: type, x: Core.IntLiteral, y: Core.IntLiteral, z: Core.IntLiteral) -> type \
                = \"spirv.make_type\";\nfn F(unused stage: Make(\"mesh\", (), 1, 1, 1)) {}";
    let pick = "fn Pick(a: i32*, b: i32*) -> i32* { return if *a > 0 then a else b; }";
    for (source, status, complaint) in [
        (mesh.to_owned(), 1, "mesh shaders, which LLVM can't compile"),
        ("fn F(n: i32) -> i32 { return n; }".to_owned(), 1, "has a parameter for its stage"),
        (format!("fn F({stage}, unused n: i32) {{}}"), 1, "can only take the types of `Core.Spirv`"),
        (format!("fn F({stage}, unused other: Spirv.Vertex) {{}}"), 1, "only one stage"),
        ("fn F(unused stage: Spirv.Compute(0, 1, 1)) {}".to_owned(), 1, "a workgroup without invocations"),
        (format!("fn F({stage}, unused bytes: Spirv.Buffer(u8, 0, 0)) {{}}"), 1, "numbers of 32 or 64 bits"),
        (
            format!("fn F({stage}, out: Spirv.Output(f32, 0)) {{ out.Set(1.0); }}"),
            1,
            "a compute shader has no inputs or outputs",
        ),
        (
            "fn F(unused stage: Spirv.Vertex, unused a: Spirv.Input((f32, i32), 0)) {}".to_owned(),
            1,
            "numbers of one type",
        ),
        (format!("fn F({stage}) {{ Core.Print(1); }}"), 1, "no input or output"),
        (format!("fn F({stage}, it: Spirv.BuiltInInput(f32, 28)) {{ it.Get(); }}"), 1, "is made of 3 × `i32` or `u32`"),
        (
            format!("fn F({stage}, it: Spirv.BuiltInInput(i32, 42)) {{ it.Get(); }}"),
            1,
            "can't use the built-in input 42",
        ),
        (format!("fn F({stage}, it: Spirv.PushConstants(i32)) {{ it.Get() = 1; }}"), 2, "can only be read"),
        (
            format!("fn F({stage}, a: Spirv.Buffer(f32, 0, 0), b: Spirv.Image(f32, 0, 0)) {{ b.Write(0, 0, a[0]); }}"),
            1,
            "this binding with another type",
        ),
        (
            format!(
                "{pick}\nfn F({stage}, a: Spirv.Buffer(i32, 0, 0), b: Spirv.Buffer(i32, 0, 1)) {{ *Pick(a.Address(0), b.Address(0)) = 1; }}"
            ),
            2,
            "the same variable or buffer",
        ),
    ] {
        let folder = folder_with(&[CONFIG, ("a.carbon", &format!("{HEADER}{source}\n"))]);
        folder.run(&["asm", "a.carbon", "--function=F", "--language=2026-06"]).assert_fails(status, complaint);
    }
    let triangle = |flags: &[&str]| run_in(&examples(), &[&["asm", "triangle.carbon"], flags].concat());
    triangle(&[]).assert_fails(2, "choose among `Place`, `Paint` with `--function`");
    triangle(&["--target=spirv1.6-unknown-vulkan1.3-mesh"]).assert_fails(2, "LLVM can't compile mesh shaders");
    triangle(&["--target=spirv1.6-unknown-vulkan1.3-pixel", "--function=Place"]).assert_fails(1, "names another stage");
    triangle(&["--target=spirv1.6-unknown-vulkan1.3-pixel", "--function=Paint"]).success();
    triangle(&["--target=riscv64"]).assert_fails(2, "needs the target `vulkan`");
    let unasked = Folder::with(&[("a.carbon", "import Core library \"spirv\";\n")]);
    assert_eq!(unasked.check(&[]), ["./a.carbon:1 ImportNotFound"]);
    unasked.run(&["asm", "a.carbon"]).assert_fails(1, "it needs `extension-builtins = true`");
}

#[test]
fn the_editor_shows_the_shader_at_the_cursor() {
    let source = std::fs::read_to_string(examples().join("compute.carbon")).unwrap();
    let numbers = std::fs::read_to_string(examples().join("numbers.carbon")).unwrap();
    let folder = folder_with(&[CONFIG, ("a.carbon", &source), ("numbers.carbon", &numbers)]);
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("a.carbon"));
    client.open(&uri, &source);
    let line = source.lines().position(|line| line.contains("stage.Barrier()")).unwrap() as u32;
    let at =
        |view: &str| json!({"textDocument": {"uri": uri}, "position": position(line, 2), "view": view, "loops": true});
    let view = client.result("carbon-analyzer/codeView", at("assembly"));
    assert!(view["language"] == "spirv" && text(&view).contains("OpEntryPoint GLCompute"), "{view}");
    assert!(text(&view).contains("repeats loop 1"), "{view}");
    for (view, expected) in
        [("llvm-ir", "hlsl.numthreads"), ("optimized-llvm-ir", "spirv.VulkanBuffer"), ("passes", "SROAPass")]
    {
        assert!(text(&client.result("carbon-analyzer/codeView", at(view))).contains(expected), "{view}");
    }
    client.edit(&uri, (line, 0), (line, 0), "var wide: f64 = 1.0;");
    assert_refused(&client.request("carbon-analyzer/codeView", at("assembly")), "source", "`+float64`");
}
