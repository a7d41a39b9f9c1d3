//! Macros, and the values of constants.

use carbon_cpp::{Access, Answer, Constant, Description, Meaning, Named, Object, Place, Source, Thunk, Type};
use clang_sys::*;

use super::ffi::{Cursor, Value};
use super::head::TargetFacts;
use super::probe::{Asked, Asker, Parsed, Probe};
use super::problems::place_of;

/// The lines that tell whether a name is a macro that Carbon can use.
pub struct MacroProbe {
    expansion: u32,
    redefinition: u32,
}

impl MacroProbe {
    pub fn add(probe: &mut Probe, name: &str) -> MacroProbe {
        probe.line(format!("#ifdef {name}"));
        probe.line("#define __carbon_quote(...) #__VA_ARGS__");
        probe.line("#define __carbon_expand(...) __carbon_quote(__VA_ARGS__)");
        let expansion = probe.line(format!("const char* __expansion = __carbon_expand({name});"));
        // The warning has a note that points to the definition.
        probe.line("#pragma clang diagnostic warning \"-Wmacro-redefined\"");
        let redefinition = probe.line(format!("#define {name} __carbon_other"));
        probe.line("#endif");
        MacroProbe { expansion, redefinition }
    }

    /// `None` also for a macro that takes arguments, is built in, is empty, or stands for its own name.
    pub fn definition(&self, parsed: &Parsed, name: &str) -> Option<Description> {
        let expansion = String::from_utf8_lossy(&string_in(parsed.at(self.expansion)?)?).into_owned();
        let note = parsed.diagnostics(self.redefinition).find_map(|it| it.notes.last())?;
        let place = place_of(&note.location);
        let written = match &place {
            Some(Place { source: Source::Header(path), line, .. }) => line_of(path, *line),
            _ => None,
        };
        let text = written.filter(|it| it.contains(name)).unwrap_or_else(|| format!("#define {name} {expansion}"));
        (!expansion.is_empty() && expansion != name).then(|| Description { text, place, ..Description::default() })
    }
}

/// Unless it goes on in the next.
fn line_of(path: &str, line: u32) -> Option<String> {
    let text = std::fs::read_to_string(path).ok()?;
    let line = text.lines().nth(line.checked_sub(1)? as usize).filter(|line| !line.ends_with('\\'))?;
    Some(line.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl Asker<'_> {
    pub fn evaluate_macro(&mut self, name: &str, description: Description) -> Asked {
        let mut probe = Probe::default();
        let unevaluated = probe.line(format!("using __macro = decltype(({name}));"));
        // Before C++20, a lambda can stand only here.
        let evaluated = probe.line(format!("auto __value = ({name});"));
        let parsed = self.parse(&probe)?;
        let has_lambda = parsed.error(unevaluated).is_some_and(|error| error.message.contains("lambda"));
        let line = if has_lambda { evaluated } else { unevaluated };
        parsed.accept(line)?;
        let alias = parsed.require(line)?;
        let ty = parsed.target.map(alias.ty(), &format!("decltype(({name}))"));
        let is_lvalue = matches!(ty, Type::Reference { is_rvalue: false, .. });
        let mut object = Object {
            ty: ty.without_reference().clone(),
            expression: name.to_owned(),
            is_lvalue,
            constant: address_in(parsed.target, alias),
        };
        if let Some(bytes) = string_in(alias) {
            object =
                Object { ty: Type::StringView, is_lvalue: false, constant: Some(Constant::String(bytes)), ..object };
        }
        let meaning = Meaning::Object(object);
        Ok(Answer::Named(Named { meaning, access: Access::Public, descriptions: vec![description] }))
    }

    /// Adds the value to an object that has one at compile time.
    pub fn with_value(&mut self, mut answer: Answer) -> Asked {
        if let Answer::Named(Named { meaning: Meaning::Object(object @ Object { constant: None, .. }), .. }) =
            &mut answer
            && (object.ty.is_const() || !object.is_lvalue)
        {
            object.constant = self.evaluate(&object.expression, &object.ty)?;
        }
        Ok(answer)
    }

    pub fn evaluate_call(&mut self, thunk: &Thunk, arguments: &[Constant]) -> Asked {
        let constant = self.evaluate(&thunk.applied_to_constants(arguments), &thunk.result)?;
        Ok(constant.map_or(Answer::Nothing, Answer::Constant))
    }

    fn evaluate(&mut self, expression: &str, ty: &Type) -> Asked<Option<Constant>> {
        let is_wide = match *ty.without_const() {
            Type::NullPointer => return Ok(Some(Constant::NullPointer)),
            // libclang would round it.
            Type::Float { bits: 65.. } => return Ok(None),
            Type::Int { bits, .. } => bits > 64,
            _ if ty.is_arithmetic() => false,
            _ => return Ok(None),
        };
        let mut probe = Probe::default();
        let whole = probe.line(format!("constexpr auto __value = ({expression});"));
        let halves = is_wide.then(|| {
            [0, 64].map(|shift| probe.line(format!("constexpr unsigned long long __from{shift} = __value >> {shift};")))
        });
        let parsed = self.parse(&probe)?;
        let value_at = |line| if parsed.error(whole).is_none() { parsed.at(line)?.value() } else { None };
        Ok(match halves.map(|lines| lines.map(value_at)) {
            Some([Some(Value::Int(low)), Some(Value::Int(high))]) => Some(Constant::Int(high << 64 | low)),
            Some(_) => None,
            None => value_at(whole).map(|value| match value {
                Value::Int(value) => Constant::Int(value),
                Value::Float(value) => Constant::Float(value.to_bits()),
            }),
        })
    }
}

/// The address of a variable in a namespace, if that is all that a declaration holds.
pub fn address_in(target: TargetFacts, cursor: Cursor) -> Option<Constant> {
    let inner = cursor.children().into_iter().rfind(|it| it.is_expression())?;
    match cursor.kind() {
        CXCursor_UnaryOperator => {
            let variable = inner.referenced();
            let is_address = cursor.ty().canonical().pointee().spelling() == variable.ty().canonical().spelling();
            let path = target.path_of(variable.parent());
            let is_global =
                inner.kind() == CXCursor_DeclRefExpr && variable.kind() == CXCursor_VarDecl && !path.contains('<');
            (is_address && is_global).then(|| Constant::Address(path, variable.name()))
        }
        CXCursor_ParenExpr | CXCursor_UnexposedExpr => address_in(target, inner),
        _ => (!cursor.is_expression()).then(|| address_in(target, inner))?,
    }
}

/// The bytes of the narrow string literal that is all that a declaration holds.
fn string_in(cursor: Cursor) -> Option<Vec<u8>> {
    if cursor.kind() == CXCursor_StringLiteral {
        let spelling = cursor.name();
        return Some(unescaped(spelling.trim_start_matches("u8").strip_prefix('"')?.strip_suffix('"')?));
    }
    let is_wrapper = !cursor.is_expression() || matches!(cursor.kind(), CXCursor_ParenExpr | CXCursor_UnexposedExpr);
    match cursor.children()[..] {
        [only] if is_wrapper => string_in(only),
        _ => None,
    }
}

/// Clang prints a byte as itself, with a letter, or with three octal digits.
fn unescaped(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut rest = text.bytes();
    while let Some(byte) = rest.next() {
        bytes.push(match (byte == b'\\').then(|| rest.next()).flatten() {
            None => byte,
            Some(first @ b'0'..=b'3') => rest.by_ref().take(2).fold(first - b'0', |sum, digit| 8 * sum + digit % 8),
            Some(letter) => b"abtnvfr".iter().position(|&it| it == letter).map_or(letter, |index| 7 + index as u8),
        });
    }
    bytes
}
