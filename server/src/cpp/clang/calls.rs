//! Overload resolution: of functions, constructors, operators and conversions.

use carbon_cpp::{
    Answer, Argument, Binding, Callee, Class, Evaluation, Parameter, Passing, Rejection, Target, Thunk, Type,
};
use clang_sys::*;

use super::descriptions::{describe, is_function};
use super::ffi::Cursor;
use super::head::TargetFacts;
use super::probe::{Asked, Asker, Parsed, Probe};

/// Those of C++'s own operators that Carbon has for an enum, with whether they compare.
const ENUM_OPERATORS: [(&str, bool); 10] = [
    ("&", false),
    ("|", false),
    ("^", false),
    ("~", false),
    ("==", true),
    ("!=", true),
    ("<", true),
    ("<=", true),
    (">", true),
    (">=", true),
];

/// A call whose C++ has been parsed.
struct Call<'a, 'tu> {
    target: &'a Target,
    arguments: &'a [Argument],
    parsed: &'a Parsed<'tu>,
    line: u32,
    /// The call's type, as C++ that holds outside the question.
    origin: String,
}

impl Asker<'_> {
    pub fn call(&mut self, target: &Target, arguments: &[Argument]) -> Asked {
        let answer = self.resolve(target, arguments)?;
        if let (Target::Operator(operator), [left, right]) = (target, arguments)
            && ["==", "!="].contains(&operator.as_str())
            && matches!(answer, Answer::Rejected(Rejection { lacks_candidate: true, .. }))
            && self.can_rewrite_equality(operator, left, right)?
        {
            return Ok(by_way_of_another(operator));
        }
        Ok(answer)
    }

    /// The compiler considers C++20's rewritten candidates in every dialect, which Clang alone does not.
    fn can_rewrite_equality(&mut self, operator: &str, left: &Argument, right: &Argument) -> Asked<bool> {
        let mut exists = |operator: &str, operands: [&Argument; 2]| -> Asked<bool> {
            let answer = self.resolve(&Target::Operator(operator.to_owned()), &operands.map(Argument::clone))?;
            Ok(matches!(answer, Answer::Callee(_)))
        };
        // An `==` that has its own `!=` is not reversed.
        Ok(operator == "!=" && exists("==", [left, right])?
            || left != right && exists("==", [right, left])? && !exists("!=", [right, left])?)
    }

    fn resolve(&mut self, target: &Target, arguments: &[Argument]) -> Asked {
        let mut probe = Probe::default();
        let written: Vec<_> = arguments.iter().map(|it| expression(it, &mut |ty| probe.alias(ty.spelling()))).collect();
        target.types().iter().for_each(|ty| _ = probe.alias(ty.spelling()));
        if let Some(name) = target.name() {
            probe.hide_macro(name);
        }
        // Only members and argument-dependent lookup count, so this hides the global namespace.
        probe.line(match target {
            Target::Operator(operator) if operator != "[]" => {
                format!("struct __Never; void operator{operator}({});", vec!["__Never&"; arguments.len()].join(", "))
            }
            Target::Associated(name) => format!("struct __Never; void {name}(__Never&);"),
            _ => String::new(),
        });
        let mut evaluated = probe.clone();
        let call = target.applied_to(&written, "nullptr");
        let line = match (target, arguments) {
            (Target::Conversion { to, is_explicit }, [source]) => {
                let to = probe.alias(to.spelling());
                let initializer = match (is_explicit, source) {
                    (false, _) => format!("= {}", written[0]),
                    (true, Argument::List(_)) => written[0].clone(),
                    (true, _) => format!("({})", written[0]),
                };
                probe.line(format!("{to} __object {initializer};"))
            }
            _ => probe.line(format!("using __result = decltype({call});")),
        };
        let spelled: Vec<_> = arguments.iter().map(|it| expression(it, &mut Type::spelling)).collect();
        let origin = format!("decltype({})", target.applied_to(&spelled, "nullptr"));
        let parsed = self.parse(&probe)?;
        if let (Target::Constructor(class), Some(error)) = (target, parsed.error(line))
            && error.message.contains("abstract class")
        {
            return self.construct_base(class, arguments);
        }
        // It is an ordinary method, which the scope may have inherited from the object's class.
        if let (Target::ExplicitObject(scope, name), Some(error)) = (target, parsed.error(line))
            && error.message.contains("not a function or function pointer")
        {
            return self.call(&Target::Method(scope.clone(), name.clone(), Vec::new()), arguments);
        }
        let (answer, is_users_template) = Call { target, arguments, parsed: &parsed, line, origin }.read()?;
        if is_users_template && !matches!(target, Target::Conversion { .. }) {
            evaluated.line(format!("void __function() {{ {call}; }}"));
            if let Some(error) = self.instantiate(&evaluated)? {
                return Ok(Answer::Rejected(error));
            }
        }
        Ok(answer)
    }

    /// An abstract class can be constructed only by one that derives from it.
    fn construct_base(&mut self, class: &Class, arguments: &[Argument]) -> Asked {
        let mut probe = Probe::default();
        let written: Vec<_> = arguments.iter().map(|it| expression(it, &mut |ty| probe.alias(ty.spelling()))).collect();
        let base = probe.alias(class.spelling.clone());
        probe.line(format!("struct __Derived : {base} {{ __Derived(); }};"));
        let line = probe.line(format!("__Derived::__Derived() : {base}({}) {{}}", written.join(", ")));
        let parsed = self.parse(&probe)?;
        let target = Target::Base(class.clone());
        Ok(Call { target: &target, arguments, parsed: &parsed, line, origin: String::new() }.read()?.0)
    }
}

fn by_way_of_another(operator: &str) -> Answer {
    Answer::Unsupported(format!("`{operator}` by way of another operator of C++, or with its operands swapped,"))
}

/// libclang sees no callee in `(&Class::method)(object)`.
fn callee_of(call: Cursor) -> Cursor {
    let inner = std::iter::successors(Some(call), |it| it.children().into_iter().find(|child| child.is_expression()));
    inner.map(Cursor::referenced).find(|it| it.exists()).unwrap_or(call)
}

/// An expression with the argument's type and category. It is never evaluated.
fn expression(argument: &Argument, name: &mut dyn FnMut(&Type) -> String) -> String {
    match argument {
        Argument::Lvalue(ty) => format!("(*static_cast<{}*>(nullptr))", name(ty)),
        Argument::Rvalue(ty) => format!("static_cast<{0}&&>(*static_cast<{0}*>(nullptr))", name(ty)),
        Argument::List(items) => {
            format!("{{{}}}", items.iter().map(|item| expression(item, name)).collect::<Vec<_>>().join(", "))
        }
        Argument::Designated(fields) => {
            let fields: Vec<_> =
                fields.iter().map(|(field, it)| format!(".{field} = {}", expression(it, name))).collect();
            format!("{{{}}}", fields.join(", "))
        }
    }
}

impl<'tu> Call<'_, 'tu> {
    /// Also tells whether the callee is a template whose body is the user's.
    fn read(&self) -> Asked<(Answer, bool)> {
        let is_conversion = matches!(self.target, Target::Conversion { .. });
        match self.parsed.error(self.line) {
            Some(error) if is_conversion && error.message.contains("ambiguous") => return Ok((Answer::Nothing, false)),
            Some(error) => return Ok((Answer::Rejected(error), false)),
            None => {}
        }
        let root = self.parsed.require(self.line)?.children().into_iter().rfind(|it| it.is_expression());
        let Some(node) = root.and_then(|root| self.chosen_in(root)) else {
            return Ok((self.without_function(root), false));
        };
        let function = callee_of(node);
        let is_copying = function.is_copy_constructor() || function.is_move_constructor();
        let answer = match self.target {
            Target::Constructor(class) if is_copying => Answer::Rejected(Rejection {
                message: format!("no constructor of '{}' takes this, but one that copies or moves", class.name),
                notes: Vec::new(),
                place: None,
                lacks_candidate: true,
            }),
            Target::Operator(operator)
                if function.name() != format!("operator{operator}") || self.is_rewritten(root) =>
            {
                by_way_of_another(operator)
            }
            _ if function.ty().is_variadic() => Answer::Unsupported("a call of a variadic function".to_owned()),
            _ if function.is_invalid() => Answer::Unknown,
            _ => Answer::Callee(self.callee(node, function)),
        };
        Ok((answer, function.template().exists() && !function.location().is_in_system_header))
    }

    /// The outermost call in an expression, which is the one that was asked about.
    fn chosen_in(&self, node: Cursor<'tu>) -> Option<Cursor<'tu>> {
        let function = node.referenced();
        let is_conversion = matches!(self.target, Target::Conversion { .. });
        match node.kind() {
            CXCursor_CallExpr
                if is_conversion && (function.is_copy_constructor() || function.is_move_constructor()) =>
            {
                self.chosen_in(*node.arguments().first()?)
            }
            CXCursor_CallExpr => is_function(callee_of(node)).then_some(node),
            CXCursor_UnexposedExpr | CXCursor_ParenExpr | CXCursor_CXXNewExpr | CXCursor_CXXFunctionalCastExpr => {
                // The place of a `new` comes before its constructor.
                self.chosen_in(node.children().into_iter().rfind(|it| it.is_expression())?)
            }
            _ => None,
        }
    }

    /// C++20 can swap the operands, negate `==`, or compare the result of `<=>` with zero.
    fn is_rewritten(&self, root: Option<Cursor<'tu>>) -> bool {
        let inner = root.filter(|it| it.kind() == CXCursor_ParenExpr).and_then(|it| it.children().pop());
        inner.is_some_and(|it| it.kind() == CXCursor_UnexposedExpr && it.children().len() > 1)
    }

    fn without_function(&self, root: Option<Cursor<'tu>>) -> Answer {
        let thunk = |target, parameters, result| Answer::Callee(Thunk { target, parameters, result }.into());
        match (self.target, self.arguments) {
            (Target::Operator(operator), _) if self.is_rewritten(root) => by_way_of_another(operator),
            (Target::Operator(operator), _) => {
                self.enum_operator(operator, root).map_or(Answer::Nothing, Answer::Callee)
            }
            (Target::Conversion { to: to @ Type::Class(list), .. }, [Argument::List(items)])
                if let Some(element) = root.and_then(|root| self.list_element(root.ty())) =>
            {
                let array = Parameter::value(Type::Array(Box::new(element), items.len() as u64));
                thunk(Target::InitializerList(list.clone()), vec![array], to.clone())
            }
            (Target::Conversion { .. } | Target::Constructor(_) | Target::Copy(_), _) => Answer::Nothing,
            _ => Answer::Unknown,
        }
    }

    fn list_element(&self, ty: super::ffi::Ty) -> Option<Type> {
        let ty = if ty.canonical().pointee().exists() { ty.canonical().pointee() } else { ty.canonical() };
        if !ty.unqualified().spelling().starts_with("std::initializer_list<") {
            return None;
        }
        let element = *ty.template_arguments().first()?;
        Some(match self.parsed.target.map(element, "void") {
            // It stands for a parameter of the template.
            Type::Pointer { to, .. } => Type::Pointer { to, is_nullable: false },
            other => other,
        })
    }

    /// Both operands are of one enum type, or have been converted to it by a function.
    fn enum_operator(&self, operator: &str, root: Option<Cursor<'tu>>) -> Option<Callee> {
        let &(_, compares) = ENUM_OPERATORS.iter().find(|(own, _)| *own == operator)?;
        let operands = root?.children().pop()?.children();
        let enum_of = |(operand, argument): (Cursor<'tu>, &Argument)| {
            let ty = match (self.chosen_in(operand), argument) {
                (Some(conversion), _) => self.parsed.target.map(conversion.ty(), "void"),
                (None, Argument::Lvalue(ty) | Argument::Rvalue(ty)) => ty.clone(),
                _ => return None,
            };
            ty.class().filter(|class| class.is_enum).cloned().map(Type::Class)
        };
        let types: Vec<_> = operands.into_iter().zip(self.arguments).map(enum_of).collect::<Option<_>>()?;
        let first = types.first().filter(|&first| types.iter().all(|ty| ty == first))?;
        let result = if compares { Type::Bool } else { first.clone() };
        let parameters = types.into_iter().map(Parameter::value).collect();
        Some(Callee {
            evaluation: Evaluation::Constexpr,
            ..Thunk { target: self.target.clone(), parameters, result }.into()
        })
    }

    fn callee(&self, node: Cursor<'tu>, function: Cursor<'tu>) -> Callee {
        let facts = self.parsed.target;
        let (mut declared, mut result) = signature_of(facts, function, &self.origin);
        let is_constructor = function.kind() == CXCursor_Constructor;
        let is_member = function.kind() != CXCursor_FunctionDecl && !is_constructor && !function.is_static_method();
        let has_explicit_object =
            is_member && function.arguments().first().is_some_and(|it| it.printed().starts_with("this "));
        let mut target = self.target.clone();
        let mut arguments = self.arguments;
        let mut takes_tuple = false;
        match (self.target, self.arguments) {
            (Target::Constructor(class) | Target::Base(class) | Target::Copy(class), _) => {
                result = Type::Class(class.clone())
            }
            (Target::Conversion { to, .. }, [source]) if is_constructor => {
                result = to.without_const().clone();
                target = result.class().cloned().map_or(target, Target::Constructor);
                if let Argument::List(items) = source
                    && !self.takes_whole_list(node, items)
                {
                    (arguments, takes_tuple) = (items, true);
                }
            }
            (Target::Conversion { to, .. }, _) => {
                target = Target::Conversion { to: result.clone(), is_explicit: true };
                // The thunk goes on to make the standard conversion, as from `operator double` to an `int`.
                if result.without_reference().is_arithmetic() && to.is_arithmetic() {
                    result = to.without_const().clone();
                }
            }
            // The object of a static function is no argument to C++, but is one too many to Carbon.
            (Target::Method(scope, name, explicit), [_, rest @ ..]) if !is_member => {
                (target, arguments) = (Target::Function(scope.clone(), name.clone(), explicit.clone()), rest);
            }
            _ => {}
        }
        let mut parameters = Vec::new();
        if let (true, false, [object, rest @ ..]) = (is_member, has_explicit_object, arguments) {
            parameters.push(self.object_parameter(function, object));
            arguments = rest;
        }
        let has_all_arguments = arguments.len() == declared.len();
        declared.truncate(arguments.len());
        let written = function.ty().canonical().parameters();
        for ((ty, argument), written) in declared.iter().zip(arguments).zip(written) {
            // What is made for the call is moved into it, since it may not be copyable.
            let is_made = !matches!(argument, Argument::Lvalue(own) | Argument::Rvalue(own)
                if own.class() == ty.class() && (own.is_const() || matches!(argument, Argument::Lvalue(_))));
            parameters.push(match ty.class() {
                Some(_) if is_made && !written.is_plain_data() => {
                    Parameter { passing: Passing::Var, binding: Binding::Rvalue, ..parameter_for(ty) }
                }
                _ => parameter_for(ty),
            });
        }
        let is_scalar = |ty: &Type| ty.is_arithmetic() && ty.class().is_none() || matches!(ty, Type::Pointer { .. });
        let is_direct = !is_member
            && !is_constructor
            && has_all_arguments
            && function.is_external()
            && !(function.is_inline() || function.definition().exists() || function.template().exists())
            && declared.iter().all(is_scalar)
            && (result == Type::Void || is_scalar(&result));
        let symbol = function.symbol();
        let symbol = if facts.is_apple { symbol.strip_prefix('_').unwrap_or(&symbol).to_owned() } else { symbol };
        let words = function.printed();
        let has_word = |word| words.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == word);
        Callee {
            thunk: Thunk { target, parameters, result },
            has_object: is_member,
            takes_tuple,
            access: self.parsed.access(self.line),
            evaluation: match () {
                _ if has_word("consteval") => Evaluation::Consteval,
                _ if has_word("constexpr") && declared.iter().all(Type::is_arithmetic) => Evaluation::Constexpr,
                _ => Evaluation::RunTime,
            },
            is_direct: is_direct && !symbol.is_empty(),
            symbol: Some(symbol).filter(|symbol| !symbol.is_empty()),
            description: describe(function),
        }
    }

    /// Whether a constructor has got the braces as its `std::initializer_list`, and not their items as its arguments.
    fn takes_whole_list(&self, call: Cursor<'tu>, items: &[Argument]) -> bool {
        let Some(first) = call.arguments().into_iter().next() else { return false };
        let object = self.parsed.at(self.line).map(|it| it.location().column + "__object = ".len() as u32);
        self.list_element(first.ty()).is_some() && (items.is_empty() || Some(first.start().column) <= object)
    }

    fn object_parameter(&self, method: Cursor<'tu>, object: &Argument) -> Parameter {
        let origin = match object {
            Argument::Lvalue(ty) | Argument::Rvalue(ty) => ty.spelling(),
            _ => String::new(),
        };
        let ty = self.parsed.target.map(method.parent().ty(), &origin);
        let needs_rvalue = method.ty().reference_qualifier() == CXRefQualifier_RValue;
        let (passing, binding) = match (method.is_const_method(), needs_rvalue, object) {
            (true, false, _) => (Passing::Value, Binding::ConstLvalue),
            (true, true, _) => (Passing::Value, Binding::ConstRvalue),
            (false, true, _) => (Passing::Var, Binding::Rvalue),
            (false, false, Argument::Lvalue(_)) => (Passing::Ref, Binding::Lvalue),
            // C++ lets a temporary call a method that changes it.
            (false, false, _) => (Passing::Value, Binding::Lvalue),
        };
        Parameter { ty, passing, binding }
    }
}

/// The types of a function's parameters, and of its result, which `origin` spells.
pub fn signature_of(facts: TargetFacts, function: Cursor, origin: &str) -> (Vec<Type>, Type) {
    let ty = function.ty();
    let parameters = ty.parameters().into_iter().zip(ty.canonical().parameters());
    let parameters = parameters.map(|(written, canonical)| facts.map_parts(written, canonical, "void")).collect();
    (parameters, facts.map_parts(ty.result(), ty.canonical().result(), origin))
}

/// How Carbon passes what C++ declares with this type.
pub fn parameter_for(declared: &Type) -> Parameter {
    let (passing, binding) = match declared {
        Type::Reference { to, is_rvalue } => match (is_const_object(to), is_rvalue) {
            (true, false) => (Passing::Value, Binding::ConstLvalue),
            (true, true) => (Passing::Value, Binding::ConstRvalue),
            (false, false) => (Passing::Ref, Binding::Lvalue),
            (false, true) => (Passing::Var, Binding::Rvalue),
        },
        _ if declared.class().is_some_and(|class| !class.is_enum) => (Passing::Value, Binding::ConstLvalue),
        _ => (Passing::Value, Binding::Rvalue),
    };
    Parameter { ty: without_const(declared.without_reference()), passing, binding }
}

fn is_const_object(ty: &Type) -> bool {
    if let Type::Array(element, _) = ty { is_const_object(element) } else { ty.is_const() }
}

fn without_const(ty: &Type) -> Type {
    match ty {
        Type::Array(element, length) => Type::Array(Box::new(without_const(element)), *length),
        _ => ty.without_const().clone(),
    }
}
