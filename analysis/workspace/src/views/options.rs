//! What a user chooses about a view.

use carbon_lir::{Machine, OptLevel, Output, Style, Target};
use serde::{Deserialize, Serialize};

use super::{Failure, Reason};
use crate::config::Config;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    TypedIr,
    LlvmIr,
    OptimizedLlvmIr,
    #[default]
    Assembly,
}

/// As the protocol has them. Each may be left open.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub view: Option<View>,
    pub target: Option<String>,
    pub cpu: Option<String>,
    pub features: Option<String>,
    pub opt_level: Option<String>,
    pub specific: Option<String>,
    pub encodings: Option<bool>,
    pub raw: Option<bool>,
    pub mangled: Option<bool>,
    pub workgroup_size: Option<Vec<u32>>,
}

/// With nothing left open.
#[derive(Clone, Debug)]
pub struct Setup {
    pub view: View,
    pub machine: Machine,
    pub opt_level: OptLevel,
    pub specific: Option<String>,
    pub style: Style,
    pub shows_encodings: bool,
    pub workgroup_size: Option<[u32; 3]>,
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

    pub fn resolve(self, config: &Config) -> Result<Setup, Failure> {
        let invalid = |message: String| Failure::new(Reason::Options, message);
        let configured = config.default_target();
        let target = non_empty(self.target).map(|text| text.parse::<Target>()).transpose();
        let target = target.map_err(|error| invalid(error.to_string()))?.unwrap_or_else(|| configured.clone());
        // The file's CPU and features are those of the file's target.
        let codegen = Some(&config.codegen).filter(|_| target.architecture() == configured.architecture());
        let extensions = config.codegen.extensions.iter().filter(|_| target.architecture().is_riscv());
        let machine = Machine {
            cpu: non_empty(self.cpu.or_else(|| codegen?.cpu.clone())),
            features: self.features.or_else(|| codegen?.features.clone()).unwrap_or_default(),
            custom_features: extensions.map(|extension| extension.name.clone()).collect(),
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
        let [shows_encodings, raw, mangled] = [self.encodings, self.raw, self.mangled].map(Option::unwrap_or_default);
        Ok(Setup {
            view,
            machine,
            opt_level: if matches!(view, View::TypedIr | View::LlvmIr) { OptLevel::O0 } else { opt_level },
            specific: non_empty(self.specific),
            style: Style { raw, mangled, positions: true, encodings: view == View::Assembly },
            shows_encodings,
            workgroup_size,
        })
    }
}

impl Setup {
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

    /// The protocol's name for the syntax of the text, the usual ending of its files, and what starts a comment.
    pub fn syntax(&self) -> (&'static str, &'static str, &'static str) {
        use carbon_lir::Architecture::*;
        match (self.view, self.machine.target.architecture()) {
            (View::TypedIr, _) => ("carbon-ir", "txt", "//"),
            (View::LlvmIr | View::OptimizedLlvmIr, _) => ("llvm", "ll", ";"),
            (View::Assembly, Riscv64 | Riscv32) => ("riscv", "s", "#"),
            (View::Assembly, X86_64) => ("asm", "s", "#"),
            (View::Assembly, Aarch64) => ("asm", "s", "//"),
            (View::Assembly, Spirv64) => ("spirv", "spvasm", ";"),
        }
    }
}
