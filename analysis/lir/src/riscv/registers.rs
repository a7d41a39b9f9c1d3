//! The registers, and their roles in the calling convention.

/// A register, as a hover in the assembly explains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// `x`, `f` or `v`.
    pub file: char,
    /// Its number in that file: 10 for `a0`, which is `x10`.
    pub number: u32,
    /// A sentence or two on its use in the calling convention.
    pub role: &'static str,
}

const TEMPORARY: &str = "A temporary. A call may change it.";
const SAVED: &str = "A saved register. A function that changes it must restore it.";
const RESULT: &str = "Holds an argument, and then the result. A call may change it.";
const ARGUMENT: &str = "Holds an argument. A call may change it.";

/// Runs of registers: the prefix of their names, the first index after it, their file, their numbers and their role.
const RUNS: &[(&str, u32, char, std::ops::Range<u32>, &str)] = &[
    ("t", 0, 'x', 5..8, TEMPORARY),
    ("s", 0, 'x', 8..9, "A saved register, and the frame pointer `fp` where there is one."),
    ("s", 1, 'x', 9..10, SAVED),
    ("a", 0, 'x', 10..12, RESULT),
    ("a", 2, 'x', 12..18, ARGUMENT),
    ("s", 2, 'x', 18..28, SAVED),
    ("t", 3, 'x', 28..32, TEMPORARY),
    ("ft", 0, 'f', 0..8, TEMPORARY),
    ("fs", 0, 'f', 8..10, SAVED),
    ("fa", 0, 'f', 10..12, RESULT),
    ("fa", 2, 'f', 12..18, ARGUMENT),
    ("fs", 2, 'f', 18..28, SAVED),
    ("ft", 8, 'f', 28..32, TEMPORARY),
    ("v", 0, 'v', 0..1, "Holds the mask of a masked instruction. A call may change it."),
    ("v", 1, 'v', 1..32, TEMPORARY),
];

/// `x0` to `x4`.
const SPECIAL: [(&str, &str); 5] = [
    ("zero", "Always reads as zero. What is written to it is dropped."),
    ("ra", "The return address, which `call` sets and `ret` jumps to."),
    ("sp", "The stack pointer. The stack grows down, and stays aligned to 16 bytes."),
    ("gp", "The global pointer, for short addresses of global variables."),
    ("tp", "The thread pointer, for thread-local variables."),
];

/// By its name in the calling convention, such as `a0`, or by its number, such as `x10`.
pub fn find_register(name: &str) -> Option<Register> {
    let name = if name == "fp" { "s0" } else { name };
    let special = SPECIAL.iter().zip(0..).map(|(&(name, role), number)| (name.to_owned(), 'x', number, role));
    let runs = RUNS.iter().flat_map(|(prefix, first, file, numbers, role)| {
        numbers.clone().zip(*first..).map(move |(number, index)| (format!("{prefix}{index}"), *file, number, *role))
    });
    let mut all = special.chain(runs);
    let (_, file, number, role) =
        all.find(|(known, file, number, _)| known == name || format!("{file}{number}") == name)?;
    Some(Register { file, number, role })
}
