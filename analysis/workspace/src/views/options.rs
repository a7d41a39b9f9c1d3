//! What a user chooses about a view.

use carbon_lir::{Architecture, Choice, Machine, OptLevel, Output, Style, Target};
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
    /// How each of LLVM's passes changes the function.
    Passes,
}

/// As the protocol has them. Each may be left open.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// Assembly by default.
    pub view: Option<View>,
    /// An architecture, `host`, a RISC-V ISA string or a triple.
    pub target: Option<String>,
    /// A RISC-V ISA string, which must agree with `target` if both are given.
    pub arch: Option<String>,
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
    /// Mark the loops, and tell where each branch leads.
    pub loops: Option<bool>,
    /// Give the optimizer's remarks.
    pub remarks: Option<bool>,
    /// Estimate how long the function and each of its loops take.
    pub cycles: Option<bool>,
    /// For OpenCL, makes the function a kernel.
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
    /// The view of the passes goes on with those of the back end.
    pub shows_machine_passes: bool,
    /// The text has comments on its loops.
    pub marks_loops: bool,
    /// Only for OpenCL.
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

/// The targets that a user can pick from.
pub fn target_choices() -> Vec<Choice> {
    let architectures = Architecture::ALL.into_iter().map(|it| Choice::new(it.name(), it.description()));
    architectures.chain([Choice::new("host", "This machine")]).collect()
}

fn non_empty(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

impl Options {
    /// An empty `cpu` or `features` means none, and so overrides the fallback.
    pub fn or(self, fallback: Options) -> Options {
        let (target, arch) = match (non_empty(self.target), non_empty(self.arch)) {
            (None, None) => (fallback.target, fallback.arch),
            own => own,
        };
        Options {
            view: self.view.or(fallback.view),
            target,
            arch,
            cpu: self.cpu.or(fallback.cpu),
            features: self.features.or(fallback.features),
            opt_level: non_empty(self.opt_level).or(fallback.opt_level),
            specific: non_empty(self.specific).or(fallback.specific),
            encodings: self.encodings.or(fallback.encodings),
            raw: self.raw.or(fallback.raw),
            mangled: self.mangled.or(fallback.mangled),
            loops: self.loops.or(fallback.loops),
            remarks: self.remarks.or(fallback.remarks),
            cycles: self.cycles.or(fallback.cycles),
            workgroup_size: self.workgroup_size.or(fallback.workgroup_size),
        }
    }

    /// The other side of a diff with `base`. Plain LLVM IR is what the optimizer is given, so another level can only
    /// show in the optimized one.
    pub fn compared_with(self, base: Options) -> Options {
        let optimizes = base.view == Some(View::LlvmIr) && self.opt_level.is_some();
        Options { view: self.view.or(optimizes.then_some(View::OptimizedLlvmIr)), ..self }.or(base)
    }

    /// Unless it is told otherwise, a program runs on the host, and is not optimized for a debugger.
    pub fn for_running(self, is_debugged: bool) -> Options {
        self.or(Options {
            target: Some("host".to_owned()),
            opt_level: is_debugged.then(|| "0".to_owned()),
            ..Options::default()
        })
    }

    /// In an editor's settings, an empty text is one that is not set.
    pub fn without_empty_texts(self) -> Options {
        Options { cpu: non_empty(self.cpu), features: non_empty(self.features), ..self }
    }

    /// `None` if the options are invalid.
    pub fn target(&self, config: &Config) -> Option<Target> {
        Some(self.clone().resolve(config).ok()?.machine.target)
    }

    /// The target that `target` and `arch` name, if they do.
    pub fn named_target(&self) -> Result<Option<Target>, Failure> {
        let invalid = |error| Failure::new(Reason::Options, error);
        let target = non_empty(self.target.clone()).map(|text| text.parse::<Target>()).transpose().map_err(invalid)?;
        let arch = non_empty(self.arch.clone()).map(|text| Target::from_isa(&text)).transpose().map_err(invalid)?;
        match (target, arch) {
            (Some(target), Some(arch)) if target.architecture() != arch.architecture() => {
                let message =
                    format!("`{}` is no ISA string for the target `{}`", arch.short_name(), target.short_name());
                Err(Failure::new(Reason::Options, message))
            }
            (target, arch) => Ok(arch.or(target)),
        }
    }

    /// Takes what is left open from the configuration, or else from the defaults.
    pub fn resolve(self, config: &Config) -> Result<Setup, Failure> {
        let invalid = |message: String| Failure::new(Reason::Options, message);
        let configured = config.default_target();
        let target = self.named_target()?.unwrap_or_else(|| configured.clone());
        // The file's CPU and features are those of the file's target. A name such as `rv64gc` or `cortex-m7` says more.
        let says_more = target.isa_features().is_some() || target.cpu() != Target::linux(target.architecture()).cpu();
        let is_configured = target.architecture() == configured.architecture()
            && (!says_more || target.short_name() == configured.short_name());
        let codegen = is_configured.then_some(&config.codegen);
        let cpu = non_empty(self.cpu.or_else(|| codegen?.cpu.clone()));
        let target = target.for_cpu(cpu.as_deref());
        let extensions = if target.architecture().is_riscv() { &config.codegen.extensions[..] } else { &[] };
        let machine = Machine {
            cpu,
            features: self.features.or_else(|| codegen?.features.clone()).unwrap_or_default(),
            custom_features: extensions.iter().map(|extension| extension.name.clone()).collect(),
            target: config.codegen.target(target),
        };
        let view = self.view.unwrap_or_default();
        let opt_level = non_empty(self.opt_level).map(|text| text.parse::<OptLevel>()).transpose();
        let opt_level = opt_level.map_err(|error| invalid(error.to_string()))?.unwrap_or_default();
        let workgroup_size = match self.workgroup_size.unwrap_or_default()[..] {
            [] => None,
            _ if machine.target.is_vulkan() => {
                return Err(invalid("a shader has its workgroup size in the type of its stage".to_owned()));
            }
            _ if !machine.target.is_spirv() => {
                return Err(invalid("a workgroup size needs the target `spirv64`".to_owned()));
            }
            ref counts if counts.len() <= 3 && !counts.contains(&0) => {
                Some(std::array::from_fn(|index| counts.get(index).copied().unwrap_or(1)))
            }
            _ => return Err(invalid("a workgroup size is one to three numbers above zero".to_owned())),
        };
        let is_optimized = matches!(view, View::OptimizedLlvmIr | View::Assembly);
        let remarks = self.remarks == Some(true) && is_optimized;
        let cycles = self.cycles == Some(true) && view == View::Assembly;
        let marks_loops = self.loops == Some(true) || cycles;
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
                jumps: marks_loops || remarks,
                remarks,
                cycles,
            },
            marks_loops,
            shows_machine_passes: true,
            shows_encodings: self.encodings.unwrap_or_default(),
            workgroup_size,
        })
    }
}

impl Setup {
    /// What to ask of LLVM.
    pub fn output(&self) -> Output {
        match self.view {
            View::Assembly => Output::Assembly(self.style),
            View::Passes => Output::Passes { mangled: self.style.mangled, includes_machine: self.shows_machine_passes },
            _ => Output::Ir(self.style),
        }
    }

    /// `riscv64 -O2 +zbb`
    pub fn title(&self) -> String {
        if self.view == View::TypedIr {
            return "typed IR".to_owned();
        }
        let target = self.machine.target.short_name();
        let level = format!("-{:?}", self.opt_level);
        let cpu = self.machine.cpu.as_deref().filter(|&cpu| cpu != target);
        let words = [&*target].into_iter().chain(cpu).chain([&*level]);
        words.chain(self.machine.feature_changes()).collect::<Vec<_>>().join(" ")
    }

    /// That of the view's text.
    pub fn syntax(&self) -> Syntax {
        use Architecture::*;
        match (self.view, self.machine.target.architecture()) {
            (View::TypedIr, _) => Syntax { language: "carbon-ir", ending: "txt", comment: "//" },
            (View::LlvmIr | View::OptimizedLlvmIr, _) => Syntax { language: "llvm", ending: "ll", comment: ";" },
            (View::Assembly, Riscv64 | Riscv32) => Syntax { language: "riscv", ending: "s", comment: "#" },
            (View::Passes, _) => Syntax { language: "diff", ending: "diff", comment: "#" },
            (View::Assembly, CortexM) => Syntax { language: "asm", ending: "s", comment: "@" },
            (View::Assembly, X86_64 | Wasm32) => Syntax { language: "asm", ending: "s", comment: "#" },
            (View::Assembly, Aarch64) => Syntax { language: "asm", ending: "s", comment: "//" },
            (View::Assembly, Spirv64 | Vulkan) => Syntax { language: "spirv", ending: "spvasm", comment: ";" },
        }
    }
}
