//! Character literals, which are Unicode code points, and strings, which are bytes.

use carbon_diagnostics::Kind;
use dashu_int::{IBig, Sign};

use crate::builtin::builtins;
use crate::evaluation::{Call, Outcome};
use crate::kinds;
use crate::lowering::Conversion::IntToInt;
use crate::number::Abbreviated;
use crate::value::Value;

builtins! {
    /// Converts a character literal to one UTF-8 code unit. Anything from U+0080 up is `CharTooLargeForType`.
    "char_literal.convert_char" (operand: CHAR_LITERAL) -> BYTE {
        when: CompileTime,
        symbolic: true,
        example: "fn CodeUnit(a: Core.CharLiteral) -> u8", "CodeUnit('a')" => "97",
        eval: to_code_unit,
        lower: CompileTimeOnly,
    }

    /// The code point of a character literal. One that the result type can't hold is `CharTooLargeForType`.
    "char_literal.convert_int" (operand: CHAR_LITERAL) -> S {
        when: CompileTime,
        symbolic: true,
        example: "fn CodePoint(a: Core.CharLiteral) -> i32", "CodePoint('é')" => "233",
        eval: to_int,
        lower: CompileTimeOnly,
    }

    /// Converts an integer to a code unit, keeping its low eight bits.
    "int.convert_char" (operand: I) -> BYTE {
        when: EitherIfSized,
        symbolic: true,
        example: "fn CodeUnit(a: u32) -> u8", "CodeUnit(353)" => "97",
        eval: |call| call.wrapped(call.int(0)?.clone()),
        lower: Convert(IntToInt),
    }

    /// The character literal with this code point. A surrogate, or anything outside 0 to 0x10FFFF, is
    /// `InvalidCharLiteralValue`.
    "int.convert_char_literal" (operand: I) -> CHAR_LITERAL {
        when: CompileTime,
        symbolic: true,
        example: "fn Character(a: i32) -> Core.CharLiteral", "Character(97)" => "'a'",
        eval: |call| Some(character(call.int(0)?, kinds::InvalidCharLiteralValue)),
        lower: CompileTimeOnly,
    }

    /// The character that is `offset` code points later. Leaving the valid code points is
    /// `InvalidCharLiteralArithmeticResult`.
    "char_literal.add" (base: CHAR_LITERAL, offset: I) -> CHAR_LITERAL {
        when: CompileTime,
        example: "fn Add(a: Core.CharLiteral, b: i32) -> Core.CharLiteral", "Add('a', 2)" => "'c'",
        eval: |call| Some(offset(call.char(0)?, call.int(1)?)),
        lower: CompileTimeOnly,
    }

    /// As `char_literal.add`, with the offset first.
    "int.add_char_literal" (offset: I, base: CHAR_LITERAL) -> CHAR_LITERAL {
        when: CompileTime,
        example: "fn Add(a: i32, b: Core.CharLiteral) -> Core.CharLiteral", "Add(7, '0')" => "'7'",
        eval: |call| Some(offset(call.char(1)?, call.int(0)?)),
        lower: CompileTimeOnly,
    }

    /// The character that is `offset` code points earlier. Leaving the valid code points is
    /// `InvalidCharLiteralArithmeticResult`.
    "char_literal.sub_int" (base: CHAR_LITERAL, offset: I) -> CHAR_LITERAL {
        when: CompileTime,
        example: "fn Sub(a: Core.CharLiteral, b: i32) -> Core.CharLiteral", "Sub('a', 32)" => "'A'",
        eval: |call| Some(offset(call.char(0)?, &-call.int(1)?.clone())),
        lower: CompileTimeOnly,
    }

    /// The difference of two code points. It wraps, without a diagnostic, if the result type can't hold it.
    "char_literal.sub_char" (lhs: CHAR_LITERAL, rhs: CHAR_LITERAL) -> I {
        when: CompileTime,
        example: "fn Sub(a: Core.CharLiteral, b: Core.CharLiteral) -> i32", "Sub('A', 'a')" => "-32",
        eval: |call| call.wrapped(code_point(call.char(0)?) - code_point(call.char(1)?)),
        lower: CompileTimeOnly,
    }

    /// The byte of a string at an index. With constant operands, a bad index is `StringAtIndexNegative` or
    /// `StringAtIndexOutOfBounds`. Any classes named `String` and `Char` match `str` and `char`.
    "string.at" (string: STRING, index: T) -> CHAR {
        when: Either,
        example: "fn At(s: str, i: i64) -> char", "At(\"abc\", 1) as u8" => "98",
        eval: string_at,
        lower: StringByte,
    }
}

fn code_point(character: char) -> IBig {
    u32::from(character).into()
}

fn character(code_point: &IBig, invalid: &'static Kind) -> Outcome {
    match u32::try_from(code_point).ok().and_then(char::from_u32) {
        Some(character) => Outcome::exact(Value::Char(character)),
        None => Outcome::error(invalid, format!("no character has the code point {}", Abbreviated(code_point))),
    }
}

fn offset(base: char, offset: &IBig) -> Outcome {
    character(&(code_point(base) + offset), kinds::InvalidCharLiteralArithmeticResult)
}

fn to_code_unit(call: Call<'_>) -> Option<Outcome> {
    let character = call.char(0)?;
    if character.is_ascii() {
        return call.wrapped(code_point(character));
    }
    let number = u32::from(character);
    let length = character.len_utf8();
    let message = format!("U+{number:04X} takes {length} bytes in UTF-8, but a `char` holds one");
    Some(Outcome::error(kinds::CharTooLargeForType, message))
}

fn to_int(call: Call<'_>) -> Option<Outcome> {
    let character = call.char(0)?;
    let ty = call.int_result()?;
    if ty.contains(&code_point(character)) {
        return call.wrapped(code_point(character));
    }
    Some(Outcome::error(kinds::CharTooLargeForType, format!("U+{:04X} does not fit in `{ty}`", u32::from(character))))
}

fn string_at(call: Call<'_>) -> Option<Outcome> {
    let [Value::String(bytes), Value::Int(index, _)] = call.operands else { return None };
    if let Some(&byte) = usize::try_from(index).ok().and_then(|index| bytes.get(index)) {
        return call.wrapped(byte.into());
    }
    let shown = Abbreviated(index);
    Some(if index.sign() == Sign::Negative {
        Outcome::run_time().with_fault(kinds::StringAtIndexNegative, format!("string index {shown} is negative"))
    } else {
        let message = format!("index {shown} is past the end of a string of length {}", bytes.len());
        Outcome::run_time().with_fault(kinds::StringAtIndexOutOfBounds, message)
    })
}
