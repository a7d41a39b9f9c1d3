//! Has `llvm-mca` run the functions and the loops of a listing on the scheduling model of a CPU.

use std::collections::HashMap;
use std::io::{ErrorKind, Seek, Write};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use carbon_lir::{Bottleneck, Estimate, Listing, Machine, WorkerError};
use inkwell::targets::TargetMachine;
use rayon::prelude::*;

use crate::compile::failed;
use crate::machine::probe;

const PROGRAM: &str = "llvm-mca-22";
const PACKAGE: &str = "llvm-22";
/// Enough that filling the pipeline hardly counts.
const ROUNDS: u64 = 200;
const MAX_NAMED_CPUS: usize = 24;
/// A loop that is this much slower than its units and the CPU's width allow is waiting for results.
const WAITING_RATIO: f64 = 1.15;
/// A unit counts as the busiest if it is this close to it.
const BUSIEST_RATIO: f64 = 0.95;
const CALLS: [&str; 7] = ["call", "callq", "tail", "jalr", "bl", "blr", "blx"];
/// Armv8.1-M's loops, which take no time once they run, and which its models lack.
const FREE_LOOPS: [&str; 6] = ["dls", "dlstp", "wls", "wlstp", "le", "letp"];

/// The code of a function in a listing.
pub struct Function {
    /// The line of its label.
    pub label: usize,
    /// The line of each, and its text for an assembler.
    pub instructions: Vec<(usize, String)>,
}

/// Instructions that are estimated together.
struct Region<'a> {
    /// How long a vector instruction of RISC-V takes depends on the last of these.
    vector_setup: Option<&'a str>,
    instructions: Vec<&'a str>,
}

/// What `llvm-mca` says: its report, or why it has none.
type Outcome = Result<String, String>;

/// Where it can't, a note says why.
pub fn estimate(
    listing: &mut Listing,
    functions: &[Function],
    machine: &Machine,
    target: &TargetMachine,
) -> Result<(), WorkerError> {
    let all = || functions.iter().flat_map(|function| &function.instructions);
    let region = |lines: &[usize]| {
        let has_timing = |text: &str| !text.starts_with('.') && !FREE_LOOPS.contains(&mnemonic(text));
        let own = all().filter(|(line, text)| lines.binary_search(line).is_ok() && has_timing(text));
        let before = all().rfind(|(line, text)| Some(line) < lines.first() && text.starts_with("vset"));
        Region { vector_setup: before.map(|it| it.1.as_str()), instructions: own.map(|it| it.1.as_str()).collect() }
    };
    let of_functions: Vec<_> =
        functions.iter().map(|it| region(&Vec::from_iter(it.instructions.iter().map(|it| it.0)))).collect();
    let of_loops: Vec<_> = listing.loops.iter().map(|it| region(&it.lines)).collect();
    let cpu = target.get_cpu().to_string();
    let target = &[
        format!("-mtriple={}", target.get_triple().as_str().to_string_lossy()),
        format!("-mattr={}", target.get_feature_string().to_string_lossy()),
    ];
    let (once, repeated) = match (run(target, &cpu, &of_functions, 1)?, run(target, &cpu, &of_loops, ROUNDS)?) {
        (Ok(once), Ok(repeated)) => (once, repeated),
        (Err(complaint), _) | (_, Err(complaint)) => {
            listing.notes.push(refusal(&complaint, &cpu, &of_functions, machine, target)?);
            return Ok(());
        }
    };
    let estimates = functions.iter().zip(read(&once, &of_functions, 1));
    listing.estimates = estimates.filter_map(|(function, estimate)| Some((function.label, estimate?))).collect();
    listing.loops.iter_mut().zip(read(&repeated, &of_loops, ROUNDS)).for_each(|(it, estimate)| it.estimate = estimate);
    if all().any(|(_, text)| text.starts_with('.')) {
        listing.notes.push("the cycles leave out the custom instructions, which no model knows".to_owned());
    }
    Ok(())
}

/// `target` has the flags for the triple and the features.
fn run(target: &[String], cpu: &str, regions: &[Region], rounds: u64) -> Result<Outcome, WorkerError> {
    if regions.iter().all(|region| region.instructions.is_empty()) {
        return Ok(Ok(String::new()));
    }
    let mut input = tempfile::tempfile().map_err(failed)?;
    for (number, Region { vector_setup, instructions }) in regions.iter().enumerate() {
        let (setup, code) = (vector_setup.unwrap_or_default(), instructions.join("\n"));
        writeln!(input, "{setup}\n# LLVM-MCA-BEGIN region{number}\n{code}\n# LLVM-MCA-END").map_err(failed)?;
    }
    input.rewind().map_err(failed)?;
    let mut command = Command::new(PROGRAM);
    command.args(target).arg(format!("-mcpu={cpu}"));
    command.arg(format!("-iterations={rounds}")).args(["-instruction-info=false", "-call-latency=1"]);
    match command.stdin(input).output() {
        Ok(output) if output.status.success() => Ok(Ok(String::from_utf8_lossy(&output.stdout).into_owned())),
        Ok(output) => Ok(Err(String::from_utf8_lossy(&output.stderr).into_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(WorkerError::MissingProgram { program: PROGRAM.to_owned(), package: PACKAGE.to_owned() })
        }
        Err(error) => Err(failed(format!("cannot run `{PROGRAM}`: {error}"))),
    }
}

/// Says what is lacking, and which CPUs have it. LLVM has no list of those, so each is tried.
fn refusal(
    complaint: &str,
    cpu: &str,
    regions: &[Region],
    machine: &Machine,
    target: &[String],
) -> Result<String, WorkerError> {
    static KNOWN: LazyLock<Mutex<HashMap<(Machine, String), String>>> = LazyLock::new(Mutex::default);
    let instruction = complaint.split_once("note: instruction:").and_then(|(_, rest)| rest.split_whitespace().next());
    let problem = match instruction {
        Some(mnemonic) => format!("LLVM's model of `{cpu}` has no timing for `{mnemonic}`"),
        None if complaint.contains("scheduling information") => format!("LLVM has no scheduling model of `{cpu}`"),
        None => return Ok(format!("no estimate: `{PROGRAM}` says: {}", complaint.lines().next().unwrap_or_default())),
    };
    let key = (machine.clone(), problem);
    if let Some(known) = KNOWN.lock().unwrap().get(&key) {
        return Ok(known.clone());
    }
    let cpus = probe::catalog(&machine.target)?.cpus;
    let has_model = |cpu: &str| matches!(run(target, cpu, regions, 1), Ok(Ok(_)));
    let is_usable = |cpu: &str| probe::check(&Machine { cpu: Some(cpu.to_owned()), ..machine.clone() }).is_ok();
    let mut able = Vec::new();
    for some in cpus.chunks(MAX_NAMED_CPUS) {
        if able.len() < MAX_NAMED_CPUS {
            able.par_extend(
                some.par_iter()
                    .filter(|it| has_model(&it.name) && is_usable(&it.name))
                    .map(|it| format!("`{}`", it.name)),
            );
        }
    }
    let advice = match able.is_empty() {
        true => "no CPU of this target has one".to_owned(),
        false => format!("CPUs that have one include {}", able.join(", ")),
    };
    let note = format!("no estimate: {}; {advice}", key.1);
    KNOWN.lock().unwrap().insert(key, note.clone());
    Ok(note)
}

/// An estimate for each region that the report has.
fn read(report: &str, regions: &[Region], rounds: u64) -> Vec<Option<Estimate>> {
    let parts: HashMap<_, _> = report.split("Code Region - ").filter_map(|part| part.split_once('\n')).collect();
    let estimate = |(number, region): (usize, &Region)| {
        let part = parts.get(format!("region{number}").as_str())?;
        let figure = |label: &str| part.split_once(label)?.1.split_whitespace().next()?.parse::<f64>().ok();
        let cycles = figure("Total Cycles:")? / rounds as f64;
        let width = figure("Dispatch Width:")?;
        let starting = figure("Total uOps:")? / rounds as f64 / width;
        Some(Estimate {
            centicycles: hundredths(cycles),
            instructions: region.instructions.len(),
            bottleneck: (rounds > 1).then(|| bottleneck(cycles, starting, width as u32, &pressures(part))),
            has_calls: region.instructions.iter().any(|text| CALLS.contains(&mnemonic(text))),
        })
    };
    regions.iter().enumerate().map(estimate).collect()
}

/// Without a suffix such as `.32`.
fn mnemonic(instruction: &str) -> &str {
    instruction.split([' ', '\t', '.']).next().unwrap_or_default()
}

fn hundredths(cycles: f64) -> u64 {
    (100.0 * cycles).round() as u64
}

/// The cycles for which each unit is busy in a round. The names are without what all of them start with.
fn pressures(part: &str) -> Vec<(&str, f64)> {
    let lines_after = |heading| part.lines().skip_while(move |&line| line != heading).skip(1);
    let units = lines_after("Resources:").map_while(|line| Some(line.split_once(" - ")?.1.trim()));
    let units: Vec<&str> = units.collect();
    let first = units.first().copied().unwrap_or_default();
    let is_shared = |&length: &usize| {
        let starts_word =
            |unit: &str| unit.strip_prefix(&first[..length]).is_some_and(|it| it.starts_with(char::is_uppercase));
        units.iter().all(|unit| starts_word(unit))
    };
    let shared = (0..first.len()).rfind(is_shared).unwrap_or_default();
    let figures = lines_after("Resource pressure per iteration:").nth(1).unwrap_or_default().split_whitespace();
    units.iter().map(|it| &it[shared..]).zip(figures.map(|it| it.parse().unwrap_or_default())).collect()
}

/// `starting` is how long the CPU takes just to start the operations of a round.
fn bottleneck(cycles: f64, starting: f64, width: u32, pressures: &[(&str, f64)]) -> Bottleneck {
    let busiest = pressures.iter().map(|&(_, busy)| busy).fold(0.0, f64::max);
    let least = busiest.max(starting);
    if cycles > WAITING_RATIO * least {
        Bottleneck::Latency(hundredths(least))
    } else if busiest < starting || pressures.len() == 1 {
        Bottleneck::Width(width)
    } else {
        let mut names: Vec<_> =
            pressures.iter().filter(|it| it.1 >= BUSIEST_RATIO * busiest).map(|it| it.0.to_owned()).collect();
        names.dedup();
        Bottleneck::Units(names)
    }
}
