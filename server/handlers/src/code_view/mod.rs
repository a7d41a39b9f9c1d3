//! The requests of the code views. `docs/reference/code-view-protocol.md` describes them.

mod build;
mod cache;
mod cpp;
mod explain;
mod files;
mod follow;
mod lenses;
mod view;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_lock::{Mutex, MutexGuardArc};
use carbon_lir::{Choice, Machine};
use carbon_workspace::config::Config;
use carbon_workspace::host::{Llvm, TemporaryFolder};
use carbon_workspace::views::{Failure, Options, Reason, Size, target_choices};
use ls_types::TextDocumentIdentifier;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::cache::Cache;
pub use self::files::{ACTION_KIND, OPEN_COMMAND};
pub use self::view::located_rejection;
use crate::session::Shared;
use crate::snapshot;
use crate::turns::on_thread;
use crate::{Error, Result};

/// How long LLVM may take over one function.
const PATIENCE: Duration = Duration::from_secs(30);
const CACHED_VIEWS: usize = 64;
const CACHED_SIZES: usize = 20_000;

/// The editor's settings under `codeViews`.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The editor has the commands of our plugins.
    plugin: bool,
    lenses: Option<bool>,
    #[serde(flatten)]
    options: Options,
}

pub struct Views {
    shared: Arc<Shared>,
    worker: Arc<Mutex<Box<dyn Llvm>>>,
    /// A worker of their own, so that no view waits for lenses.
    lens_worker: Arc<Mutex<Box<dyn Llvm>>>,
    listings: Cache<Arc<carbon_lir::Listing>>,
    sizes: Cache<Option<Size>>,
    /// Holds the views that were written to files.
    folder: OnceLock<TemporaryFolder>,
    /// One for each program that was built. It may still be running when the next one is.
    builds: parking_lot::Mutex<Vec<TemporaryFolder>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetsParams {
    text_document: Option<TextDocumentIdentifier>,
    target: Option<String>,
}

#[derive(Serialize)]
pub struct Targets {
    target: String,
    targets: Vec<Choice>,
    cpus: Vec<Choice>,
    features: Vec<Choice>,
    /// The features that are on.
    enabled: Vec<String>,
    /// The `features` option that is in force, wherever it comes from.
    changes: String,
}

impl Views {
    pub fn new(shared: Arc<Shared>) -> Views {
        let [worker, lens_worker] = [(); 2].map(|()| Arc::new(Mutex::new(shared.host.llvm(PATIENCE))));
        let listings = Cache::new(CACHED_VIEWS);
        let sizes = Cache::new(CACHED_SIZES);
        Views {
            shared,
            worker,
            lens_worker,
            listings,
            sizes,
            folder: OnceLock::new(),
            builds: parking_lot::Mutex::default(),
        }
    }

    fn settings(&self) -> Settings {
        let settings = self.shared.session.lock().configuration.options.code_views.clone();
        Settings { options: settings.options.without_empty_texts(), ..settings }
    }

    pub fn has_plugin(&self) -> bool {
        self.shared.session.lock().configuration.options.code_views.plugin
    }

    async fn config(&self, document: Option<TextDocumentIdentifier>) -> Result<Arc<Config>> {
        let Some(document) = document else { return Ok(Arc::default()) };
        Ok(snapshot::read(&self.shared, &document.uri, |it| it.config.clone()).await?.unwrap_or_default())
    }

    fn new_folder(&self) -> Result<TemporaryFolder> {
        self.shared
            .host
            .temporary_folder()
            .map_err(|error| tool_failed(format!("cannot make a temporary folder: {error}")))
    }

    fn folder(&self) -> Result<&Path> {
        let folder = match self.folder.get() {
            Some(folder) => folder,
            None => {
                let folder = self.new_folder()?;
                self.folder.get_or_init(|| folder)
            }
        };
        Ok((**folder).as_ref())
    }

    async fn on_worker<T: Send + 'static>(
        &self,
        mut worker: MutexGuardArc<Box<dyn Llvm>>,
        work: impl FnOnce(&mut dyn Llvm) -> T + Send + 'static,
    ) -> Result<T> {
        on_thread(&*self.shared.host, move || work(&mut **worker)).await
    }

    pub async fn explain(&self, params: explain::Params) -> Result<Option<explain::Explanation>> {
        let options = params.options.or(self.settings().options);
        Ok(explain::explain(&params.word, options, &*self.config(params.text_document).await?))
    }

    pub async fn targets(&self, params: TargetsParams) -> Result<Targets> {
        let options = self.settings().options;
        let config = self.config(params.text_document).await?;
        let resolve = |options: Options| Ok(options.resolve(&config).map_err(|failure| rejection(&failure))?.machine);
        let asked = Options { target: params.target, ..Options::default() };
        let asked: Machine = resolve(asked.or(Options { target: options.target.clone(), ..Options::default() }))?;
        // The CPU and the features of the settings are those of their target.
        let machine = resolve(options).ok().filter(|it: &Machine| it.target == asked.target).unwrap_or(asked);
        let target = machine.target.clone();
        let architecture = target.architecture();
        let name = target.short_name();
        let catalog = self.on_worker(self.worker.lock_arc().await, |worker| worker.catalog(target)).await?;
        let catalog = catalog.map_err(|error| tool_failed(format!("{error:#}")))?;
        let custom =
            config.codegen.extensions.iter().filter(|extension| extension.architectures.contains(&architecture));
        let custom = custom.map(|extension| Choice::new(&extension.name, &extension.description));
        let own = architecture.own_features().iter().map(|(name, description)| Choice::new(name, description));
        Ok(Targets {
            target: name,
            targets: target_choices(),
            cpus: catalog.cpus,
            changes: Vec::from_iter(machine.feature_changes()).join(","),
            enabled: self.enabled_features(machine).await?,
            features: custom.chain(own).chain(catalog.features).collect(),
        })
    }

    /// LLVM tells them only for RISC-V, and not for a machine that it refuses. There, those that are named count.
    async fn enabled_features(&self, machine: Machine) -> Result<Vec<String>> {
        let named = machine.all_changes().filter_map(|change| change.strip_prefix('+'));
        let mut enabled: Vec<_> = named.filter(|name| machine.turns_on(name)).map(str::to_owned).collect();
        if machine.target.architecture().is_riscv() {
            let listed = self.on_worker(self.worker.lock_arc().await, |worker| worker.extensions(machine)).await?;
            enabled.extend(listed.unwrap_or_default());
        }
        enabled.sort();
        enabled.dedup();
        Ok(enabled)
    }
}

fn rejection(failure: &Failure) -> Error {
    Error { data: Some(json!({ "reason": failure.reason })), ..Error::request_failed(failure.message.clone()) }
}

fn tool_failed(message: String) -> Error {
    rejection(&Failure::new(Reason::Tool, message))
}

pub fn not_open() -> Error {
    rejection(&Failure::new(Reason::NoFunction, "the document is not open"))
}
