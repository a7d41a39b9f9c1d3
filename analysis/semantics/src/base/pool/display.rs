//! Types and constants as a user would write them.

use std::fmt::{self, Write};

use carbon_builtins::{Abbreviated, Value};

use super::{EntityId, EntityKind, FormKind, Head, Name, Pool, Postponed, Val};
use crate::base::cpp::Item;

/// Long aggregates and strings are cut off after this many elements or bytes.
const MAX_ELEMENTS: usize = 16;
const MAX_STRING_BYTES: usize = 200;
/// Hash-consed terms share their parts, so the text of a small one can be exponentially long.
const MAX_LENGTH: usize = 2000;
/// A pointer type prints nothing before its innermost part, so its length alone would not end the recursion.
const MAX_DEPTH: u32 = carbon_diagnostics::depth_limit(MAX_LENGTH as u32, 200);

impl Pool {
    /// A type or constant as a user would write it, shortened if it is long.
    pub fn show(&self, val: Val) -> String {
        Printer::print(self, true, |printer| printer.val(val))
    }

    /// Like [`Pool::show`], but never shortened and with every package named, so that it identifies `val`.
    pub fn spell_out(&self, val: Val) -> String {
        Printer::print(self, false, |printer| printer.val(val))
    }

    /// The entity's name with its scopes, but no arguments.
    pub fn show_entity(&self, entity: EntityId) -> String {
        Printer::print(self, true, |printer| printer.path(entity, &[]))
    }
}

struct Printer<'a> {
    pool: &'a Pool,
    brief: bool,
    text: String,
    depth: u32,
}

impl<'a> Printer<'a> {
    fn print(pool: &'a Pool, brief: bool, write: impl FnOnce(&mut Self) -> fmt::Result) -> String {
        let mut printer = Printer { pool, brief, text: String::new(), depth: 0 };
        if write(&mut printer).is_err() {
            printer.text.push('…');
        }
        printer.text
    }

    fn put(&mut self, text: impl fmt::Display) -> fmt::Result {
        write!(self.text, "{text}")
    }

    fn around(&mut self, open: &str, items: &[Val], close: &str) -> fmt::Result {
        self.put(open)?;
        for (position, &item) in items.iter().enumerate() {
            if position > 0 {
                self.put(", ")?;
            }
            if self.brief && position == MAX_ELEMENTS {
                self.put(format_args!("… {} more", items.len() - position))?;
                break;
            }
            self.val(item)?;
        }
        self.put(close)
    }

    fn tuple(&mut self, items: &[Val]) -> fmt::Result {
        self.around("(", items, if items.len() == 1 { ",)" } else { ")" })
    }

    fn val(&mut self, val: Val) -> fmt::Result {
        if self.brief && (self.text.len() > MAX_LENGTH || self.depth > MAX_DEPTH) {
            return Err(fmt::Error);
        }
        self.depth += 1;
        let result = self.term(val);
        self.depth -= 1;
        result
    }

    fn term(&mut self, val: Val) -> fmt::Result {
        let pool = self.pool;
        let (head, operands) = pool.term(val);
        match *head {
            Head::Error => self.put("<error>"),
            Head::List => self.around("", operands, ""),
            Head::Type => self.put("type"),
            Head::BoolType => self.put("bool"),
            Head::IntLiteralType => self.put("Core.IntLiteral"),
            Head::FloatLiteralType => self.put("Core.FloatLiteral"),
            Head::CharLiteralType => self.put("Core.CharLiteral"),
            Head::FormType => self.put("Core.Form"),
            Head::IntType { signed: true } => self.around("<builtin signed int ", operands, ">"),
            Head::IntType { signed: false } => self.around("<builtin unsigned int ", operands, ">"),
            Head::FloatType => self.around("<builtin float ", operands, ">"),
            Head::MaybeUnformed => self.around("<builtin maybe unformed ", operands, ">"),
            Head::SpirvType => self.around("<builtin SPIR-V type ", operands, ">"),
            Head::Pointer => self.around("", operands, "*"),
            Head::Const if *pool.head(operands[0]) == Head::Pointer => self.around("const (", operands, ")"),
            Head::Const => self.around("const ", operands, ""),
            Head::Partial => self.around("partial ", operands, ""),
            Head::Array => self.around("array(", operands, ")"),
            Head::TupleType | Head::Form(FormKind::Tuple) => self.tuple(operands),
            Head::StructType => self.around("{", operands, "}"),
            Head::StructField(name) => self.around(&format!(".{}: ", pool.text(name)), operands, ""),
            Head::Class(entity) => self.class(entity, operands),
            Head::Singleton => self.around("<type of ", operands, ">"),
            Head::TypeOfForm => self.around("<type in ", operands, ">"),
            Head::Facet { has_equality } => self.facet_type(operands, has_equality),
            Head::Requirement => {
                self.val(operands[0])?;
                self.around(" impls ", &operands[1..], "")
            }
            Head::Rewrite(member) => self.around(&format!(".{} = ", pool.entity_name(member)), &operands[1..], ""),
            Head::Bool(value) => self.put(value),
            Head::Int(ref value) if self.brief => self.put(Abbreviated(value)),
            Head::Int(ref value) => self.put(value),
            Head::Float(ref value) => self.put(value),
            Head::Real(ref value) => self.put(value),
            Head::Char(code) => self.put(Value::Char(code)),
            Head::String(ref bytes) => self.string(bytes),
            Head::Aggregate => self.aggregate(pool.type_of(val), operands),
            Head::Form(FormKind::Value) => self.around("form(val ", operands, ")"),
            Head::Form(FormKind::Ref) => self.around("form(ref ", operands, ")"),
            Head::Form(FormKind::Var) => self.around("form(var ", operands, ")"),
            Head::Form(FormKind::Generic) | Head::Retyped => self.around("", operands, ""),
            Head::AddressOf => self.around("&", operands, ""),
            Head::Interface(entity)
            | Head::Constraint(entity)
            | Head::Namespace(entity)
            | Head::Global(entity)
            | Head::Function(entity)
            | Head::GenericName(entity) => self.path(entity, operands),
            Head::Field { entity, .. } | Head::Associated(entity) | Head::Access(entity) => {
                if operands[0] != Val::PERIOD_SELF {
                    self.val(operands[0])?;
                }
                self.put(format_args!(".{}", pool.entity_name(entity)))
            }
            Head::Param { name, .. } => self.put(pool.text(name)),
            Head::PeriodSelf => self.put(".Self"),
            Head::Call => {
                self.val(operands[0])?;
                self.around("(", &operands[1..], ")")
            }
            Head::Postponed(Postponed::Member(name)) => {
                self.around("<type of ", operands, &format!(".{}>", pool.text(name)))
            }
            Head::Postponed(Postponed::Result) => self.around("<result of ", operands, ">"),
            Head::Postponed(Postponed::Conversion) => self.val(operands[1]),
            Head::Element(index) => self.around("", operands, &format!(".{index}")),
        }
    }

    fn string(&mut self, bytes: &[u8]) -> fmt::Result {
        let shown = if self.brief { &bytes[..bytes.len().min(MAX_STRING_BYTES)] } else { bytes };
        self.put(Value::String(shown.into()))?;
        if shown.len() < bytes.len() { self.put(format_args!("… ({} bytes)", bytes.len())) } else { Ok(()) }
    }

    fn aggregate(&mut self, ty: Val, elements: &[Val]) -> fmt::Result {
        match self.pool.head(ty) {
            Head::StructType => {
                self.put("{")?;
                for (position, ((name, _), element)) in self.pool.struct_fields(ty).zip(elements).enumerate() {
                    let comma = if position > 0 { ", " } else { "" };
                    self.around(&format!("{comma}.{} = ", self.pool.text(name)), &[*element], "")?;
                }
                self.put("}")
            }
            Head::Class(_) if self.pool.array_parts(ty).is_none() => {
                self.val(ty)?;
                self.around(" {", elements, "}")
            }
            _ => self.tuple(elements),
        }
    }

    fn class(&mut self, entity: EntityId, args: &[Val]) -> fmt::Result {
        let key = self.pool.key(entity);
        let in_prelude = self.pool.core_name(entity).is_some();
        let width = args.first().and_then(|&width| u32::try_from(self.pool.as_int(width)?).ok());
        match (key.name, width.filter(|width| *width > 0 && width % 8 == 0)) {
            (Name::Int, Some(width)) if in_prelude => self.put(format_args!("i{width}")),
            (Name::UInt, Some(width)) if in_prelude => self.put(format_args!("u{width}")),
            (Name::Float, Some(width)) if in_prelude => self.put(format_args!("f{width}")),
            (Name::Array, _) if in_prelude && self.brief => self.around("array(", args, ")"),
            (Name::Char, _) if in_prelude => self.put("char"),
            (Name::String, _) if in_prelude => self.put("str"),
            _ => self.path(entity, args),
        }
    }

    fn path(&mut self, entity: EntityId, args: &[Val]) -> fmt::Result {
        let key = self.pool.key(entity);
        if let Some(Item::Class { class, .. }) = self.pool.cpp_item(entity) {
            return self.put(if self.brief { &class.shown } else { &class.spelling });
        }
        let (enclosing, own) = args.split_at(args.len().min(key.enclosing_params as usize));
        if let Some(parent) = key.parent {
            let parent_key = self.pool.key(parent);
            let is_implied = parent_key.parent.is_none() && parent_key.name == Name::Main
                || matches!(parent_key.kind, EntityKind::Function | EntityKind::Impl);
            if !(self.brief && is_implied) {
                // The parameters inside an interface end with `Self`, which is not written.
                let hidden = usize::from(self.brief && parent_key.kind == EntityKind::Interface);
                self.path(parent, &enclosing[..enclosing.len().saturating_sub(hidden)])?;
                self.put(".")?;
            }
        }
        self.put(self.pool.text(key.name))?;
        if !self.brief && key.disambiguator > 0 && !entity.is_cpp() {
            self.put(format_args!("#{}", key.disambiguator))?;
        }
        if own.is_empty() { Ok(()) } else { self.around("(", own, ")") }
    }

    /// The sets are stored in an order that differs between runs, so they are sorted as text.
    fn facet_type(&mut self, sets: &[Val], has_equality: bool) -> fmt::Result {
        let pool = self.pool;
        let brief = self.brief;
        let sorted = |set: Val, prefix: &str| {
            let show = |&item| prefix.to_owned() + &Printer::print(pool, brief, |printer| printer.val(item));
            let mut texts: Vec<_> = pool.operands(set).iter().map(show).collect();
            texts.sort();
            texts
        };
        let extended = sorted(sets[0], "");
        self.put(if extended.is_empty() { "type".to_owned() } else { extended.join(" & ") })?;
        let mut requirements = [sorted(sets[1], ".Self impls "), sorted(sets[2], ""), sorted(sets[3], "")].concat();
        if has_equality {
            requirements.push("… == …".to_owned());
        }
        if requirements.is_empty() { Ok(()) } else { self.put(format_args!(" where {}", requirements.join(" and "))) }
    }
}
