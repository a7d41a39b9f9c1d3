//! The `carbon-analyzer` program: a language server and a command line around one analysis.

mod cli;
mod cpp;
mod disk;
mod host;
mod lsp;
mod worker;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    std::process::exit(cli::run().into())
}
