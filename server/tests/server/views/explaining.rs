//! Remarks, cycles, stack bytes, loops and passes.

use serde_json::{Value, json};

use super::code::folder_with;
use super::editor::{BUFFER, client_with, text, view};
use crate::client::Client;
use crate::support::Run;

const LOOPS: &str = "import Core library \"io\";
fn Square(x: i32) -> i32 { return x * x; }
fn Sum(a: array(f32, 1000)*) -> f32 {
  var sum: f32 = 0.0;
  for (i: i32 in Core.Range(1000)) {
    sum += (*a)[i];
  }
  return sum;
}
fn Scale(a: array(i32, 1000)*, n: i32) {
  var j: i32 = 0;
  while (j < n) {
    var i: i32 = 0;
    while (i < 1000) {
      (*a)[i] = Square((*a)[i]) + 1;
      ++i;
    }
    Core.Print(j);
    ++j;
  }
}
fn Few(a: array(i32, 3)*) {
  var i: i32 = 0;
  while (i < 3) { Core.Print((*a)[i]); ++i; }
}
fn Odd(n: u32) -> u32 { return if n < 2 then n else Odd(n / 3) ^ (Odd(n - 1) * 3); }
";

fn command(arguments: &[&str]) -> Run {
    folder_with(&[("a.carbon", LOOPS)]).run(&[arguments, &["a.carbon"]].concat())
}

fn remarks(flags: &[&str]) -> Vec<String> {
    let listing = command(&[&["asm", "--remarks"], flags].concat()).success();
    listing.lines().filter_map(|line| Some(line.split_once(" a.carbon:")?.1.to_owned())).collect()
}

#[track_caller]
fn assert_has(lines: &[String], start: &str) {
    assert!(lines.iter().any(|line| line.starts_with(start)), "{start} is not in {lines:#?}");
}

/// Each as `LINE KIND: MESSAGE`, with lines counted from 1.
fn hints(view: &Value) -> Vec<String> {
    let hint = |it: &Value| {
        assert_eq!(it["location"]["uri"], BUFFER);
        let line = it["location"]["range"]["start"]["line"].as_u64().unwrap() + 1;
        format!("{line} {}: {}", it["kind"].as_str().unwrap(), it["message"].as_str().unwrap())
    };
    view["hints"].as_array().unwrap().iter().map(hint).collect()
}

#[test]
fn remarks_say_what_was_done_on_which_line_and_nothing_of_core() {
    let scale = remarks(&["--function=Scale", "--features=+v"]);
    assert_has(&scale, "14: vectorized: vscale × ");
    assert_eq!(scale[1..], ["15: inlined `Square`"]);
    assert_has(&remarks(&["--function=Few"]), "24: unrolled: all 3 rounds");
    assert_has(&remarks(&["--function=Odd"]), "26: `Odd` is not inlined: ");
    let whole_file = remarks(&["--target=x86_64", "-O3"]);
    assert_has(&whole_file, "6: not vectorized: that would reorder the float operations");
    assert!(whole_file.iter().all(|it| !it.contains("Core") && !it.contains("Op`")), "{whole_file:#?}");
    assert!(command(&["ir", "--remarks", "--function=Scale"]).success().contains("; a.carbon:15: inlined `Square`"));
}

#[test]
fn a_loop_that_stays_scalar_says_why() {
    assert_has(&remarks(&["--function=Sum"]), "5: not vectorized: the CPU has no vectors, which the feature `+v` adds");
    assert_has(
        &remarks(&["--function=Sum", "--features=+v", "-O1"]),
        "5: not vectorized: this level of optimization never does",
    );
    for (flags, feature) in
        [(["--target=wasm32", "-O2"], "+simd128"), (["--target=cortex-m55", "--features=-mve"], "+mve")]
    {
        let mut reasons = remarks(&[&["--function=Sum"], &flags[..]].concat());
        reasons.retain(|it| it.contains("not vectorized"));
        assert_eq!(reasons, [format!("5: not vectorized: the CPU has no vectors, which the feature `{feature}` adds")]);
    }
    let small = remarks(&["--cpu=sifive-x280", "-Os", "--function=Sum"]);
    assert!(small.iter().all(|it| !it.contains("has no vectors")), "{small:#?}");
    let source = "fn Copy(a: array(i32, 999)*, b: array(i32, 999)*, n: i32) {
  var i: i32 = 0;
  while (i < n) { (*a)[i] += (*b)[i]; ++i; }
}
fn Find(a: array(i32, 999)*) -> i32 {
  var i: i32 = 0;
  while (i < 999) { if ((*a)[i] == 0) { return i; } ++i; }
  return -1;
}
";
    let folder = folder_with(&[("a.carbon", source)]);
    let listing = folder.run(&["asm", "a.carbon", "--remarks", "--features=+v", "-Os"]).success();
    let reasons: Vec<_> = listing.lines().filter_map(|line| Some(line.split_once("not vectorized: ")?.1)).collect();
    let larger = "the code would be larger, which this level of optimization doesn't allow";
    assert_eq!(reasons, [larger, "the loop can be left in the middle of a round"]);
    command(&["asm", "--remarks", "-O0"]).assert_fails(0, "nothing is optimized at `-O0`");
}

#[test]
fn explanations_leave_the_code_as_it_is() {
    let code = |flags: &[&str]| {
        let listing = command(&[&["asm", "--function=Scale", "--cpu=sifive-x280", "-O3"], flags].concat()).success();
        let lines = listing.lines().map(|line| line.split('#').next().unwrap().trim().to_owned());
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>()
    };
    assert_eq!(code(&["--cycles", "--loops"]), code(&[]));
    assert_eq!(code(&["--remarks", "--source"]), code(&["--source"]));
}

#[test]
fn each_loop_has_its_cycles_and_its_bottleneck() {
    let cycles_of = |listing: &str, number: u32| -> f64 {
        listing
            .split_once(&format!("loop {number}: "))
            .unwrap()
            .1
            .split_once(" cycles a round")
            .unwrap()
            .0
            .parse()
            .unwrap()
    };
    // Each addition waits for the last, which takes this CPU four cycles.
    let sum = command(&["asm", "--function=Sum", "--cycles", "--target=x86_64", "--cpu=skylake", "-O1"]).success();
    assert!(
        cycles_of(&sum, 1) == 4.0 * sum.matches("vaddss").count() as f64
            && sum.contains("bottleneck: waiting for results"),
        "{sum}"
    );
    assert!(sum.contains(" cycles to run each of its "), "{sum}");
    let scale = command(&["asm", "--function=Scale", "--cycles", "--cpu=sifive-x280"]).success();
    assert!(cycles_of(&scale, 1) > 0.0 && scale.contains("without its inner loops and callees"), "{scale}");
    assert!(cycles_of(&scale, 2) > 0.0 && scale.contains("loop 2, inside loop 1"), "{scale}");
    let vectors = command(&["asm", "--function=Sum", "--cycles", "--cpu=sifive-u74", "--features=+v"]).success();
    assert!(vectors.contains("bottleneck: the unit VA"), "{vectors}");
    for target in ["--target=aarch64", "--target=cortex-m7", "--target=cortex-m55"] {
        assert!(cycles_of(&command(&["asm", "--function=Sum", "--cycles", target]).success(), 1) > 0.0);
    }
    command(&["ir", "--cycles"]).assert_fails(2, "use `asm --cycles`");
}

#[test]
fn without_a_model_the_cpus_that_have_one_are_named() {
    let run = command(&["asm", "--function=Sum", "--cycles"]);
    run.assert_fails(2, "no scheduling model of `generic-rv64`; CPUs that have one include ");
    assert!(
        run.stderr.contains("`sifive-u74`") && !run.stderr.contains("rv32") && run.stdout.contains("fadd.s"),
        "{run:#?}"
    );
}

#[test]
fn a_view_has_hints_for_the_lines_of_its_source() {
    let mut client = client_with(LOOPS);
    let options = json!({"cpu": "sifive-x280", "remarks": true, "cycles": true});
    let shown = hints(&view(&mut client, 11, options.clone()));
    for start in
        ["14 optimized: vectorized", "15 optimized: inlined `Square`", "12 cycles: loop 1: ", "14 cycles: loop 2: "]
    {
        assert_has(&shown, start);
    }
    client.edit(BUFFER, (1, 0), (1, 0), "\n");
    assert_has(&hints(&view(&mut client, 12, options)), "16 optimized: inlined `Square`");
    assert_has(&hints(&view(&mut client, 4, json!({"remarks": true}))), "6 missed: not vectorized");
    let plain = view(&mut client, 12, json!({}));
    assert!(plain["hints"] == json!([]) && plain["jumps"] == json!([]) && !text(&plain).contains('#'), "{plain}");
    let without_model = view(&mut client, 4, json!({"cycles": true, "target": "cortex-m0"}));
    assert!(without_model["notes"][0].as_str().unwrap().contains("`cortex-m4`"), "{without_model}");
}

#[test]
fn branches_lead_to_their_labels_and_loops_are_marked() {
    let mut client = client_with(LOOPS);
    for mut options in [
        json!({}),
        json!({"raw": true, "optLevel": "0"}),
        json!({"target": "x86_64", "optLevel": "1"}),
        json!({"target": "arm64-apple-macosx", "optLevel": "1"}),
        json!({"target": "cortex-m", "optLevel": "1"}),
        json!({"target": "wasm32", "optLevel": "1"}),
        json!({"view": "llvm-ir"}),
        json!({"view": "optimized-llvm-ir"}),
    ] {
        options["loops"] = json!(true);
        let view = view(&mut client, 11, options);
        let lines: Vec<_> = text(&view).lines().collect();
        let jumps: Vec<(usize, usize)> = serde_json::from_value(view["jumps"].clone()).unwrap();
        for (mark, header) in [("repeats loop 1", " loop 1"), ("repeats loop 2", " loop 2, inside loop 1")] {
            let leads_back = |&(from, to): &(usize, usize)| lines[from].ends_with(mark) && lines[to].ends_with(header);
            assert!(jumps.iter().any(leads_back), "{jumps:?}\n{}", text(&view));
        }
    }
    let listing = command(&["asm", "--function=Sum", "--loops"]).success();
    assert!(listing.contains("# loop 1\n") && listing.contains("# repeats loop 1\n"), "{listing}");
}

#[test]
fn each_pass_that_changes_the_function_has_a_diff() {
    let passes = command(&["ir", "--passes", "--function=Scale"]).success();
    let inliner = passes.split("=== ").find(|pass| pass.contains("InlinerPass")).unwrap();
    assert!(inliner.lines().any(|line| line.starts_with('-') && line.contains("call i32 @Square")), "{passes}");
    assert!(
        passes.starts_with("=== 1. ")
            && passes.contains(". SROAPass\n@@")
            && !passes.contains("Virtual Register Rewriter"),
        "{passes}"
    );
    assert!(command(&["asm", "--passes", "--function=Scale"]).success().contains("Virtual Register Rewriter"));
    assert_eq!(
        command(&["ir", "--passes", "--function=Scale", "-O0"]).success(),
        "=== No pass has changed the function\n"
    );

    let view = view(&mut client_with(LOOPS), 11, json!({"view": "passes", "features": "+v"}));
    let vectorizer = text(&view).split("=== ").find(|pass| pass.contains("LoopVectorizePass")).unwrap();
    assert!(view["language"] == "diff" && vectorizer.lines().any(|it| it.starts_with('+') && it.contains("<vscale x")));
}

fn lens_titles(client: &mut Client) -> Vec<String> {
    let lenses = client.result("textDocument/codeLens", json!({"textDocument": {"uri": BUFFER}}));
    let title =
        |lens: &Value| client.result("codeLens/resolve", lens.clone())["command"]["title"].as_str().unwrap().to_owned();
    lenses.as_array().unwrap().iter().map(title).collect()
}

#[test]
fn lenses_have_the_stack_and_a_generics_specific() {
    let source = "fn Fill(table: array(i64, 100)*);
fn Deep() -> i64 { var table: array(i64, 100); Fill(&table); return table[3]; }
fn Twice[N: Core.IntLiteral](n: Core.Int(N)) -> Core.Int(N) { return n + n; }
fn Unused[T: type](unused p: T*) {}
fn Use(a: i32, b: i64) -> i64 { return Twice(a) + Twice(b); }
";
    let titles = lens_titles(&mut client_with(source));
    assert!(titles[0].ends_with(" bytes, 816 bytes of stack"), "{titles:?}");
    assert_eq!(titles[1..3], ["for 32, of 2 specifics: 2 instructions, 6 bytes", "generic, and not called"]);
    let views =
        folder_with(&[("a.carbon", source)]).run(&["asm", "a.carbon", "--function=Deep", "--format=json"]).json();
    assert_eq!(views[0]["size"]["stack"], 816);
}
