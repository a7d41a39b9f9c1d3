//! The standard libraries that C++ is read with: those of the official compiler, or the nearest that are installed.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use carbon_lir::{Architecture, Target};
use serde::{Deserialize, Serialize};

use super::ffi::Unsaved;
use crate::cpp::flags::named_target;

/// What a parse can lack, through no fault of the code.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Libcxx,
    CppLibrary,
    CLibrary,
    ClangHeaders,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Libcxx, Part::CppLibrary, Part::CLibrary, Part::ClangHeaders];

    /// A header that no other part has.
    pub fn header(self) -> &'static str {
        match self {
            Part::Libcxx => "__config",
            Part::CppLibrary => "cstddef",
            Part::CLibrary => "assert.h",
            Part::ClangHeaders => "stdarg.h",
        }
    }

    /// What to tell the user, if its absence would explain that of `header`.
    pub fn excuse(self, header: &str) -> Option<&'static str> {
        match self {
            Part::Libcxx => None,
            Part::CppLibrary => (!header.contains('.'))
                .then_some("no C++ library; install `libc++-22-dev`, or name the target's with `--sysroot`"),
            Part::CLibrary => Some("no C library; install `libc6-dev`, or name the target's with `--sysroot`"),
            Part::ClangHeaders => Some(
                "no header of Clang's own; install `libclang-22-dev`, or name the target's headers with `--sysroot`",
            ),
        }
    }
}

/// The C++ library whose headers are in these folders, as arguments.
pub fn in_folders(folders: &[PathBuf]) -> Vec<String> {
    folders.iter().map(|folder| format!("-stdlib++-isystem{}", folder.display())).collect()
}

const HEADERS: &str = "/usr/include";
const LOCAL_HEADERS: &str = "/usr/local/include";

/// Only libstdc++ has it, and includes it from each of its headers.
pub const GNU_CONFIGURATION: &str = "bits/c++config.h";

/// Exists only for libclang.
const PATCHES: &str = "/<carbon-analyzer>";

/// It lists the functions that always fail, and is installed for one calling convention only.
const STUBS_PATCH: (&str, &str) = ("gnu/stubs.h", "");
/// glibc's types follow from these macros, which it defines for each architecture apart.
const WORD_SIZE_PATCH: (&str, &str) = (
    "bits/wordsize.h",
    "#define __WORDSIZE __LONG_WIDTH__\n#define __WORDSIZE32_SIZE_ULONG 0\n#define __WORDSIZE32_PTRDIFF_LONG 0\n\
     #define __WORDSIZE_TIME64_COMPAT32 0\n#define __regparm__(count)\n",
);

/// The headers of the system that the C++ is for.
pub enum System {
    /// Clang finds them: they are the host's, or a sysroot is given, or there is nothing to stand in for them.
    Own,
    /// A Linux on another architecture.
    Foreign(Architecture, CLibrary),
}

/// Where Debian has the headers for another architecture.
#[derive(PartialEq)]
pub enum CLibrary {
    /// All of them, in a tree of their own.
    Cross(PathBuf),
    /// Those that differ from the host's.
    Multiarch(PathBuf),
    /// The host's stand in.
    Missing,
}

impl System {
    pub fn of(arguments: &[String]) -> System {
        let has_sysroot = arguments.iter().any(|it| it.starts_with("--sysroot") || it.starts_with("-isysroot"));
        let target = named_target(arguments).filter(|triple| triple.contains("linux") && !has_sysroot);
        let Some(target) = target.and_then(|triple| triple.parse::<Target>().ok()).filter(|it| !it.is_host()) else {
            return System::Own;
        };
        let name = library_architecture(target.architecture()).name();
        let (cross, multiarch) = (Path::new("/usr").join(tuple(name)), multiarch_folder(name));
        let library = match [cross.join("include"), multiarch.clone()].map(|it| it.join(WORD_SIZE_PATCH.0).is_file()) {
            [true, _] => CLibrary::Cross(cross),
            [_, true] => CLibrary::Multiarch(multiarch),
            _ => CLibrary::Missing,
        };
        System::Foreign(target.architecture(), library)
    }

    pub fn arguments(&self) -> Vec<String> {
        let System::Foreign(_, library) = self else { return Vec::new() };
        let after = |folder: &Path| format!("-idirafter{}", folder.display());
        let mut arguments = match library {
            // Other libraries' headers are the same for all architectures.
            CLibrary::Cross(root) => {
                vec![format!("--sysroot={}", root.display()), after(LOCAL_HEADERS.as_ref()), after(HEADERS.as_ref())]
            }
            CLibrary::Multiarch(folder) => vec![after(folder)],
            CLibrary::Missing => vec![after(&multiarch_folder(ARCH))],
        };
        arguments.push(format!("-isystem{PATCHES}"));
        arguments
    }

    pub fn has_stand_in(&self) -> bool {
        matches!(self, System::Foreign(_, CLibrary::Missing))
    }

    pub fn patches(&self) -> Vec<Unsaved> {
        let System::Foreign(_, library) = self else { return Vec::new() };
        let patches = [STUBS_PATCH].into_iter().chain((*library == CLibrary::Missing).then_some(WORD_SIZE_PATCH));
        patches.map(|(name, text)| (Path::new(PATCHES).join(name), text.to_owned())).collect()
    }

    /// The system's libc++, as arguments. Its headers suit any architecture.
    pub fn libcxx(&self) -> Vec<String> {
        match self {
            System::Foreign(..) => in_folders(&[Path::new(HEADERS).join("c++/v1")]),
            // Not every target has a choice.
            System::Own => {
                ["--start-no-unused-arguments", "-stdlib=libc++", "--end-no-unused-arguments"].map(str::to_owned).into()
            }
        }
    }

    /// libstdc++, as arguments. Clang finds it by itself only for an architecture that GCC is installed for.
    pub fn gnu_library(&self) -> Vec<String> {
        match (self, newest_version(&Path::new(HEADERS).join("c++"))) {
            (System::Foreign(architecture, CLibrary::Cross(root)), _)
                if let Some(version) = newest_version(&root.join("include/c++")) =>
            {
                let folder = root.join(format!("include/c++/{version}"));
                in_folders(&[folder.join(tuple(library_architecture(*architecture).name())), folder])
            }
            (System::Foreign(..), Some(version)) => in_folders(
                &[HEADERS.into(), multiarch_folder(ARCH)].map(|it: PathBuf| it.join(format!("c++/{version}"))),
            ),
            _ => Vec::new(),
        }
    }

    /// How a reading that has come to these files may differ from the compiler's.
    pub fn caveats(&self, files: &[String], arguments: &[String]) -> Vec<String> {
        let has = |header: &str| files.iter().any(|file| file.ends_with(header));
        let mut caveats = Vec::new();
        if has(GNU_CONFIGURATION) && !wants_gnu_library(arguments) {
            let differs = "C++ is read with libstdc++, where the compiler has libc++";
            caveats.push(format!("{differs}; install `libc++-22-dev` or a Carbon toolchain"));
        }
        if let &System::Foreign(architecture, CLibrary::Missing) = self
            && has(WORD_SIZE_PATCH.0)
        {
            let package = match library_architecture(architecture) {
                Architecture::X86_64 => "amd64",
                Architecture::Aarch64 => "arm64",
                other => other.name(),
            };
            caveats.push(format!(
                "this machine's C library stands in for that of {}, whose own constants and structs may differ; \
                 install `libc6-dev-{package}-cross`",
                architecture.name()
            ));
        }
        caveats
    }
}

pub fn wants_gnu_library(arguments: &[String]) -> bool {
    arguments.iter().rev().find_map(|argument| argument.strip_prefix("-stdlib=")) == Some("libstdc++")
}

/// Of the versions of libstdc++ that have their headers in a folder.
fn newest_version(folder: &Path) -> Option<u32> {
    let installed = folder.read_dir().into_iter().flatten().flatten();
    installed.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).max()
}

fn library_architecture(architecture: Architecture) -> Architecture {
    if architecture.is_riscv() { Architecture::Riscv64 } else { architecture }
}

/// Debian's name for the folders of an architecture.
fn tuple(architecture: &str) -> String {
    format!("{architecture}-linux-gnu")
}

fn multiarch_folder(architecture: &str) -> PathBuf {
    Path::new(HEADERS).join(tuple(architecture))
}
