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
