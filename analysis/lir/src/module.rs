//! A module, and the globals and functions that it declares or defines.

use serde::{Deserialize, Serialize};

use crate::{Body, Constant, FunctionId, GlobalId, Layout, Signature, Type};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Module {
    pub name: String,
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
    /// Functions without parameters that run before `main`, in this order.
    pub constructors: Vec<FunctionId>,
    pub kernel: Option<Kernel>,
    /// Definitions, for inlining only, of functions that this module declares. They are apart so that they stay equal
    /// while their caller is edited, and are optimized once. Two of these may define the same function.
    pub callees: Vec<Module>,
}

/// The entry point of a SPIR-V module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kernel {
    pub function: FunctionId,
    pub workgroup_size: [u32; 3],
}

impl Module {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn add_global(&mut self, global: Global) -> GlobalId {
        GlobalId::push(&mut self.globals, global)
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        FunctionId::push(&mut self.functions, function)
    }

    /// Gives a body to a function that was added earlier.
    pub fn define(&mut self, function: FunctionId, body: Body) {
        self.functions[function.index()].body = Some(body);
    }
}

/// A range of the source, by numbers that only the module's maker can read. So a module stays equal when its source
/// moves. Both count from 1; where LLVM merges two ranges of one line, the column becomes 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Who else may see or supply a definition. A mere declaration is always external.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Linkage {
    #[default]
    External,
    /// Local to the module. A symbol that is taken already gets a suffix.
    Internal,
    /// Like `Internal`, and absent from the symbol table.
    Private,
    /// Other modules may define the same; dropped when unused.
    LinkOnceOdr,
    /// Other modules may define the same; kept when unused.
    WeakOdr,
    /// Defined elsewhere. The definition is there for the optimizer to read, and is not emitted.
    AvailableExternally,
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Global {
    pub symbol: String,
    /// The name as the source spells it.
    pub display_name: Option<String>,
    pub linkage: Linkage,
    pub layout: Layout,
    /// Whether the program never writes to it.
    pub is_constant: bool,
    pub contents: Contents,
}

impl Global {
    /// A zero-filled variable.
    pub fn variable(symbol: impl Into<String>, layout: Layout) -> Self {
        Self {
            symbol: symbol.into(),
            display_name: None,
            linkage: Linkage::External,
            layout,
            is_constant: false,
            contents: Contents::Zeroed,
        }
    }

    /// A constant object that is local to the module.
    pub fn constant(symbol: impl Into<String>, layout: Layout, fields: Vec<Field>) -> Self {
        let contents = Contents::Fields(fields);
        Self {
            symbol: symbol.into(),
            display_name: None,
            linkage: Linkage::Internal,
            layout,
            is_constant: true,
            contents,
        }
    }

    /// The data of a string literal, followed by a NUL.
    pub fn string(text: &[u8]) -> Self {
        let bytes = [text, &[0]].concat();
        let size = bytes.len() as u64;
        Self {
            symbol: "string".to_owned(),
            display_name: None,
            linkage: Linkage::Private,
            layout: Layout { ty: Type::array(Type::Int(8), size), size, align: 1 },
            is_constant: true,
            contents: Contents::Bytes(bytes),
        }
    }

    pub fn vtable(symbol: impl Into<String>, entries: Vec<Option<FunctionId>>) -> Self {
        let length = entries.len() as u64;
        Self {
            symbol: symbol.into(),
            display_name: None,
            linkage: Linkage::External,
            layout: Layout { ty: Type::array(Type::Int(32), length), size: 4 * length, align: 4 },
            is_constant: true,
            contents: Contents::Vtable(entries),
        }
    }
}

/// What a global holds when the program starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Contents {
    /// Defined by another module.
    External,
    Zeroed,
    /// The object's scalars, by rising offset, each as a store would write it. All other bytes are zero.
    Fields(Vec<Field>),
    Bytes(Vec<u8>),
    /// 32-bit entries, each a function's address minus the table's. `None` is an entry that is never called.
    Vtable(Vec<Option<FunctionId>>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub offset: u64,
    pub value: Constant,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Function {
    pub symbol: String,
    /// The name as the source spells it.
    pub display_name: String,
    pub linkage: Linkage,
    pub signature: Signature,
    pub always_inline: bool,
    /// For a function of C or C++, how each argument is widened.
    pub c_extensions: Option<Vec<Extension>>,
    pub position: Option<Position>,
    /// `None` for a function that another module defines.
    pub body: Option<Body>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Extension {
    None,
    Sign,
    Zero,
}

impl Function {
    /// An external declaration.
    pub fn new(symbol: impl Into<String>, display_name: impl Into<String>, signature: Signature) -> Self {
        Self {
            symbol: symbol.into(),
            display_name: display_name.into(),
            linkage: Linkage::External,
            signature,
            always_inline: false,
            c_extensions: None,
            position: None,
            body: None,
        }
    }
}
