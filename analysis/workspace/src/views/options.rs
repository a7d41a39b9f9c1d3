//! What a user chooses about a view.

use carbon_lir::{Machine, OptLevel, Output, Style, Target};
use serde::{Deserialize, Serialize};

use super::{Failure, Reason};
use crate::config::Config;

/// The stage at which code is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    /// What the checker gives. It needs no LLVM.
    TypedIr,
    /// Before optimization.
    LlvmIr,
    /// After optimization.
    OptimizedLlvmIr,
    /// Machine instructions, or SPIR-V.
    #[default]
    Assembly,
}

/// As the protocol has them. Each may be left open.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// Assembly by default.
    pub view: Option<View>,
    /// An architecture, `host` or a triple.
    pub target: Option<String>,
    /// One of LLVM's names.
    pub cpu: Option<String>,
    /// Changes to the CPU's features, such as `+zbb,-c`.
    pub features: Option<String>,
    /// What follows `-O`.
    pub opt_level: Option<String>,
    /// A generic function's arguments, such as `i32, 4`.
    pub specific: Option<String>,
    /// Show each instruction's bytes.
    pub encodings: Option<bool>,
    /// Keep directives and unused labels.
    pub raw: Option<bool>,
    /// Keep the symbols, instead of the names in the source.
    pub mangled: Option<bool>,
    /// For SPIR-V, makes the function a kernel.
    pub workgroup_size: Option<Vec<u32>>,
}

/// With nothing left open.
#[derive(Clone, Debug)]
pub struct Setup {
    /// What is shown.
    pub view: View,
    /// What the code is for.
    pub machine: Machine,
    /// It is `O0` for the views before optimization.
    pub opt_level: OptLevel,
    /// A generic function's arguments. Without them, those of its first use are taken.
    pub specific: Option<String>,
    /// What LLVM is to keep and to tell.
    pub style: Style,
    /// The text has each instruction's bytes. `style` may ask for them only to give a size.
    pub shows_encodings: bool,
    /// Only for SPIR-V.
    pub workgroup_size: Option<[u32; 3]>,
}

/// What an editor needs to know of a view's text.
pub struct Syntax {
    /// The protocol's name for it.
    pub language: &'static str,
    /// The usual ending of its files.
    pub ending: &'static str,
    /// What starts a comment.
    pub comment: &'static str,
}

fn non_empty(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

impl Options {
    /// An empty `cpu` or `features` means none, and so overrides the fallback.
    pub fn or(self, fallback: Options) -> Options {
        Options {
            view: self.view.or(fallback.view),
            target: non_empty(self.target).or(fallback.target),
            cpu: self.cpu.or(fallback.cpu),
            features: self.features.or(fallback.features),
            opt_level: non_empty(self.opt_level).or(fallback.opt_level),
            specific: non_empty(self.specific).or(fallback.specific),
            encodings: self.encodings.or(fallback.encodings),
            raw: self.raw.or(fallback.raw),
            mangled: self.mangled.or(fallback.mangled),
            workgroup_size: self.workgroup_size.or(fallback.workgroup_size),
        }
    }

    /// The other side of a diff with `base`. Plain LLVM IR is what the optimizer is given, so another level can only
    /// show in the optimized one.
    pub fn compared_with(self, base: Options) -> Options {
        let optimizes = base.view == Some(View::LlvmIr) && self.opt_level.is_some();
        Options { view: self.view.or(optimizes.then_some(View::OptimizedLlvmIr)), ..self }.or(base)
    }

    /// A program runs on the host unless it is told otherwise.
    pub fn for_running(self) -> Options {
        self.or(Options { target: Some("host".to_owned()), ..Options::default() })
    }

    /// In an editor's settings, an empty text is one that is not set.
    pub fn without_empty_texts(self) -> Options {
        Options { cpu: non_empty(self.cpu), features: non_empty(self.features), ..self }
    }

    /// `None` if the options are invalid.
    pub fn target(&self, config: &Config) -> Option<Target> {
        Some(self.clone().resolve(config).ok()?.machine.target)
    }

    /// Takes what is left open from the configuration, or else from the defaults.
    pub fn resolve(self, config: &Config) -> Result<Setup, Failure> {
        let invalid = |message: String| Failure::new(Reason::Options, message);
        let configured = config.default_target();
        let target = non_empty(self.target).map(|text| text.parse::<Target>()).transpose();
        let target = target.map_err(|error| invalid(error.to_string()))?.unwrap_or_else(|| configured.clone());
        // The file's CPU and features are those of the file's target.
        let codegen = (target.architecture() == configured.architecture()).then_some(&config.codegen);
        let extensions = if target.architecture().is_riscv() { &config.codegen.extensions[..] } else { &[] };
        let machine = Machine {
            cpu: non_empty(self.cpu.or_else(|| codegen?.cpu.clone())),
            features: self.features.or_else(|| codegen?.features.clone()).unwrap_or_default(),
            custom_features: extensions.iter().map(|extension| extension.name.clone()).collect(),
            target: config.codegen.target(target),
        };
        let view = self.view.unwrap_or_default();
        let opt_level = non_empty(self.opt_level).map(|text| text.parse::<OptLevel>()).transpose();
        let opt_level = opt_level.map_err(|error| invalid(error.to_string()))?.unwrap_or_default();
        let workgroup_size = match self.workgroup_size.unwrap_or_default()[..] {
            [] => None,
            _ if !machine.target.is_spirv() => {
                return Err(invalid("a workgroup size needs the target `spirv64`".to_owned()));
            }
            ref counts if counts.len() <= 3 && !counts.contains(&0) => {
                Some(std::array::from_fn(|index| counts.get(index).copied().unwrap_or(1)))
            }
            _ => return Err(invalid("a workgroup size is one to three numbers above zero".to_owned())),
        };
        Ok(Setup {
            view,
            machine,
            opt_level: if matches!(view, View::TypedIr | View::LlvmIr) { OptLevel::O0 } else { opt_level },
            specific: non_empty(self.specific),
            style: Style {
                raw: self.raw.unwrap_or_default(),
                mangled: self.mangled.unwrap_or_default(),
                positions: true,
                encodings: view == View::Assembly,
            },
            shows_encodings: self.encodings.unwrap_or_default(),
            workgroup_size,
        })
    }
}

impl Setup {
    /// What to ask of LLVM.
    pub fn output(&self) -> Output {
        if self.view == View::Assembly { Output::Assembly(self.style) } else { Output::Ir(self.style) }
    }

    /// `riscv64 -O2 +zbb`
    pub fn title(&self) -> String {
        if self.view == View::TypedIr {
            return "typed IR".to_owned();
        }
        let target = self.machine.target.short_name();
        let level = format!("-{:?}", self.opt_level);
        let words = [&*target].into_iter().chain(self.machine.cpu.as_deref()).chain([&*level]);
        words.chain(self.machine.feature_changes()).collect::<Vec<_>>().join(" ")
    }

    /// That of the view's text.
    pub fn syntax(&self) -> Syntax {
        use carbon_lir::Architecture::*;
        match (self.view, self.machine.target.architecture()) {
            (View::TypedIr, _) => Syntax { language: "carbon-ir", ending: "txt", comment: "//" },
            (View::LlvmIr | View::OptimizedLlvmIr, _) => Syntax { language: "llvm", ending: "ll", comment: ";" },
            (View::Assembly, Riscv64 | Riscv32) => Syntax { language: "riscv", ending: "s", comment: "#" },
            (View::Assembly, X86_64) => Syntax { language: "asm", ending: "s", comment: "#" },
            (View::Assembly, Aarch64) => Syntax { language: "asm", ending: "s", comment: "//" },
            (View::Assembly, Spirv64) => Syntax { language: "spirv", ending: "spvasm", comment: ";" },
        }
    }
}
