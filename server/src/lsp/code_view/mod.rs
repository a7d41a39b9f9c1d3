//! The requests of the code views. `docs/reference/code-view-protocol.md` describes them.

mod build;
mod cache;
mod explain;
mod files;
mod lenses;
mod view;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use carbon_lir::{Architecture, Choice};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tempfile::TempDir;
use tokio::sync::{Mutex, OwnedMutexGuard};
use tower_lsp_server::LspServiceBuilder;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Range, TextDocumentIdentifier};

use self::cache::Cache;
pub use self::files::{ACTION_KIND, OPEN_COMMAND};
use super::backend::Backend;
use super::session::Shared;
use super::snapshot;
use super::transport::{internal_error, request_failed};
use crate::config::Config;
use crate::worker::{Failure, Options, Reason, Size, Worker};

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
    worker: Arc<Mutex<Worker>>,
    /// A worker of their own, so that no view waits for lenses.
    lens_worker: Arc<Mutex<Worker>>,
    listings: Cache<Arc<carbon_lir::Listing>>,
    sizes: Cache<Option<Size>>,
    folder: OnceLock<TempDir>,
}

pub fn register(builder: LspServiceBuilder<Backend>) -> LspServiceBuilder<Backend> {
    builder
        .custom_method("carbon-analyzer/codeView", Backend::code_view)
        .custom_method("carbon-analyzer/codeDiff", Backend::code_diff)
        .custom_method("carbon-analyzer/targets", Backend::targets)
        .custom_method("carbon-analyzer/explain", Backend::explain)
        .custom_method("carbon-analyzer/build", Backend::build)
}

impl Backend {
    async fn code_view(&self, params: view::Params) -> Result<view::CodeView> {
        self.views.view(params).await.map(|shown| shown.to_protocol())
    }

    async fn code_diff(&self, params: view::DiffParams) -> Result<view::CodeDiff> {
        self.views.diff(params).await
    }

    async fn targets(&self, params: TargetsParams) -> Result<Targets> {
        self.views.targets(params).await
    }

    async fn explain(&self, params: explain::Params) -> Result<Option<explain::Explanation>> {
        let options = params.options.or(self.views.settings().options);
        Ok(explain::explain(&params.word, options, &*self.views.config(params.text_document).await?))
    }

    async fn build(&self, params: build::Params) -> Result<build::Build> {
        self.views.build(params).await
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TargetsParams {
    text_document: Option<TextDocumentIdentifier>,
    target: Option<String>,
}

#[derive(Serialize)]
struct Targets {
    target: String,
    targets: Vec<Choice>,
    cpus: Vec<Choice>,
    features: Vec<Choice>,
}

impl Views {
    pub fn new(shared: Arc<Shared>) -> Views {
        let [worker, lens_worker] = [(); 2].map(|()| Arc::new(Mutex::new(Worker::new(PATIENCE))));
        let (listings, sizes) = (Cache::new(CACHED_VIEWS), Cache::new(CACHED_SIZES));
        Views { shared, worker, lens_worker, listings, sizes, folder: OnceLock::new() }
    }

    fn settings(&self) -> Settings {
        let settings = self.shared.session.lock().configuration.options.code_views.clone();
        Settings { options: settings.options.without_empty_texts(), ..settings }
    }

    async fn config(&self, document: Option<TextDocumentIdentifier>) -> Result<Arc<Config>> {
        let Some(document) = document else { return Ok(Arc::default()) };
        Ok(snapshot::read(&self.shared, &document.uri, |it| it.config.clone()).await?.unwrap_or_default())
    }

    /// Holds the files and programs that outlive a request.
    fn folder(&self) -> Result<&TempDir> {
        if let Some(folder) = self.folder.get() {
            return Ok(folder);
        }
        let folder = TempDir::with_prefix("carbon-analyzer-")
            .map_err(|error| tool_failed(format!("cannot make a temporary folder: {error}")))?;
        Ok(self.folder.get_or_init(|| folder))
    }

    async fn targets(&self, params: TargetsParams) -> Result<Targets> {
        let (options, config) = (self.settings().options, self.config(params.text_document).await?);
        let options = Options { target: params.target, ..Options::default() }
            .or(Options { target: options.target, ..Options::default() });
        let target = options.resolve(&config).map_err(|failure| rejection(&failure, None))?.machine.target;
        let (architecture, name) = (target.architecture(), target.short_name());
        let catalog = on_worker(self.worker.clone().lock_owned().await, |worker| worker.catalog(target)).await?;
        let catalog = catalog.map_err(|error| tool_failed(format!("{error:#}")))?;
        let custom =
            config.codegen.extensions.iter().filter(|extension| extension.architectures.contains(&architecture));
        let custom = custom.map(|extension| Choice::new(&extension.name, &extension.description));
        let own = architecture.own_features().iter().map(|(name, description)| Choice::new(name, description));
        let targets = Architecture::ALL.into_iter().map(|it| Choice::new(it.name(), it.description()));
        Ok(Targets {
            target: name,
            targets: targets.chain([Choice::new("host", "This machine")]).collect(),
            cpus: catalog.cpus,
            features: custom.chain(own).chain(catalog.features).collect(),
        })
    }
}

async fn on_worker<T: Send + 'static>(
    mut worker: OwnedMutexGuard<Worker>,
    work: impl FnOnce(&mut Worker) -> T + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(move || work(&mut worker)).await.map_err(|error| internal_error(error.to_string()))
}

fn rejection(failure: &Failure, range: Option<Range>) -> Error {
    let mut data = json!({ "reason": failure.reason });
    if let Some(range) = range {
        data["range"] = json!(range);
    }
    Error { data: Some(data), ..request_failed(failure.message.clone()) }
}

fn tool_failed(message: String) -> Error {
    rejection(&Failure::new(Reason::Tool, message), None)
}

fn not_open() -> Error {
    rejection(&Failure::new(Reason::NoFunction, "the document is not open"), None)
}
