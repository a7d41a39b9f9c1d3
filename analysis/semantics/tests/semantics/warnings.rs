//! Random functions, whose warnings must be the same with and without the scout.

use carbon_semantics::known::warnings_of_every_body;
use carbon_syntax::Dialect;
use fastrand::Rng;

use crate::workspace::{Workspace, with_large_stack};

const HELPERS: &str = "import Core library \"range\";
class Pair { fn Clear(ref self) { self.a = 0; } var a: i32; var b: i32; }
fn Second(unused a: i32, b: i32) -> i32 { return b; }
fn Zero() -> i32 { return 0; }
fn Clear(ref n: i32) { n = 0; }
fn Split(n: i32) -> (i32, i32) { return (n, 0); }
fn Last(unused pair: (i32, i32)) -> i32 { return 40; }
fn Pick(flag: bool) -> i32 { return if flag then 0 else 2147483647; }
";
const PARAMETERS: &str = "p: i32, q: i32, byte: u8, flag: bool, real: f32, far: i32*, table: array(i32, 4)*";
const LITERALS: [&str; 9] = ["0", "1", "3", "4", "31", "40", "300", "2147483647", "(-2147483648)"];

struct Writer {
    rng: Rng,
    values: Vec<String>,
    places: Vec<String>,
    names: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn place(&mut self) -> String {
        self.places[self.rng.usize(..self.places.len())].clone()
    }

    /// It is no constant.
    fn name(&mut self) -> String {
        let latest = self.rng.usize(..self.values.len()).max(self.rng.usize(..self.values.len()));
        if self.rng.bool() { self.values[latest].clone() } else { self.place() }
    }

    fn operand(&mut self, depth: u32) -> String {
        if self.rng.u8(..3) == 0 { self.pick(&LITERALS).to_owned() } else { self.expr(depth) }
    }

    fn expr(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.name() };
        match self.rng.u8(..20) {
            0..4 => self.name(),
            4 => format!("Second({}, {})", self.expr(inner), self.operand(inner)),
            5 => format!("(*table)[{}]", self.expr(inner)),
            6 => format!("(({} as {}) as i32)", self.expr(inner), self.pick(&["u8", "i8", "i64", "u32", "i128"])),
            7 => format!("(if {} then {} else {})", self.condition(), self.expr(inner), self.operand(inner)),
            8 => self.pick(&["(byte as i32)", "Zero()", "Pick(flag)", "Last(Split(p))"]).to_owned(),
            9 => format!("(-{})", self.expr(inner)),
            _ => {
                let operator = self.pick(&["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
                format!("({} {operator} {})", self.expr(inner), self.operand(inner))
            }
        }
    }

    fn condition(&mut self) -> String {
        let (operator, depth) = (self.pick(&["<", "<=", "==", "!=", ">", ">="]), self.rng.u32(..2));
        match self.rng.u8(..10) {
            0 => self.pick(&["flag", "not flag", "byte >= 0", "byte < 200"]).to_owned(),
            1 => format!("({}) and ({})", self.condition(), self.condition()),
            2 => format!("{} {operator} {}", self.pick(&["p", "q"]), self.name()),
            _ => format!("{} {operator} {}", self.expr(depth), self.operand(0)),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let lengths = (self.values.len(), self.places.len());
        let statements: String = (0..self.rng.u32(1..3 + depth)).map(|_| self.statement(depth)).collect();
        self.values.truncate(lengths.0);
        self.places.truncate(lengths.1);
        format!("{{\n{statements}}}\n")
    }

    fn statement(&mut self, depth: u32) -> String {
        self.names += 1;
        let (name, value, place) = (format!("n{}", self.names), self.operand(1), self.place());
        match self.rng.u8(if depth == 0 { 3..17 } else { 0..17 }) {
            0 => format!("if ({}) {} else {}", self.condition(), self.block(depth - 1), self.block(depth - 1)),
            1 => format!("while ({}) {}", self.condition(), self.block(depth - 1)),
            2 => {
                self.values.push(name.clone());
                let body = self.block(depth - 1);
                self.values.pop();
                let range = self.pick(&["Range(1)", "Range(5)", "Range(p)", "InclusiveRange(300, 300)"]);
                format!("for ({name}: i32 in Core.{range}) {body}")
            }
            3 if self.rng.u8(..4) == 0 => "return;\n".to_owned(),
            3 => format!("if ({}) {{ return; }}\n", self.condition()),
            4 | 5 => {
                let value = self.expr(2);
                self.values.push(name.clone());
                format!("let {name}: i32 = {value};\n")
            }
            6..9 => {
                self.places.push(name.clone());
                format!("var {name}: i32 = {value};\n")
            }
            9 | 10 => format!("{place} {} {value};\n", self.pick(&["=", "=", "+=", "*=", "&=", "/="])),
            11 => self.pick(&["Clear(ref #);\n", "++#;\n", "--#;\n"]).replace('#', &place),
            12 => {
                self.places.push(format!("(*{name})"));
                format!("let {name}: i32* = &{place};\n")
            }
            13 => {
                self.places.push(format!("{name}.a"));
                format!("var {name}: Pair = {{.a = {value}, .b = p}};\n{}", self.pick(&["", "#.Clear();\n"]))
                    .replace('#', &name)
            }
            14 => {
                self.values.push(format!("{name}.{}", self.rng.u8(..2)));
                format!("let {name}: (i32, i32) = Split({value});\n")
            }
            15 => format!("real / ({} as f32);\n", self.expr(1)),
            _ => format!("{};\n", self.expr(2)),
        }
    }
}

/// `WARNING_ROUNDS` makes it run for longer.
#[test]
fn the_scout_hides_no_warning() {
    with_large_stack(|| {
        let rounds = std::env::var("WARNING_ROUNDS").map_or(4_000, |rounds| rounds.parse().unwrap());
        let mut workspace = Workspace::in_dialect(Dialect::Nightly, "");
        let (file, mut warned) = (workspace.files[0], 0);
        for seed in 0..rounds {
            let (values, places) = (vec!["p".to_owned(), "q".to_owned()], vec!["(*far)".to_owned()]);
            let body = Writer { rng: Rng::with_seed(seed), values, places, names: 0 }.block(2);
            file.update_text(&mut workspace.db, format!("{HELPERS}fn F({PARAMETERS}) {body}"));
            let mut wanted = warnings_of_every_body(&workspace.db, file);
            let mut given = workspace.codes(file);
            // The others are the compiler's own.
            given.retain(|code| code.starts_with(char::is_lowercase));
            [&mut wanted, &mut given].into_iter().for_each(|codes| codes.sort_unstable());
            assert_eq!(given, wanted, "seed {seed}: {body}");
            warned += u64::from(!wanted.is_empty());
        }
        assert!(warned > rounds / 10, "only {warned} functions have warnings");
    });
}
