//! Holds our exact arithmetic against the host's, and against an independent parser.

use carbon_builtins::{
    Abbreviated, Evaluation, Float, FloatFormat, IBig, IntType, MAX_INT_WIDTH, Outcome, Real, ScalarType, Value, find,
    parse_int,
};
use fastrand::Rng;
use rustc_apfloat::ieee::{Double, Half, Quad, Single};

fn call(name: &str, operands: &[Value], result: ScalarType) -> Outcome {
    let Evaluation::Scalar(function) = find(name).unwrap().get().evaluation else { panic!("{name} is not scalar") };
    function.call(operands, result)
}

fn codes(outcome: &Outcome) -> Vec<&'static str> {
    outcome.faults.iter().map(|fault| fault.kind.code).collect()
}

fn decimal(text: &str) -> Real {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, ""));
    let (whole, fraction) = digits.split_once('.').unwrap();
    Real::parse(10, whole, fraction, exponent).unwrap()
}

fn double(value: f64) -> Float {
    Float { format: FloatFormat::F64, bits: value.to_bits().into() }
}

#[test]
fn byte_arithmetic_matches_the_host_for_every_pair() {
    type Host = fn(i8, i8) -> Option<(i8, bool)>;
    let operations: [(&str, Host); 10] = [
        ("int.sadd", |a, b| Some(a.overflowing_add(b))),
        ("int.ssub", |a, b| Some(a.overflowing_sub(b))),
        ("int.smul", |a, b| Some(a.overflowing_mul(b))),
        ("int.sdiv", |a, b| (b != 0).then(|| a.overflowing_div(b))),
        ("int.smod", |a, b| (b != 0).then(|| a.overflowing_rem(b))),
        ("int.umul", |a, b| Some((a.wrapping_mul(b), false))),
        ("int.udiv", |a, b| Some(((a as u8).checked_div(b as u8)? as i8, false))),
        ("int.xor", |a, b| Some((a ^ b, false))),
        ("int.left_shift", |a, b| Some((a.checked_shl(b as u32)?, false))),
        ("int.right_shift", |a, b| Some((a.checked_shr(b as u32)?, false))),
    ];
    let ty = IntType::signed(8);
    for (name, host) in operations {
        let Evaluation::Scalar(function) = find(name).unwrap().get().evaluation else { panic!("{name}") };
        for (a, b) in (i8::MIN..=i8::MAX).flat_map(|a| (i8::MIN..=i8::MAX).map(move |b| (a, b))) {
            let outcome = function.call(&[Value::int(a, ty), Value::int(b, ty)], ScalarType::Int(ty));
            let expected = host(a, b).map_or((None, true), |(value, fault)| (Some(Value::int(value, ty)), fault));
            assert_eq!((outcome.value, !outcome.faults.is_empty()), expected, "{name}({a}, {b})");
        }
    }
}

#[test]
fn wrapping_keeps_the_low_bits_at_any_width() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let width = rng.u32(1..=128);
        let value = rng.i128(..) >> rng.u32(..128);
        let wide = IBig::from(value) + (IBig::from(rng.i8(..)) << rng.usize(128..300));
        let unused = 128 - width;
        assert_eq!(IntType::signed(width).wrap(wide.clone()), (value << unused >> unused).into());
        assert_eq!(IntType::unsigned(width).wrap(wide), ((value as u128) << unused >> unused).into());
    }
}

#[test]
fn a_literal_overflows_only_past_the_greatest_width() {
    let literal = |value: IBig| Value::Int(value, IntType::Literal);
    let result = ScalarType::Int(IntType::Literal);
    let half =
        call("int.left_shift", &[literal(IBig::ONE), literal((MAX_INT_WIDTH - 2).into())], result).value.unwrap();
    assert_eq!(half.to_string(), "0x4000000000000000…0000000000000000 (8388607 bits)");
    assert!(call("int.smul", &[half.clone(), literal((-2).into())], result).faults.is_empty());
    assert_eq!(codes(&call("int.sadd", &[half.clone(), half], result)), ["CompileTimeIntegerOverflow"]);
}

fn check_decimals_against<Ieee: rustc_apfloat::Float>(format: FloatFormat) {
    let mut rng = Rng::with_seed(2);
    let reach = (Ieee::MAX_EXP + Ieee::PRECISION as i32) / 3;
    for _ in 0..1000 {
        let fraction: String = (0..rng.usize(1..45)).map(|_| rng.digit(10)).collect();
        let exponent = if rng.bool() { rng.i32(-reach..=reach) } else { rng.i32(-3..=3) };
        let text = format!("{}.{fraction}e{exponent}", rng.digit(10));
        let expected = Ieee::from_str_r(&text, rustc_apfloat::Round::NearestTiesToEven).unwrap();
        let rounded = decimal(&text).to_float(format);
        assert_eq!(rounded.value.bits, expected.value.to_bits(), "{text} as {format}");
        assert_eq!(rounded.inexact, expected.status.contains(rustc_apfloat::Status::INEXACT), "{text} as {format}");
    }
}

#[test]
fn decimals_round_to_the_nearest_float() {
    check_decimals_against::<Half>(FloatFormat::F16);
    check_decimals_against::<Single>(FloatFormat::F32);
    check_decimals_against::<Double>(FloatFormat::F64);
    check_decimals_against::<Quad>(FloatFormat::F128);
}

#[test]
fn conversions_match_the_host() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20_000 {
        // Few set bits make ties common.
        let mask = if rng.bool() { u64::MAX } else { u64::MAX << rng.u32(20..50) };
        let value =
            f64::from_bits(rng.u64(..) & mask & (u64::MAX >> 12) | rng.u64(850..1160) << 52 | rng.u64(0..2) << 63);
        let narrowed = double(value).convert(FloatFormat::F32);
        assert_eq!(narrowed.value.bits, (value as f32).to_bits().into(), "{value:e}");
        assert_eq!(narrowed.inexact, f64::from(value as f32) != value);

        let truncated = double(value).to_real().unwrap().to_int(IntType::signed(100));
        let expected = (value.abs() < 2f64.powi(99) || value == -(2f64.powi(99))).then(|| (value as i128).into());
        assert_eq!(truncated.as_ref().map(|rounded| rounded.value.clone()), expected, "{value:e}");
        assert!(truncated.is_none_or(|rounded| rounded.inexact == (value.fract() != 0.0)));

        let integer = rng.i128(..) >> rng.u32(..128);
        assert_eq!(Float::from_int(&integer.into(), FloatFormat::F64).value, double(integer as f64));
    }
}

#[test]
fn floats_print_as_few_digits_as_the_host_and_read_back() {
    let significant = |text: &str| text.split('e').next().unwrap().replace('.', "").trim_matches('0').len();
    let mut rng = Rng::with_seed(4);
    let powers_of_two = (1..2047).step_by(7).map(|exponent| exponent << 52);
    for bits in powers_of_two.chain((0..1000).map(|_| rng.u64(..f64::INFINITY.to_bits()))) {
        let value = f64::from_bits(bits);
        let text = double(value).to_string();
        assert_eq!(text.parse(), Ok(value));
        assert_eq!(significant(&text), significant(&format!("{value:e}")), "{text}");
    }
    for format in [FloatFormat::F16, FloatFormat::F128] {
        let floats = (0..200).map(|_| Float { format, bits: rng.u128(..1 << (format.width() - 1)) });
        for float in floats.filter(|float| float.to_real().is_some()) {
            assert_eq!(decimal(&float.to_string()).to_float(format).value, float);
        }
    }
}

#[test]
fn giant_exponents_are_settled_without_computing_them() {
    let giant = decimal("1.0e99999999999999999999");
    let tiny = decimal("1.0e-99999999999999999999");
    for format in FloatFormat::ALL {
        assert!(giant.to_float(format).overflowed());
        assert!(tiny.to_float(format).value.is_zero() && tiny.to_float(format).inexact);
        assert!(!decimal("0.0e99999999999999999999").to_float(format).inexact);
    }
    assert_eq!(giant.to_int(IntType::Literal), None);
    assert_eq!(tiny.to_int(IntType::Literal).unwrap().value, IBig::ZERO);
    assert_eq!(giant.to_string(), "1.0e99999999999999999999");
}

#[test]
fn conversions_say_when_they_lose_precision() {
    let to_single =
        |text| call("float.convert_checked", &[Value::Real(decimal(text))], ScalarType::Float(FloatFormat::F32));
    assert!(to_single("0.1").inexact && !to_single("0.5").inexact);
    let to_int = |value| call("float.convert_int", &[Value::Float(double(value))], ScalarType::Int(IntType::signed(8)));
    assert!(to_int(-2.5).inexact && !to_int(-2.0).inexact);
}

#[test]
fn a_bad_string_index_leaves_a_run_time_call_but_a_zero_divisor_does_not() {
    let byte = IntType::unsigned(8);
    let int = |value: u8| Value::int(value, IntType::unsigned(8));
    let indexed = call("string.at", &[Value::String(b"ab"[..].into()), int(2)], ScalarType::Int(byte));
    assert_eq!((codes(&indexed), indexed.stays_run_time), (vec!["StringAtIndexOutOfBounds"], true));
    let divided = call("int.udiv", &[int(1), int(0)], ScalarType::Int(byte));
    assert_eq!((codes(&divided), divided.stays_run_time), (vec!["CompileTimeDivisionByZero"], false));
}

#[test]
fn digits_are_read_with_separators_and_nothing_else() {
    assert_eq!(parse_int(16, "FF_FF"), Some(65535.into()));
    for bad in ["", "_", "-1", "+1", "12A", "é"] {
        assert_eq!(parse_int(10, bad), None, "{bad}");
    }
    assert_eq!(Real::parse(16, "1", "8", "+1_0").unwrap().to_float(FloatFormat::F64).value, double(1536.0));
    assert_eq!(Real::parse(10, "1", "0", "-"), None);
}

#[test]
fn values_print_in_carbon_spelling() {
    let hexadecimal = |whole, fraction| Value::Real(Real::parse(16, whole, fraction, "").unwrap());
    for (value, expected) in [
        (Value::Float(double(100.0)), "100.0"),
        (Value::Float(double(-0.00125)), "-0.00125"),
        (Value::Float(double(1.5e-7)), "1.5e-7"),
        (Value::Float(double(1e16)), "1.0e16"),
        (Value::Float(double(f64::NEG_INFINITY)), "-inf"),
        (Value::Real(decimal("12.50")), "12.5"),
        (hexadecimal("18", "0"), "0x1.8p4"),
        (hexadecimal("0", "1"), "0x1.0p-4"),
        (Value::Char('\''), r"'\''"),
        (Value::Char('é'), "'é'"),
        (Value::Char('\u{1B}'), r"'\u{1B}'"),
        (Value::String(b"a\"'\n\xFF"[..].into()), r#""a\"'\n\xFF""#),
    ] {
        assert_eq!(value.to_string(), expected);
    }
    let huge = -IBig::from(10).pow(200);
    assert_eq!(Abbreviated(&huge).to_string(), "-1000000000000000…0000000000000000 (201 digits)");
    assert_eq!(IntType::unsigned(5).to_string(), "Core.UInt(5)");
}

#[test]
fn exact_decimals_and_fields_agree_with_the_hardware() {
    let mut rng = fastrand::Rng::with_seed(7);
    for number in (0..2000).map(|_| f32::from_bits(rng.u32(..))).filter(|number| number.is_finite()) {
        let float = Float { format: FloatFormat::F32, bits: number.to_bits().into() };
        let digits = |text: &str| text.split('e').next().unwrap().replace(['-', '.'], "").trim_matches('0').to_owned();
        let exact = float.exact_decimal().unwrap();
        assert_eq!((digits(&exact), exact.parse()), (digits(&format!("{number:.150e}")), Ok(f64::from(number))));
        let fields = float.fields();
        let joined = u32::from(fields.is_negative) << 31 | fields.exponent << 23 | fields.fraction as u32;
        assert_eq!(joined, number.to_bits());
    }
}

#[test]
fn a_rounding_error_is_given_only_against_the_number_that_was_rounded() {
    let tie = Real::parse(16, "1", "000001", "").unwrap();
    let one = tie.to_float(FloatFormat::F32).value;
    let error = one.error_from(&tie).unwrap();
    assert_eq!([error.absolute, error.ulps.unwrap()].map(|it| it.to_string()), ["-5.96e-8", "-0.5"]);
    assert_eq!(one.error_from(&Real::from_int(2.into())), None);
}
