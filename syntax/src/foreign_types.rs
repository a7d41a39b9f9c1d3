//! What Carbon calls the number types of C++ and Rust.

/// The type that a name such as `int`, `unsigned long` or `usize` stands for on a 64-bit Unix.
pub fn number_type(name: &str) -> Option<&'static str> {
    Some(match name {
        "int8_t" => "i8",
        "int16_t" => "i16",
        "int32_t" => "i32",
        "int64_t" | "ssize_t" | "ptrdiff_t" | "intptr_t" | "isize" => "i64",
        "uint8_t" => "u8",
        "uint16_t" => "u16",
        "uint32_t" => "u32",
        "uint64_t" | "size_t" | "uintptr_t" | "usize" => "u64",
        "float" => "f32",
        "double" => "f64",
        "long double" => "f128",
        _ => return integer_of_keywords(name),
    })
}

/// Whether C++ combines this word with others into the name of an integer type.
pub(crate) fn is_integer_keyword(word: &str) -> bool {
    matches!(word, "signed" | "unsigned" | "char" | "short" | "int" | "long")
}

fn integer_of_keywords(name: &str) -> Option<&'static str> {
    if matches!(name, "" | "char") || !name.split_whitespace().all(is_integer_keyword) {
        return None;
    }
    let has = |keyword| name.split_whitespace().any(|word| word == keyword);
    let [signed, unsigned] = if has("char") {
        ["i8", "u8"]
    } else if has("short") {
        ["i16", "u16"]
    } else if has("long") {
        ["i64", "u64"]
    } else {
        ["i32", "u32"]
    };
    Some(if has("unsigned") { unsigned } else { signed })
}
