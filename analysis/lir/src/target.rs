//! The machines that code can be generated for.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LINUX: &str = "unknown-linux-gnu";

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
    /// SPIR-V for OpenCL, with 64-bit pointers.
    Spirv64,
}

impl Architecture {
    /// Every architecture, the default first.
    pub const ALL: [Self; 5] = [Self::Riscv64, Self::Riscv32, Self::X86_64, Self::Aarch64, Self::Spirv64];

    /// The first part of a triple.
    pub fn name(self) -> &'static str {
        match self {
            Self::Riscv64 => "riscv64",
            Self::Riscv32 => "riscv32",
            Self::X86_64 => "x86_64",
            Self::Aarch64 => "aarch64",
            Self::Spirv64 => "spirv64",
        }
    }

    /// A few words for a list of targets.
    pub fn description(self) -> &'static str {
        match self {
            Self::Riscv64 => "64-bit RISC-V; by default RV64GC",
            Self::Riscv32 => "32-bit RISC-V; by default RV32GC",
            Self::X86_64 => "x86-64",
            Self::Aarch64 => "64-bit Arm",
            Self::Spirv64 => "SPIR-V for OpenCL",
        }
    }

    /// The features that we give the architecture, where LLVM has none.
    pub fn own_features(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Spirv64 => {
                &[("float16", "The capability Float16: `f16`"), ("float64", "The capability Float64: `f64`")]
            }
            _ => &[],
        }
    }

    /// Whether it is RISC-V of either width.
    pub fn is_riscv(self) -> bool {
        matches!(self, Self::Riscv64 | Self::Riscv32)
    }

    fn from_name(name: &str) -> Option<Self> {
        match name {
            "amd64" => Some(Self::X86_64),
            "arm64" => Some(Self::Aarch64),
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

/// An architecture and a system, parsed from `host`, an architecture's name (which implies Linux) or a triple.
/// It displays as a triple. The default is `riscv64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    architecture: Architecture,
    /// The rest of the triple.
    system: String,
    /// How much memory an integer such as `i24` takes.
    pub odd_integers: OddIntegers,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown target `{0}`; use `riscv64`, `riscv32`, `x86_64`, `aarch64`, `spirv64`, `host`, or a triple such as `x86_64-linux-gnu`"
)]
/// Text that names no [`Target`].
pub struct UnknownTarget(pub String);

impl Target {
    /// SPIR-V has no system.
    pub fn linux(architecture: Architecture) -> Self {
        let system = if architecture == Architecture::Spirv64 { "unknown-unknown" } else { LINUX };
        Self { architecture, system: system.to_owned(), odd_integers: OddIntegers::default() }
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
            Architecture::Riscv32 => 4,
            Architecture::Riscv64 | Architecture::X86_64 | Architecture::Aarch64 | Architecture::Spirv64 => 8,
        }
    }

    /// Whether C has the caller widen an integer argument of this width to a whole register. `bool` has one bit.
    pub fn widens_c_argument(&self, bits: u32) -> bool {
        let is = |names: &[&str]| names.iter().any(|name| self.system.contains(name));
        match self.architecture {
            Architecture::Riscv64 => bits <= 32,
            Architecture::X86_64 if is(&["windows", "mingw", "cygwin"]) => bits == 1,
            Architecture::Aarch64 if !is(&["apple", "darwin", "macos"]) => false,
            Architecture::Riscv32 | Architecture::X86_64 | Architecture::Aarch64 | Architecture::Spirv64 => bits < 32,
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
            Architecture::X86_64 | Architecture::Aarch64 | Architecture::Spirv64 => None,
        }
    }

    /// The programs that can link the target's executables on this machine, and the package that has the first.
    pub fn linkers(&self) -> Option<(&'static [&'static str], &'static str)> {
        match self.architecture {
            Architecture::Riscv64 | Architecture::Riscv32 => Some((&["ld.lld-22", "ld.lld"], "lld-22")),
            _ => self.is_host().then_some((&["cc"], "gcc")),
        }
    }

    /// Whether it is SPIR-V, where a module is a kernel and not a program.
    pub fn is_spirv(&self) -> bool {
        self.architecture == Architecture::Spirv64
    }

    /// The architecture's name where that says it all, and otherwise the triple.
    pub fn short_name(&self) -> String {
        let is_usual = self.system == Self::linux(self.architecture).system;
        if is_usual { self.architecture.name().to_owned() } else { self.to_string() }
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
        let (architecture, system) = text.split_once('-').unwrap_or((text, LINUX));
        let is_word =
            |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
        // These environments have 32-bit pointers on a 64-bit architecture.
        let has_narrow_pointers = system.ends_with("x32") || system.ends_with("ilp32");
        match Architecture::from_name(architecture) {
            // Vulkan's flavour of SPIR-V has no pointers to speak of.
            Some(Architecture::Spirv64) if !text.contains('-') || system == "unknown-unknown" => {
                Ok(Self::linux(Architecture::Spirv64))
            }
            Some(Architecture::Spirv64) => Err(UnknownTarget(text.to_owned())),
            Some(architecture) if system.split('-').all(is_word) && !has_narrow_pointers => {
                Ok(Self { system: system.to_owned(), ..Self::linux(architecture) })
            }
            _ => Err(UnknownTarget(text.to_owned())),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.architecture.name(), self.system)
    }
}
