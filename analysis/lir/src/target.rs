//! The machines that code can be generated for.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::riscv::isa;

const LINUX: &str = "unknown-linux-gnu";
const NO_SYSTEM: &str = "unknown-unknown";
const VULKAN: &str = "unknown-vulkan1.3";

/// Each with the first part of its triple, and whether it may have a float unit. The first of its kind is the default.
const CORTEX_M: [(&str, &str, bool); 12] = [
    ("cortex-m4", "thumbv7em", true),
    ("cortex-m7", "thumbv7em", true),
    ("cortex-m0", "thumbv6m", false),
    ("cortex-m0plus", "thumbv6m", false),
    ("cortex-m1", "thumbv6m", false),
    ("cortex-m3", "thumbv7m", false),
    ("cortex-m23", "thumbv8m.base", false),
    ("cortex-m33", "thumbv8m.main", true),
    ("cortex-m35p", "thumbv8m.main", true),
    ("cortex-m55", "thumbv8.1m.main", true),
    ("cortex-m52", "thumbv8.1m.main", true),
    ("cortex-m85", "thumbv8.1m.main", true),
];

/// The capabilities of SPIR-V that a feature allows. OpenCL always has those after the first two.
const CAPABILITIES: [(&str, &str); 5] = [
    ("float16", "The capability Float16: `f16`"),
    ("float64", "The capability Float64: `f64`"),
    ("int8", "The capability Int8: `i8`, `u8` and `char`"),
    ("int16", "The capability Int16: `i16` and `u16`"),
    ("int64", "The capability Int64: `i64` and `u64`"),
];

/// An instruction set that code can be made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Architecture {
    /// 64-bit RISC-V.
    Riscv64,
    /// 32-bit RISC-V.
    Riscv32,
    /// x86-64.
    X86_64,
    /// 64-bit Arm.
    Aarch64,
    /// Arm's microcontrollers, which run Thumb code.
    CortexM,
    /// WebAssembly with 32-bit addresses.
    Wasm32,
    /// SPIR-V for OpenCL, with 64-bit pointers.
    Spirv64,
    /// SPIR-V for Vulkan, which has no pointers to speak of.
    Vulkan,
}

impl Architecture {
    /// Every architecture, the default first.
    pub const ALL: [Self; 8] = [
        Self::Riscv64,
        Self::Riscv32,
        Self::X86_64,
        Self::Aarch64,
        Self::CortexM,
        Self::Wasm32,
        Self::Spirv64,
        Self::Vulkan,
    ];

    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Riscv64 => "riscv64",
            Self::Riscv32 => "riscv32",
            Self::X86_64 => "x86_64",
            Self::Aarch64 => "aarch64",
            Self::CortexM => "cortex-m",
            Self::Wasm32 => "wasm32",
            Self::Spirv64 => "spirv64",
            Self::Vulkan => "vulkan",
        }
    }

    /// A few words for a list of targets.
    pub fn description(self) -> &'static str {
        match self {
            Self::Riscv64 => "64-bit RISC-V; by default RV64GC",
            Self::Riscv32 => "32-bit RISC-V; by default RV32GC",
            Self::X86_64 => "x86-64",
            Self::Aarch64 => "64-bit Arm",
            Self::CortexM => "Arm Cortex-M; by default the M4",
            Self::Wasm32 => "WebAssembly",
            Self::Spirv64 => "SPIR-V for OpenCL",
            Self::Vulkan => "SPIR-V shaders for Vulkan 1.3",
        }
    }

    /// The features that we give the architecture, where LLVM has none.
    pub fn own_features(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Spirv64 => &CAPABILITIES[..2],
            Self::Vulkan => &CAPABILITIES,
            _ => &[],
        }
    }

    /// Whether it is RISC-V of either width.
    pub fn is_riscv(self) -> bool {
        matches!(self, Self::Riscv64 | Self::Riscv32)
    }

    /// Whether one of the CPUs that LLVM's back end lists is of this architecture.
    pub fn has_cpu(self, cpu: &str) -> bool {
        self != Self::CortexM || CORTEX_M.iter().any(|&(name, ..)| name == cpu)
    }

    fn from_name(name: &str) -> Option<Self> {
        match name {
            "amd64" => Some(Self::X86_64),
            "arm64" => Some(Self::Aarch64),
            "spirv" | "spirv1.6" | "vulkan1.3" => Some(Self::Vulkan),
            _ => Self::ALL.into_iter().find(|it| it.name() == name),
        }
    }
}

/// How memory holds an integer whose width is not a power of two bytes, such as `i24` or `Core.Int(13)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum OddIntegers {
    /// Zero-extended to whole bytes, as by the official compiler.
    #[default]
    Packed,
    /// Extended by its signedness to a multiple of its alignment, as by Zig and Clang.
    Extended,
}

impl OddIntegers {
    const MAX_ALIGN: u32 = 32;

    /// The size and the alignment of an integer, in bytes.
    pub fn size_and_align(self, bits: u32) -> (u32, u32) {
        let bytes = bits.div_ceil(8);
        let align = bytes.next_power_of_two().min(Self::MAX_ALIGN);
        (if self == Self::Extended { bytes.next_multiple_of(align) } else { bytes }, align)
    }
}

/// An architecture and a system, parsed from `host`, an architecture's name, a RISC-V ISA string, the name of a
/// Cortex-M or a triple.
/// It displays as a triple. The default is `riscv64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    architecture: Architecture,
    /// The rest of the triple.
    system: String,
    variant: Option<Variant>,
    /// How much memory an integer such as `i24` takes.
    pub odd_integers: OddIntegers,
}

/// What the name of a target says beyond its architecture.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Variant {
    Isa {
        text: String,
        features: String,
    },
    /// An index into `CORTEX_M`.
    CortexM(usize),
}

/// Why a text names no [`Target`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownTarget {
    /// It is like none.
    #[error(
        "unknown target `{0}`; use `riscv64`, `riscv32`, `x86_64`, `aarch64`, `cortex-m`, `wasm32`, `spirv64`, `vulkan`, \
         `host`, an ISA string such as `rv64gc_zbb`, or a triple such as `x86_64-linux-gnu`"
    )]
    Name(String),
    /// It starts like an ISA string. The second is what is wrong with it.
    #[error("`{0}` is no RISC-V ISA string: {1}")]
    Isa(String, &'static str),
    /// It is a triple for Vulkan that ends in this stage.
    #[error("LLVM can't compile {0} shaders, only compute, vertex and fragment shaders")]
    Stage(String),
}

impl Target {
    /// With the system that is usual for the architecture: Linux, where that runs on it.
    pub fn linux(architecture: Architecture) -> Self {
        let system = match architecture {
            Architecture::CortexM => return Self::cortex_m(0),
            Architecture::Spirv64 | Architecture::Wasm32 => NO_SYSTEM,
            Architecture::Vulkan => VULKAN,
            _ => LINUX,
        };
        Self { architecture, system: system.to_owned(), variant: None, odd_integers: OddIntegers::default() }
    }

    fn cortex_m(index: usize) -> Self {
        Self {
            architecture: Architecture::CortexM,
            system: if CORTEX_M[index].2 { "none-eabihf" } else { "none-eabi" }.to_owned(),
            variant: Some(Variant::CortexM(index)),
            odd_integers: OddIntegers::default(),
        }
    }

    /// Reads a RISC-V ISA string, such as `rv64gc_zbb`.
    pub fn from_isa(text: &str) -> Result<Self, UnknownTarget> {
        let invalid = |problem| UnknownTarget::Isa(text.to_owned(), problem);
        let lowered = text.to_ascii_lowercase();
        let (architecture, extensions) = match lowered.split_at_checked("rv64".len()) {
            Some(("rv64", extensions)) => (Architecture::Riscv64, extensions),
            Some(("rv32", extensions)) => (Architecture::Riscv32, extensions),
            _ => return Err(invalid("it must start with `rv32` or `rv64`")),
        };
        let features = isa::features(extensions).map_err(invalid)?;
        Ok(Self { variant: Some(Variant::Isa { text: lowered, features }), ..Self::linux(architecture) })
    }

    /// The features of the ISA string that it was read from, as `+m,+zba`. They replace the default ones.
    pub fn isa_features(&self) -> Option<&str> {
        if let Some(Variant::Isa { features, .. }) = &self.variant { Some(features) } else { None }
    }

    /// The CPU that its name implies.
    pub fn cpu(&self) -> Option<&'static str> {
        if let Some(Variant::CortexM(index)) = self.variant { Some(CORTEX_M[index].0) } else { None }
    }

    /// Each Cortex-M needs the triple of its own instruction set, or LLVM would use instructions that it lacks.
    pub fn for_cpu(self, cpu: Option<&str>) -> Self {
        match (&self.variant, CORTEX_M.iter().position(|&(name, ..)| Some(name) == cpu)) {
            (&Some(Variant::CortexM(old)), Some(new)) if CORTEX_M[old].1 != CORTEX_M[new].1 => Self::cortex_m(new),
            _ => self,
        }
    }

    /// The stage that a triple for Vulkan ends in, if it names one.
    pub fn stage(&self) -> Option<&str> {
        self.system.strip_prefix(VULKAN)?.strip_prefix('-')
    }

    /// The machine that this program was built for.
    pub fn host() -> Result<Self, UnknownTarget> {
        match OS {
            "linux" => format!("{ARCH}-{LINUX}"),
            "macos" => format!("{ARCH}-apple-macosx"),
            _ => format!("{ARCH}-unknown-{OS}"),
        }
        .parse()
    }

    /// Its instruction set.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// The size of a pointer in bytes, which is also its alignment.
    pub fn pointer_size(&self) -> u32 {
        match self.architecture {
            Architecture::Riscv32 | Architecture::CortexM | Architecture::Wasm32 => 4,
            Architecture::Riscv64
            | Architecture::X86_64
            | Architecture::Aarch64
            | Architecture::Spirv64
            | Architecture::Vulkan => 8,
        }
    }

    /// Whether C has the caller widen an integer argument of this width to a whole register. `bool` has one bit.
    pub fn widens_c_argument(&self, bits: u32) -> bool {
        let is = |names: &[&str]| names.iter().any(|name| self.system.contains(name));
        match self.architecture {
            Architecture::Riscv64 => bits <= 32,
            Architecture::X86_64 if is(&["windows", "mingw", "cygwin"]) => bits == 1,
            Architecture::Aarch64 if !is(&["apple", "darwin", "macos"]) => false,
            _ => bits < 32,
        }
    }

    /// Whether this machine runs the target's executables by itself.
    pub fn is_host(&self) -> bool {
        self.architecture.name() == ARCH && self.system.contains(OS)
    }

    /// The program, from the package `qemu-user`, that runs the target's executables on this machine.
    /// `None` if they need none, or if the worker can't link any.
    pub fn emulator(&self) -> Option<&'static str> {
        match self.architecture {
            _ if self.is_host() => None,
            Architecture::Riscv64 => Some("qemu-riscv64"),
            Architecture::Riscv32 => Some("qemu-riscv32"),
            _ => None,
        }
    }

    /// The programs that can link the target's executables on this machine, and the package that has the first.
    pub fn linkers(&self) -> Option<(&'static [&'static str], &'static str)> {
        match self.architecture {
            Architecture::Riscv64 | Architecture::Riscv32 => Some((&["ld.lld-22", "ld.lld"], "lld-22")),
            _ => self.is_host().then_some((&["cc"], "gcc")),
        }
    }

    /// Whether it is SPIR-V, where a module is a kernel or a shader, and not a program.
    pub fn is_spirv(&self) -> bool {
        matches!(self.architecture, Architecture::Spirv64 | Architecture::Vulkan)
    }

    /// Whether it is Vulkan's flavour of SPIR-V.
    pub fn is_vulkan(&self) -> bool {
        self.architecture == Architecture::Vulkan
    }

    /// The shortest text that it is read from.
    pub fn short_name(&self) -> String {
        let is_usual = self.system == Self::linux(self.architecture).system;
        match &self.variant {
            Some(Variant::Isa { text, .. }) => text.clone(),
            Some(Variant::CortexM(0)) | None if is_usual => self.architecture.name().to_owned(),
            &Some(Variant::CortexM(index)) if self.system == Self::cortex_m(index).system => {
                CORTEX_M[index].0.to_owned()
            }
            _ => self.to_string(),
        }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::linux(Architecture::Riscv64)
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(text: &str) -> Result<Self, UnknownTarget> {
        if text == "host" {
            return Self::host();
        }
        if text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("rv")) {
            return Self::from_isa(text);
        }
        if let Some(index) = CORTEX_M.iter().position(|&(name, ..)| name == text) {
            return Ok(Self::cortex_m(index));
        }
        let unknown = || UnknownTarget::Name(text.to_owned());
        let by_name = |name: &str| match CORTEX_M.iter().position(|&(_, set, _)| set == name) {
            Some(index) => Some(Self::cortex_m(index)),
            None => Architecture::from_name(name).map(Self::linux),
        };
        if let Some(target) = by_name(text) {
            return Ok(target);
        }
        let (name, system) = text.split_once('-').ok_or_else(unknown)?;
        let target = Self { system: system.to_owned(), ..by_name(name).ok_or_else(unknown)? };
        let is_word =
            |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
        // These environments have 32-bit pointers on a 64-bit architecture.
        let has_narrow_pointers = system.ends_with("x32") || system.ends_with("ilp32");
        let is_valid = match (target.architecture, target.stage()) {
            (Architecture::Vulkan, Some("compute" | "vertex" | "pixel")) => true,
            (Architecture::Vulkan, Some(stage)) => return Err(UnknownTarget::Stage(stage.to_owned())),
            (Architecture::Vulkan, None) => system == VULKAN,
            (Architecture::Spirv64, _) => system == NO_SYSTEM,
            _ => system.split('-').all(is_word) && !has_narrow_pointers,
        };
        if is_valid { Ok(target) } else { Err(unknown()) }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = match (self.architecture, &self.variant) {
            (_, &Some(Variant::CortexM(index))) => CORTEX_M[index].1,
            (Architecture::Vulkan, _) => "spirv1.6",
            (architecture, _) => architecture.name(),
        };
        write!(f, "{first}-{}", self.system)
    }
}
