//! The editor's settings, from `initializationOptions` and from `workspace/didChangeConfiguration`.

use std::path::PathBuf;

use carbon_workspace::settings::{CoreSource, Language, Settings};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::code_view;
use crate::hints::HintSettings;

/// Editors that keep the settings of all their servers in one tree send ours under this key.
const SECTION: &str = "carbonAnalyzer";

/// Which of the files that are not open get diagnostics.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "camelCase")]
pub enum ClosedFiles {
    None,
    /// Those that import or implement an open one, directly or not.
    #[default]
    Importers,
    Workspace,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub inlay_hints: HintSettings,
    pub code_views: code_view::Settings,
    pub closed_files: ClosedFiles,
    language: Option<Language>,
    core: Option<PathBuf>,
    #[serde(skip)]
    written: Map<String, Value>,
}

impl Options {
    /// The keys that `changes` lacks stay as they are, and `null` restores a default.
    pub fn with(&self, changes: &Value) -> serde_json::Result<Options> {
        let mut written = self.written.clone();
        written.extend(changes.get(SECTION).unwrap_or(changes).as_object().cloned().unwrap_or_default());
        written.retain(|_, value| !value.is_null());
        Ok(Options { written: written.clone(), ..serde_json::from_value(written.into())? })
    }

    /// A relative `core` starts from the first of the editor's folders.
    pub fn settings(&self, folders: &[PathBuf]) -> Settings {
        let core = match self.core.clone().filter(|core| !core.as_os_str().is_empty()).map(CoreSource::from) {
            Some(CoreSource::Folder(core)) => {
                CoreSource::Folder(folders.first().cloned().unwrap_or_default().join(core))
            }
            core => core.unwrap_or_default(),
        };
        Settings { language: self.language.unwrap_or_default(), core, ..Settings::default() }
    }
}
