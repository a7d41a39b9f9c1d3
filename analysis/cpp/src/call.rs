//! Calls: what is called, what Clang has chosen, and the thunk that makes the call.

use serde::{Deserialize, Serialize};

use crate::{Access, Class, Constant, Description, Scope, TemplateArgument, Type};

/// Something that takes arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    /// A function by its scope and name, with the template arguments that are written.
    Function(Scope, String, Vec<TemplateArgument>),
    /// The first argument is the object.
    Method(Scope, String, Vec<TemplateArgument>),
    /// A method whose first parameter is declared with `this`, for an object of another type than its class.
    ExplicitObject(Scope, String),
    /// A function that argument-dependent lookup finds.
    Associated(String),
    /// Any but one that copies or moves.
    Constructor(Class),
    /// The same of an abstract class, as the base of another.
    Base(Class),
    /// The constructor that copies.
    Copy(Class),
    /// That of the class.
    Destructor(Class),
    /// As it follows the word `operator`. With one argument it is a prefix.
    Operator(String),
    /// By a constructor or a conversion function.
    Conversion {
        /// The type that is wanted.
        to: Type,
        /// Whether `explicit` ones count.
        is_explicit: bool,
    },
    /// The `std::initializer_list` that refers to an array.
    InitializerList(Class),
    /// C++ that takes no arguments, such as the name of a variable.
    Expression(String),
    /// The field at this offset in its argument.
    Field(u64),
}

impl Target {
    /// The C++ expression that calls it. A result that is constructed goes to `slot`.
    pub fn applied_to(&self, arguments: &[String], slot: &str) -> String {
        let list = arguments.join(", ");
        match (self, arguments) {
            (Target::Function(scope, name, explicit), _) => {
                format!("{}::{name}{}({list})", scope.qualifier(), TemplateArgument::list(explicit))
            }
            (Target::Method(_, name, explicit), [object, rest @ ..]) => {
                format!("{object}.{name}{}({})", TemplateArgument::list(explicit), rest.join(", "))
            }
            (Target::ExplicitObject(scope, name), _) => format!("(&{}::{name})({list})", scope.qualifier()),
            (Target::Associated(name), _) => format!("{name}({list})"),
            (Target::Constructor(class) | Target::Copy(class), _) => {
                format!("::new (::__carbon::Slot{{{slot}}}) ::__carbon::Same<{}>({list})", class.spelling)
            }
            (Target::Destructor(class), _) => format!("{list}.~Same<{}>()", class.spelling),
            (Target::Operator(operator), [object, index]) if operator == "[]" => format!("{object}[{index}]"),
            (Target::Operator(operator), [left, right]) => format!("({left} {operator} {right})"),
            (Target::Operator(operator), _) => format!("({operator}{list})"),
            (Target::Conversion { to, .. }, _) => format!("{list}.operator ::__carbon::Same<{}>()", to.spelling()),
            (Target::InitializerList(class), _) => format!(
                "__builtin_bit_cast({}, (::__carbon::List<::__carbon::Same<{0}>::value_type>\
                 {{{list}, sizeof({list}) / sizeof(*{list})}}))",
                class.spelling
            ),
            (Target::Expression(expression), _) => format!("({expression})"),
            (Target::Method(..) | Target::Base(_) | Target::Field(_), _) => String::new(),
        }
    }

    /// The classes that it spells.
    pub fn types(&self) -> Vec<Type> {
        let class_of =
            |scope: &Scope| if let Scope::Class(class) = scope { Some(Type::Class(class.clone())) } else { None };
        let type_of = |argument: &TemplateArgument| {
            if let TemplateArgument::Type(ty) = argument { Some(ty.clone()) } else { None }
        };
        match self {
            Target::Function(scope, _, explicit) | Target::Method(scope, _, explicit) => {
                class_of(scope).into_iter().chain(explicit.iter().filter_map(type_of)).collect()
            }
            Target::ExplicitObject(scope, _) => Vec::from_iter(class_of(scope)),
            Target::Constructor(class) | Target::Copy(class) | Target::Destructor(class) => {
                vec![Type::Class(class.clone())]
            }
            _ => Vec::new(),
        }
    }

    /// The name of a function, which a macro must not replace.
    pub fn name(&self) -> Option<&str> {
        match self {
            Target::Function(_, name, _) | Target::Method(_, name, _) | Target::Associated(name) => {
                Some(name.as_str()).filter(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_'))
            }
            _ => None,
        }
    }
}

/// The function that overload resolution has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Callee {
    /// How to call it.
    pub thunk: Thunk,
    /// The first parameter is the object.
    pub has_object: bool,
    /// Its arguments are the elements of one tuple.
    pub takes_tuple: bool,
    /// Who may call it.
    pub access: Access,
    /// When it can run.
    pub evaluation: Evaluation,
    /// As the linker knows it.
    pub symbol: Option<String>,
    /// Carbon can call the symbol without a thunk: a library defines it, and it deals only in numbers and pointers.
    pub is_direct: bool,
    /// What the editor shows of it.
    pub description: Description,
}

impl From<Thunk> for Callee {
    fn from(thunk: Thunk) -> Callee {
        Callee {
            thunk,
            has_object: false,
            takes_tuple: false,
            access: Access::Public,
            evaluation: Evaluation::RunTime,
            symbol: None,
            is_direct: false,
            description: Description::default(),
        }
    }
}

/// When a function can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Evaluation {
    /// Only in the program.
    RunTime,
    /// At compile time too.
    Constexpr,
    /// Only at compile time.
    Consteval,
}

/// A call whose arguments have the very types of their parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thunk {
    /// What is called.
    pub target: Target,
    /// One for each argument. Those that have their default values are left out.
    pub parameters: Vec<Parameter>,
    /// The type of the call.
    pub result: Type,
}

/// One operand of a [`Thunk`], as each language sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Parameter {
    /// Neither a reference nor `const`.
    pub ty: Type,
    /// How Carbon passes it.
    pub passing: Passing,
    /// How C++ gets it.
    pub binding: Binding,
}

/// The form of a parameter in Carbon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Passing {
    /// `x: T`
    Value,
    /// `ref x: T`
    Ref,
    /// `var x: T`
    Var,
}

/// How C++ sees an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Binding {
    /// `const T&`
    ConstLvalue,
    /// `T&`
    Lvalue,
    /// `const T&&`
    ConstRvalue,
    /// `T&&`
    Rvalue,
}

impl Parameter {
    /// One that is only read.
    pub fn value(ty: Type) -> Parameter {
        Parameter { ty, passing: Passing::Value, binding: Binding::ConstLvalue }
    }

    /// The C++ expression for the argument at `address`.
    fn argument_at(&self, address: &str) -> String {
        let ty = self.ty.spelling();
        let reference = self.binding.reference();
        let object = match self.ty {
            Type::StringView if self.passing != Passing::Ref => {
                let text = format!("static_cast<::__carbon::Str*>({address})");
                format!("const_cast<{ty}&>(static_cast<{ty} const&>({ty}({text}->data, {text}->size)))")
            }
            _ => format!("*static_cast<{ty}*>({address})"),
        };
        format!("static_cast<{ty}{reference}>({object})")
    }
}

impl Binding {
    fn reference(self) -> &'static str {
        match self {
            Binding::ConstLvalue => " const&",
            Binding::Lvalue => "&",
            Binding::ConstRvalue => " const&&",
            Binding::Rvalue => "&&",
        }
    }
}

impl Thunk {
    /// The C++ that defines it. It takes the address of its result, and then that of each argument, so Carbon needs
    /// nothing of C++'s calling convention. A reference is returned by storing its address.
    pub fn definition(&self, symbol: &str) -> String {
        let names: Vec<_> = (0..self.parameters.len()).map(|index| format!("__argument{index}")).collect();
        let arguments: Vec<_> = self.parameters.iter().zip(&names).map(|(it, name)| it.argument_at(name)).collect();
        if let Target::Base(class) = &self.target {
            // Only a constructor can construct an abstract class, and this one takes just what a thunk does.
            let (base, arguments) = (&class.spelling, arguments.join(", "));
            let parameters = names.iter().map(|name| format!("void* {name}")).collect::<Vec<_>>().join(", ");
            return format!(
                "struct {symbol} : ::__carbon::Same<{base}> {{ {symbol}({parameters}) __asm__(\"{symbol}\"); }};\n\
                 {symbol}::{symbol}({parameters}) : ::__carbon::Same<{base}>({arguments}) {{}}\n"
            );
        }
        let call = self.target.applied_to(&arguments, "__result");
        let body = match self.result.without_const() {
            _ if matches!(self.target, Target::Constructor(_) | Target::Copy(_)) => call,
            Type::Void => call,
            Type::Reference { .. } => {
                format!(
                    "auto&& __object = {call}; *static_cast<const void**>(__result) = __builtin_addressof(__object)"
                )
            }
            Type::StringView => format!(
                "::std::string_view __text = {call}; *static_cast<::__carbon::Str*>(__result) = {{__text.data(), __text.size()}}"
            ),
            ty => format!("::new (::__carbon::Slot{{__result}}) ::__carbon::Same<{}>({call})", ty.spelling()),
        };
        let parameters: String = names.iter().map(|name| format!(", void* {name}")).collect();
        let function = format!(
            "namespace __carbon {{ extern \"C\" __attribute__((always_inline)) \
             void {symbol}(void* __result{parameters}) {{ {body}; }} }}\n"
        );
        match self.target.name() {
            Some(name) => {
                format!("#pragma push_macro(\"{name}\")\n#undef {name}\n{function}#pragma pop_macro(\"{name}\")\n")
            }
            None => function,
        }
    }

    /// The C++ expression that makes the call with constants.
    pub fn applied_to_constants(&self, constants: &[Constant]) -> String {
        let arguments: Vec<_> = constants.iter().zip(&self.parameters).map(|(it, to)| it.spelling(&to.ty)).collect();
        self.target.applied_to(&arguments, "nullptr")
    }

    /// Whether C++ uses a `str` where it is, and not a copy of it.
    pub fn shares_strings(&self) -> bool {
        let holds = |ty: &Type| ty.parts().any(|part| *part == Type::StringView);
        let is_copied = |ty: &Type| *ty.without_const() == Type::StringView;
        self.parameters.iter().any(|it| holds(&it.ty) && (it.passing == Passing::Ref || !is_copied(&it.ty)))
            || holds(&self.result) && !is_copied(&self.result)
    }
}
