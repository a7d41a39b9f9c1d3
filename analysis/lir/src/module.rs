//! A module, and the globals and functions that it declares or defines.

use serde::{Deserialize, Serialize};

use crate::{Body, Constant, FunctionId, GlobalId, Layout, ModuleDebug, Shader, Signature, Type};

/// A unit of compilation, which becomes one LLVM module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Module {
    /// What listings and errors call it.
    pub name: String,
    /// The objects that it defines or refers to.
    pub globals: Vec<Global>,
    /// The functions that it defines or refers to.
    pub functions: Vec<Function>,
    /// Functions without parameters that run before `main`, in this order.
    pub constructors: Vec<FunctionId>,
    /// Its entry point, if it is for OpenCL.
    pub kernel: Option<Kernel>,
    /// Its entry point, if it is for Vulkan.
    pub shader: Option<Shader>,
    /// With it, the object has DWARF.
    pub debug: Option<ModuleDebug>,
    /// It is part of a program that reports its faults and crashes.
    pub is_checked: bool,
    /// Definitions, for inlining only, of functions that this module declares. They are apart so that they stay equal
    /// while their caller is edited, and are optimized once. Two of these may define the same function.
    pub callees: Vec<Module>,
    /// The C++ that it uses.
    pub cpp: Cpp,
}

/// The C++ of a module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cpp {
    /// They define the thunks that the module and its callees declare.
    pub units: Vec<CppUnit>,
    /// It is part of a program with C++, so only the linker can tell which definitions are missing.
    pub is_linked: bool,
    /// In such a program, its calls.
    pub calls: Vec<CallSite>,
    /// In such a program, the symbols of its functions that have no code, each with the reason.
    pub failures: Vec<(String, String)>,
}

/// One file's translation unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CppUnit {
    /// As Clang has made it, without optimization.
    pub bitcode: Vec<u8>,
    /// How much of it the module emits.
    pub role: CppRole,
}

/// How much of a translation unit a module emits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CppRole {
    /// All of it.
    Owned,
    /// What is inline. The rest, and the initialization of its globals, is left to the module of its file.
    Borrowed,
    /// None of its functions.
    ForInlining,
}

/// A call, in the words of a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CallSite {
    /// The symbol of the function that has it.
    pub caller: String,
    /// That of the callee.
    pub symbol: String,
    /// The callee as the source spells it.
    pub name: String,
    /// Such as `main.carbon:12`. A call inside `Core` has none.
    pub place: Option<String>,
}

/// The entry point of a module for OpenCL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kernel {
    /// The function that each work item runs.
    pub function: FunctionId,
    /// How many work items a group has, along x, y and z.
    pub workgroup_size: [u32; 3],
}

impl Module {
    /// An empty module.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Appends a global, and gives the id to refer to it by.
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        GlobalId::push(&mut self.globals, global)
    }

    /// Appends a function, and gives the id to refer to it by.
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
    /// What LLVM's debug information carries as the line.
    pub line: u32,
    /// What it carries as the column.
    pub column: u32,
}

/// Who else may see or supply a definition. A mere declaration is always external.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Linkage {
    /// The one definition, which every module may use.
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
    /// Whether no other module can refer to it.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }
}

/// An object that lives as long as the program: a global variable, a constant or a vtable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Global {
    /// The name that the linker sees.
    pub symbol: String,
    /// The name as the source spells it.
    pub display_name: Option<String>,
    /// Who else may see or define it.
    pub linkage: Linkage,
    /// The memory that it takes.
    pub layout: Layout,
    /// Whether the program never writes to it.
    pub is_constant: bool,
    /// Its first value.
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

    /// The table of a class's virtual functions. See [`Contents::Vtable`].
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
    /// Every byte is zero.
    Zeroed,
    /// The object's scalars, by rising offset, each as a store would write it. All other bytes are zero.
    Fields(Vec<Field>),
    /// Exactly these bytes, as for a string.
    Bytes(Vec<u8>),
    /// 32-bit entries, each a function's address minus the table's. `None` is an entry that is never called.
    Vtable(Vec<Option<FunctionId>>),
}

/// One scalar of a global's first value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    /// In bytes, from the start of the global.
    pub offset: u64,
    /// What is stored there.
    pub value: Constant,
}

/// A function that a module defines, or only calls.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Function {
    /// The name that the linker sees.
    pub symbol: String,
    /// The name as the source spells it.
    pub display_name: String,
    /// Who else may see or define it.
    pub linkage: Linkage,
    /// How it is called.
    pub signature: Signature,
    /// Whether every call is to be inlined.
    pub always_inline: bool,
    /// It is of `Core`, or a thunk: to the user, part of the language.
    pub is_plumbing: bool,
    /// For a function of C or C++, how each argument is widened.
    pub c_extensions: Option<Vec<Extension>>,
    /// Where the source declares it.
    pub position: Option<Position>,
    /// `None` for a function that another module defines.
    pub body: Option<Body>,
}

/// How the C calling convention widens a narrow integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Extension {
    /// It is passed as it is.
    None,
    /// With its sign: LLVM's `signext`.
    Sign,
    /// With zeros: LLVM's `zeroext`.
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
            is_plumbing: false,
            c_extensions: None,
            position: None,
            body: None,
        }
    }
}
