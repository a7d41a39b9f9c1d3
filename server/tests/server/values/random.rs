//! Random programs, whose known values, ranges and witnesses must agree with what the compiled code prints.
//! `VALUE_ROUNDS=200` makes these tests run for longer.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::json;

use super::programs::Writer;
use crate::client::{Client, range};
use crate::support::{Folder, require_worker};

/// Compares each hint with what its line prints. Gives the number of lines that have both.
fn compare(seed: u64, program: &str) -> usize {
    require_worker();
    let folder = Folder::with(&[("main.carbon", program), ("carbon-analyzer.toml", "language = \"nightly\"")]);
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&uri, program);
    let params = json!({"textDocument": {"uri": uri}, "range": range((0, 0), (99_999, 0))});
    let hints = client.request("textDocument/inlayHint", params);
    let value = |hint: &serde_json::Value| {
        Some((hint["position"]["line"].as_i64()?, hint["label"].as_str()?.strip_prefix("= ")?.parse::<i64>().ok()?))
    };
    let known: BTreeMap<_, _> = hints["result"].as_array().unwrap().iter().filter_map(value).collect();
    let output = folder.run(&["run", "-O0", "main.carbon"]).success();
    let printed: Vec<i64> = output.lines().map(|line| line.parse().unwrap()).collect();
    let mut compared = BTreeMap::new();
    for pair in printed.chunks(2).filter(|pair| known.contains_key(&pair[0])) {
        assert_eq!(known[&pair[0]], pair[1], "seed {seed}, line {} of:\n{program}", pair[0] + 1);
        compared.insert(pair[0], pair[1]);
    }
    let is_fault = |code: &&str| {
        ["division-by-zero", "index-out-of-bounds", "signed-overflow", "shift-out-of-range"].contains(code)
    };
    let diagnostics = client.diagnostics(&uri);
    assert_eq!(crate::client::codes(&diagnostics).into_iter().find(is_fault), None, "seed {seed}:\n{program}");
    compared.len()
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("VALUE_ROUNDS").map_or(6, |rounds| rounds.parse().unwrap())
}

#[test]
fn the_interpreter_agrees_with_compiled_code() {
    for seed in seeds() {
        let mut writer = Writer::with_pure_functions(seed);
        writer.text.push_str("fn Run() {\n");
        for call in 0..12 {
            let call = format!("Pure{}({}, {})", call % 4, writer.rng.u32(..), writer.rng.i32(-50..50));
            writer.checked_let(&call);
        }
        writer.text.push_str("}\n");
        assert_eq!(compare(seed, &writer.text), 12, "seed {seed}:\n{}", writer.text);
    }
}

#[test]
fn every_known_value_is_the_value_at_run_time() {
    let mut compared = 0;
    for seed in seeds() {
        let mut writer = Writer::with_pure_functions(seed);
        (0..6).for_each(|number| writer.function(&format!("Open{number}"), true));
        writer.text.push_str("fn Run() {\n");
        for call in 0..48 {
            let (a, b) = (writer.rng.u32(..120), writer.rng.i32(-20..120));
            writeln!(writer.text, "Open{}({a}, {b});", call % 6).unwrap();
        }
        writer.text.push_str("}\n");
        compared += compare(seed, &writer.text);
    }
    assert!(compared as u64 >= 5 * seeds().end, "only {compared} values were known");
}

fn run_printing(folder: &Folder) -> Vec<i64> {
    folder.run(&["run", "-O0", "main.carbon"]).success().lines().map(|line| line.parse().unwrap()).collect()
}

/// The text of the fact with this label in a hover.
fn fact<'a>(hover: &'a str, label: &str) -> Option<&'a str> {
    hover.lines().find_map(|line| Some(line.strip_prefix(label)?.trim_start()))
}

#[test]
fn every_value_at_run_time_is_within_its_range_and_has_its_known_bits() {
    require_worker();
    let mut narrowed = 0;
    for seed in seeds() {
        let mut writer = Writer::with_pure_functions(seed);
        writer.prints_all_bits = true;
        (0..8).for_each(|number| writer.function(&format!("Open{number}"), true));
        writer.text.push_str("fn Run() {\n");
        for call in 0..96 {
            let a = if call % 3 == 0 { writer.rng.u32(..) } else { writer.rng.u32(..120) };
            let b = if call % 5 == 0 { writer.rng.i32(i32::MIN + 1..) } else { writer.rng.i32(-20..120) };
            writeln!(writer.text, "Open{}({a}, {b});", call % 8).unwrap();
        }
        let program = writer.text + "}\n";
        let folder = Folder::with(&[("main.carbon", &program), ("carbon-analyzer.toml", "language = \"nightly\"")]);
        let mut client = Client::in_folder(&folder);
        let uri = folder.uri("main.carbon");
        client.open(&uri, &program);
        let mut hovers = BTreeMap::new();
        let printed = run_printing(&folder);
        let pairs: Vec<_> = printed.chunks(2).filter(|pair| pair[0] != -1).collect();
        for halves in pairs.chunks(2) {
            let line = halves[0][0] as u32;
            let hover: &String = hovers.entry(line).or_insert_with(|| {
                client.at("textDocument/hover", &uri, line, 5)["contents"]["value"].as_str().unwrap().to_owned()
            });
            let bits = (halves[0][1] as u64) << 32 | u64::from(halves[1][1] as u32);
            let value = if hover.contains(": u64") { i128::from(bits) } else { i128::from(bits as i64) };
            let range = fact(hover, "range").unwrap();
            let (least, greatest) = range.split_once(" to ").unwrap_or((range, range));
            let context = || format!("seed {seed}: {value} in line {}, but\n{hover}\n{program}", line + 1);
            assert!((least.parse().unwrap()..=greatest.parse().unwrap()).contains(&value), "{}", context());
            let pattern = fact(hover, "bits").unwrap_or("0b")[2..].replace('_', "");
            for (position, known) in pattern.chars().rev().enumerate() {
                assert!(known == '?' || known.to_digit(2) == Some((bits >> position & 1) as u32), "{}", context());
            }
        }
        narrowed += hovers.values().filter(|hover| fact(hover, "bits").is_some()).count();
    }
    assert!(narrowed as u64 >= 5 * seeds().end, "only {narrowed} hovers had known bits");
}

/// A statement that uses `operand`, and the values of it with which that fails.
type Hazard = (&'static str, fn(i64) -> bool);

const HAZARDS: [Hazard; 5] = [
    ("y = table[operand];", |operand| !(0..4).contains(&operand)),
    ("y = (100 / operand) as u32;", |operand| operand == 0),
    ("y = x << (operand as u32);", |operand| !(0..32).contains(&operand)),
    ("y = (operand * 50_000_000) as u32;", |operand| i32::try_from(operand * 50_000_000).is_err()),
    ("y = ((operand * 8) as u8) as u32;", |operand| !(0..32).contains(&operand)),
];

/// The value that a message's witness gives a parameter. One that it leaves out can have any.
fn witness<'a>(message: &'a str, name: &str) -> &'a str {
    let Some((_, rest)) = message.split_once(&format!("`{name}` = ")) else { return "7" };
    rest.split([',', ' ']).next().unwrap()
}

/// A fault would end the program, or go unseen. So a twin of it, which prints the operand in the place of using it, is
/// run with each witness.
#[test]
fn every_witness_reaches_its_fault_in_compiled_code() {
    require_worker();
    let mut confirmed = 0;
    for seed in seeds() {
        let mut writer = Writer::with_pure_functions(seed);
        let mut hazards = BTreeMap::new();
        for number in 0..20 {
            writer.begin_function(&format!("Risky{number}"));
            let guard = writer.condition(1);
            let (low, high) = (writer.rng.i32(-2..3), writer.rng.i32(3..60));
            let operand = match writer.rng.u8(..3) {
                0 => format!("b {} {}", writer.pick(&["+", "-", "*"]), writer.rng.u8(1..4)),
                1 => format!("({} & {}) as i32", writer.expr("u32", 2), writer.pick(&[3, 7, 0x3C, 63])),
                _ => format!("(({} % {high}) as i32) + b", writer.expr("u32", 1)),
            };
            writeln!(writer.text, "if (b < {low} or b > {high} or ({guard})) {{ return 0; }}").unwrap();
            writeln!(writer.text, "let operand: i32 = {operand};").unwrap();
            let hazard = writer.pick(&HAZARDS);
            hazards.insert(writer.text.matches('\n').count() as u64 + 1, (number, hazard));
            writeln!(writer.text, "{}\nreturn y;\n}}", hazard.0).unwrap();
        }
        let folder = Folder::with(&[("main.carbon", &writer.text), ("carbon-analyzer.toml", "language = \"nightly\"")]);
        let mut twin =
            HAZARDS.iter().fold(writer.text.clone(), |text, (used, _)| text.replace(used, "Core.Print(operand);"));
        twin.push_str("fn Run() {\n");
        let mut witnessed = Vec::new();
        for warning in folder.run(&["check", "--format=json", "main.carbon"]).json() {
            let message = warning["message"].as_str().unwrap().to_owned();
            if message.starts_with("with ") {
                let (number, hazard) = hazards[&warning["line"].as_u64().unwrap()];
                writeln!(twin, "Risky{number}({}, {});", witness(&message, "a"), witness(&message, "b")).unwrap();
                witnessed.push((message, hazard));
            }
        }
        folder.write("main.carbon", twin + "}\n");
        let operands = run_printing(&folder);
        assert_eq!(operands.len(), witnessed.len(), "seed {seed}: a witness is stopped by a guard\n{}", writer.text);
        for (operand, (message, (_, fails))) in operands.into_iter().zip(witnessed) {
            assert!(fails(operand), "seed {seed}: the operand is {operand} {message}\n{}", writer.text);
            confirmed += 1;
        }
    }
    assert!(confirmed >= 3 * seeds().end, "only {confirmed} warnings had a witness");
}
