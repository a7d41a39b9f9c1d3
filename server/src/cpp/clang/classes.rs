//! The layout, bases and virtual functions of classes.

use carbon_cpp::{Answer, Base, Binding, Class, ClassFacts, Inheritance, Override, Parameter, Passing};
use clang_sys::*;

use super::calls::{parameter_for, signature_of};
use super::ffi::{Cursor, Ty, Value};
use super::names::{found_at, using_member};
use super::probe::{Asked, Asker, Parsed, Probe};
use super::types::is_signed;

const TRAITS: [&str; 7] = [
    "__is_final",
    "__is_abstract",
    "__is_polymorphic",
    "__is_empty",
    "__is_aggregate",
    "__is_trivially_destructible",
    "__has_virtual_destructor",
];

fn holds(parsed: &Parsed, line: u32) -> bool {
    matches!(parsed.at(line).and_then(Cursor::value), Some(Value::Int(1)))
}

fn has_virtual_base(class: Ty) -> bool {
    class.bases().into_iter().any(|base| base.is_virtual_base() || has_virtual_base(base.ty().canonical()))
}

impl Asker<'_> {
    pub fn class_facts(&mut self, class: &Class) -> Asked {
        let mut probe = Probe::default();
        let alias = probe.alias(class.spelling.clone());
        let completion = probe.line(format!("using __complete = char[sizeof({alias})];"));
        let own = probe.line(format!("using __class = {alias};"));
        let traits = TRAITS.map(|name| probe.line(format!("constexpr bool __of{name} = {name}({alias});")));
        let parsed = self.parse(&probe)?;
        if let Some(error) = parsed.error(completion) {
            let is_incomplete = error.place.is_none();
            return Ok(if is_incomplete { Answer::Nothing } else { Answer::Rejected(error) });
        }
        let ty = parsed.require(own)?.aliased_type().canonical();
        let declaration = ty.declaration();
        let bases = ty.bases();
        let (Some(size), Some(align), false) = (ty.size(), ty.align(), declaration.is_invalid()) else {
            return Ok(Answer::Unknown);
        };
        let [
            is_final,
            is_abstract,
            is_polymorphic,
            is_empty,
            is_aggregate,
            is_trivially_destructible,
            has_virtual_destructor,
        ] = traits.map(|line| holds(&parsed, line));
        let is_closed = is_final || class.is_enum || declaration.kind() == CXCursor_UnionDecl || has_virtual_base(ty);
        let facts = ClassFacts {
            inheritance: match (is_closed, is_abstract) {
                (true, _) => Inheritance::Final,
                (_, true) => Inheritance::Abstract,
                _ => Inheritance::Base,
            },
            size,
            align: align as u32,
            base: None,
            underlying: class.is_enum.then(|| (is_signed(declaration.underlying_type()), 8 * size as u32)),
            is_empty_aggregate: is_empty && is_aggregate && bases.is_empty(),
            is_dynamic: is_polymorphic || has_virtual_base(ty),
            is_trivially_destructible,
            has_virtual_destructor,
        };
        let locate = |base: Cursor| {
            let offset = declaration.offset_of_base(base)? / 8;
            Some(Base { class: parsed.target.class(base.ty(), "void"), offset })
        };
        let bases = bases.into_iter().filter(|base| !base.is_virtual_base()).filter_map(locate).collect();
        Ok(Answer::Class(ClassFacts { base: self.best_base(bases)?, ..facts }))
    }

    /// Carbon has room for one. A polymorphic base goes before one with fields, and that before an empty one.
    fn best_base(&mut self, mut bases: Vec<Base>) -> Asked<Option<Base>> {
        if bases.len() < 2 {
            return Ok(bases.pop());
        }
        let mut probe = Probe::default();
        let mut add = |(index, base): (usize, &Base)| {
            let ty = probe.alias(base.class.spelling.clone());
            ["__is_polymorphic", "__is_empty"]
                .map(|name| probe.line(format!("constexpr bool {name}{index} = {name}({ty});")))
        };
        let lines: Vec<_> = bases.iter().enumerate().map(&mut add).collect();
        let parsed = self.parse(&probe)?;
        let ranks: Vec<_> =
            lines.iter().map(|&[dynamic, empty]| (holds(&parsed, dynamic), !holds(&parsed, empty))).collect();
        let mut best = bases.into_iter().zip(&ranks).filter(|&(_, rank)| Some(rank) == ranks.iter().max());
        Ok(match (best.next(), best.next()) {
            (Some((base, _)), None) => Some(base),
            _ => None,
        })
    }

    pub fn virtuals(&mut self, class: &Class, name: &str) -> Asked {
        let mut probe = Probe::default();
        let alias = probe.alias(class.spelling.clone());
        let using = using_member(&mut probe, &alias, name);
        let parsed = self.parse(&probe)?;
        let describe = |function: Cursor| {
            let (declared, result) = signature_of(parsed.target, function, "void");
            let by_var = |ty| Parameter { passing: Passing::Var, binding: Binding::Rvalue, ..parameter_for(ty) };
            let parameter =
                |ty| if ty == carbon_cpp::Type::without_reference(ty) { by_var(ty) } else { parameter_for(ty) };
            let reference = match function.ty().reference_qualifier() {
                CXRefQualifier_LValue => " &",
                CXRefQualifier_RValue => " &&",
                _ => "",
            };
            let constness = if function.is_const_method() { " const" } else { "" };
            Override {
                parameters: declared.iter().map(parameter).collect(),
                declared,
                result,
                is_const: function.is_const_method(),
                qualifiers: format!("{constness}{reference}{}", if function.can_throw() { "" } else { " noexcept" }),
            }
        };
        let found: Vec<_> =
            found_at(&parsed, using).into_iter().filter(|it| it.is_virtual_method()).map(describe).collect();
        Ok(if found.is_empty() { Answer::Nothing } else { Answer::Virtuals(found) })
    }
}
