//! Cortex-M, WebAssembly, ISA strings, `-Oz`, and the lists of what there is.

use serde_json::json;

use super::code::folder_with;
use super::editor::{ask, assert_refused, client_with, text, view};
use crate::support::Run;

const SOURCE: &str = "fn Mix(a: u32, b: u32, c: f32) -> f32 { return (((a & ^b) / b) as f32) * c; }
fn Sum(a: array(i32, 64)*) -> i32 { var sum: i32 = 0; for (n: i32 in *a) { sum += n * n; } return sum; }
";

fn asm(flags: &[&str]) -> Run {
    folder_with(&[("a.carbon", SOURCE)]).run(&[&["asm", "a.carbon", "--function=Mix"], flags].concat())
}

#[test]
fn each_target_has_only_its_own_instructions() {
    for (flags, present, absent) in [
        (&["--target=cortex-m"][..], "vmul.f32", "__aeabi"),
        (&["--target=cortex-m3"], "udiv", "vmul"),
        (&["--target=cortex-m", "--cpu=cortex-m0"], "__aeabi_uidiv", "udiv "),
        (&["--target=thumbv6m-none-eabi", "--encodings"], "@ ", "udiv "),
        (&["--target=wasm32"], "i32.div_u", ".functype"),
        (&["--target=wasm32-wasip1", "--source"], "# 1: fn Mix", "call"),
        (&["--arch=rv64gc_zbb"], "andn", "call"),
        (&["--target=riscv64", "--arch=RV64IMAFD2p2_Zbb1p0", "--encodings"], "# 67 80 00 00", "call"),
        (&["--arch=rv32i"], "__udivsi3", "fmul"),
        (&["--target=rv32im", "--features=+zbb"], "andn", "fmul"),
    ] {
        let listing = asm(flags).success();
        assert!(listing.contains(present) && !listing.contains(absent), "{flags:?}\n{listing}");
    }
}

#[test]
fn a_wrong_isa_string_or_cpu_is_explained() {
    asm(&["--arch=x86"]).assert_fails(2, "must start with `rv32` or `rv64`");
    asm(&["--arch=rv64mc"]).assert_fails(2, "followed by `i`, `e` or `g`");
    asm(&["--arch=rv64gc__zbb"]).assert_fails(2, "one `_` between");
    asm(&["--arch=rv64gc_zbbb"]).assert_fails(2, "the nearest names are `zbb`");
    asm(&["--arch=rv32gc", "--target=riscv64"]).assert_fails(2, "`rv32gc` is no ISA string for the target `riscv64`");
    asm(&["--target=cortex-m", "--cpu=cortex-a9"]).assert_fails(2, "unknown CPU `cortex-a9`");
}

#[test]
fn a_program_runs_for_an_isa_string() {
    let folder = folder_with(&[("a.carbon", "fn Run() -> i32 { var n: i32 = 6; return n * 7; }")]);
    assert_eq!(folder.run(&["run", "a.carbon", "--arch=rv32imac_zba", "-O0"]).status, 42);
}

#[test]
fn the_protocol_has_the_same_targets_and_the_smallest_level() {
    let mut client = client_with(SOURCE);
    let shown = view(&mut client, 0, json!({"arch": "rv64gc_zbb"}));
    assert!(shown["configuration"] == "rv64gc_zbb -O2" && text(&shown).contains("andn"), "{shown}");
    assert!(text(&view(&mut client, 0, json!({"target": "wasm32"}))).contains("f32.mul"));
    assert_refused(&ask(&mut client, 0, json!({"target": "rv64x"})), "options", "no RISC-V ISA string");
    let [fast, small] = ["2", "z"].map(|level| view(&mut client, 1, json!({"target": "cortex-m7", "optLevel": level})));
    assert_eq!(small["configuration"], "cortex-m7 -Oz");
    assert!(2 * small["size"]["bytes"].as_u64().unwrap() < fast["size"]["bytes"].as_u64().unwrap(), "{small} {fast}");
    let lists = client.result("carbon-analyzer/targets", json!({"target": "rv32im_zba"}));
    assert!(
        lists["enabled"].as_array().unwrap().contains(&json!("zba"))
            && !lists["enabled"].as_array().unwrap().contains(&json!("f"))
    );
}

#[test]
fn the_command_line_lists_targets_cpus_and_features() {
    let folder = folder_with(&[]);
    let targets = folder.run(&["targets"]).success();
    for name in targets.lines().skip(1).map(|line| line.split_whitespace().next().unwrap()) {
        assert!(folder.run(&["targets", name]).success().contains("Features:\n  "), "{name}");
    }
    let (riscv, arm) = (folder.run(&["targets", "riscv64"]).success(), folder.run(&["targets", "cortex-m"]).success());
    assert!(riscv.contains("\n  sifive-u74\n") && riscv.contains("Basic Bit-Manipulation"), "{riscv}");
    assert!(arm.contains("\n  cortex-m33\n") && !arm.contains("\n  cortex-a9\n"), "{arm}");
    folder.run(&["targets", "vax"]).assert_fails(2, "unknown target `vax`");
}
