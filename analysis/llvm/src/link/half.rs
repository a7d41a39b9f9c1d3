//! The routines that convert to and from `f16`, which libgcc for RISC-V has only since version 13.

/// Each float by libgcc's name for it: its type, its width, and the width of its fraction.
const FLOATS: [(&str, &str, u32, u32); 3] =
    [("sf", "float", 32, 23), ("df", "double", 64, 52), ("tf", "fp128", 128, 112)];

/// The LLVM IR that defines `symbol`, if it names such a routine.
pub fn definition(symbol: &str) -> Option<String> {
    FLOATS.into_iter().find_map(|(mode, float, bits, fraction)| {
        if symbol == format!("__extendhf{mode}2") {
            return Some(widen(symbol, float));
        }
        (symbol == format!("__trunc{mode}hf2")).then(|| narrow(symbol, float, bits, fraction))
    })
}

/// Moves the fields into those of a `float`. Multiplying by 2^112 then mends the bias, for subnormals too.
fn widen(symbol: &str, float: &str) -> String {
    let conversion = if float == "float" { "bitcast" } else { "fpext" };
    format!(
        "define {float} @{symbol}(half %a) nounwind {{
  %narrow = bitcast half %a to i16
  %bits = sext i16 %narrow to i32
  %sign = and i32 %bits, u0x80000000
  %magnitude = and i32 %bits, u0x7FFF
  %moved = shl i32 %magnitude, 13
  %small = bitcast i32 %moved to float
  %scaled = fmul float %small, 0x46F0000000000000
  %finite = bitcast float %scaled to i32
  %special = or i32 %moved, u0x7F800000
  %is_special = icmp uge i32 %magnitude, u0x7C00
  %unsigned = select i1 %is_special, i32 %special, i32 %finite
  %signed = or i32 %unsigned, %sign
  %single = bitcast i32 %signed to float
  %result = {conversion} float %single to {float}
  ret {float} %result
}}
"
    )
}

/// Rounds once, to the nearest and ties to even. A carry out of the fraction rightly raises the exponent.
fn narrow(symbol: &str, float: &str, bits: u32, fraction: u32) -> String {
    let int = format!("i{bits}");
    let to_top = bits - 16;
    let hidden_bit = 1_u128 << fraction;
    let magnitude_mask = (1_u128 << (bits - 1)) - 1;
    let fraction_mask = hidden_bit - 1;
    let infinity = magnitude_mask >> fraction << fraction;
    let rebias = (magnitude_mask >> (fraction + 1)) - 14;
    let dropped = fraction - 10;
    let all_dropped = fraction + 2;
    format!(
        "define half @{symbol}({float} %a) nounwind {{
  %bits = bitcast {float} %a to {int}
  %top.wide = lshr {int} %bits, {to_top}
  %top = trunc {int} %top.wide to i16
  %sign = and i16 %top, u0x8000
  %magnitude = and {int} %bits, {magnitude_mask}
  %biased = lshr {int} %magnitude, {fraction}
  %exponent = sub {int} %biased, {rebias}
  %fraction = and {int} %bits, {fraction_mask}
  %significand = or {int} %fraction, {hidden_bit}
  %below = call {int} @llvm.smin({int} %exponent, {int} 0)
  %above = sub {int} %exponent, %below
  %wanted = sub {int} {dropped}, %below
  %shift = call {int} @llvm.smin({int} %wanted, {int} {all_dropped})
  %kept = lshr {int} %significand, %shift
  %back = shl {int} %kept, %shift
  %rest = sub {int} %significand, %back
  %odd = and {int} %kept, 1
  %nudged = add {int} %rest, %odd
  %unit = shl {int} 1, %shift
  %tie = lshr {int} %unit, 1
  %is_up = icmp ugt {int} %nudged, %tie
  %up = zext i1 %is_up to {int}
  %field = shl {int} %above, 10
  %truncated = add {int} %field, %kept
  %rounded = add {int} %truncated, %up
  %limited = call {int} @llvm.umin({int} %rounded, {int} u0x7C00)
  %number = trunc {int} %limited to i16
  %is_nan = icmp ugt {int} %magnitude, {infinity}
  %unsigned = select i1 %is_nan, i16 u0x7E00, i16 %number
  %signed = or i16 %unsigned, %sign
  %result = bitcast i16 %signed to half
  ret half %result
}}
"
    )
}
