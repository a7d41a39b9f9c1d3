//! The routines that LLVM calls for arithmetic on integers of two words.
//!
//! LLVM expands such arithmetic in line when the integer is wider than any routine takes. So each routine widens its
//! operands, and has LLVM do the work.

/// Conversions call a routine up to 128 bits on every target.
const WIDE: &str = "i129";

/// The LLVM IR that defines `symbol`, if it names such a routine.
pub fn definition(symbol: &str, word_bits: u32) -> Option<String> {
    let name = symbol.strip_prefix("__")?;
    let (result, parameters, body) = [("di", 64), ("ti", 128)].into_iter().find_map(|(mode, bits)| {
        let int = format!("i{bits}");
        match name.strip_suffix(&format!("{mode}3")) {
            Some(operation) if bits == 2 * word_bits => binary(operation, &int, bits),
            Some(_) => None,
            None => conversion(name, mode, &int),
        }
    })?;
    Some(format!("define {result} @{symbol}({parameters}) nounwind {{\n{body}\n  ret {result} %result\n}}\n"))
}

/// A result type, parameters, and instructions that define `%result`.
type Routine = (String, String, String);

fn binary(operation: &str, int: &str, bits: u32) -> Option<Routine> {
    let wide = format!("i{}", bits + 1);
    let divide = |opcode, extend| {
        let body = format!(
            "  %x = {extend} {int} %a to {wide}\n  %y = {extend} {int} %b to {wide}\n  \
             %wide = {opcode} {wide} %x, %y\n  %result = trunc {wide} %wide to {int}"
        );
        (int.to_owned(), format!("{int} %a, {int} %b"), body)
    };
    // Only code that is optimized for size calls these; the routines are not.
    let shift = |opcode| {
        let body = format!("  %distance = zext i32 %b to {int}\n  %result = {opcode} {int} %a, %distance");
        (int.to_owned(), format!("{int} %a, i32 %b"), body)
    };
    Some(match operation {
        "div" => divide("sdiv", "sext"),
        "mod" => divide("srem", "sext"),
        "udiv" => divide("udiv", "zext"),
        "umod" => divide("urem", "zext"),
        "ashl" => shift("shl"),
        "ashr" => shift("ashr"),
        "lshr" => shift("lshr"),
        _ => return None,
    })
}

fn conversion(name: &str, mode: &str, int: &str) -> Option<Routine> {
    let (float_mode, float) =
        [("df", "double"), ("sf", "float"), ("tf", "fp128")].into_iter().find(|(it, _)| name.contains(it))?;
    let to_float = |opcode, extend| {
        let body = format!("  %wide = {extend} {int} %a to {WIDE}\n  %result = {opcode} {WIDE} %wide to {float}");
        (float.to_owned(), format!("{int} %a"), body)
    };
    let to_int = || {
        let body = format!("  %wide = fptosi {float} %a to {WIDE}\n  %result = trunc {WIDE} %wide to {int}");
        (int.to_owned(), format!("{float} %a"), body)
    };
    match (name.strip_suffix(&format!("{mode}{float_mode}")), name.strip_suffix(&format!("{float_mode}{mode}"))) {
        (Some("float"), _) => Some(to_float("sitofp", "sext")),
        (Some("floatun"), _) => Some(to_float("uitofp", "zext")),
        (_, Some("fix" | "fixuns")) => Some(to_int()),
        _ => None,
    }
}
