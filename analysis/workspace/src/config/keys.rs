//! The file's keys, each declared once for the reader and for the JSON schema.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use carbon_diagnostics::{Kind, SUSPICIOUS, Severity};
use ignore::gitignore::GitignoreBuilder;
use serde_json::{Map, Value, json};
use toml::de::DeValue;

use super::reader::{Reader, boolean, one_of, string};
use super::{allow_list, codegen};
use crate::files::CONFIG_NAME;
use crate::kinds;
use crate::levels::{Level, Warnings};
use crate::scope::Excludes;
use crate::settings::{CoreSource, Language};
use crate::words::Word;

/// Also that of a file that names none.
const FORMAT_VERSION: u32 = 1;

pub struct Key {
    pub name: &'static str,
    description: &'static str,
    /// The JSON schema of its value.
    schema: fn() -> Value,
    pub read: fn(&mut Reader<'_>, &DeValue<'_>) -> Result<()>,
}

pub const KEYS: &[Key] = &[
    Key {
        name: "version",
        description: "The version of this format.",
        schema: || json!({ "const": FORMAT_VERSION }),
        read: |_, value| version(value),
    },
    Key {
        name: "language",
        description: "The dialect. `auto` goes by the spellings in `Core` and in the program.",
        schema: || json!({ "enum": Language::words(), "default": "auto" }),
        read: |reader, value| one_of(value).map(|language| reader.config.settings.language = language),
    },
    Key {
        name: "core",
        description: "`bundled`, or the folder of the `Core` package, from the workspace's root.",
        schema: || json!({ "type": "string", "examples": ["bundled"] }),
        read: core,
    },
    Key {
        name: "target",
        description: "The target of `ir`, `asm` and the editor's code views: an architecture, `host`, a RISC-V ISA string or a triple.",
        schema: || json!({ "type": "string", "default": "riscv64", "examples": ["riscv32", "x86_64", "aarch64", "rv64gc_zbb", "cortex-m", "wasm32", "vulkan", "host"] }),
        read: target,
    },
    Key {
        name: "cpu",
        description: "One of LLVM's CPU names for `target`.",
        schema: || json!({ "type": "string", "examples": ["sifive-u74"] }),
        read: |reader, value| string(value).map(|cpu| reader.config.codegen.cpu = Some(cpu.to_owned())),
    },
    Key {
        name: "features",
        description: "Changes to the features of `cpu`, custom extensions included.",
        schema: || json!({ "type": "string", "examples": ["+zbb,-c"] }),
        read: |reader, value| string(value).map(|list| reader.config.codegen.features = Some(list.to_owned())),
    },
    Key {
        name: "odd-integers",
        description: "How memory holds `i24` or `Core.Int(13)`: `packed` as by the compiler, `extended` as by Zig and Clang.",
        schema: || json!({ "enum": ["packed", "extended"], "default": "packed" }),
        read: codegen::odd_integers,
    },
    Key {
        name: "exclude",
        description: "Patterns as in `.gitignore`, for files that are neither checked nor importable.",
        schema: || json!({ "type": "array", "items": { "type": "string" } }),
        read: exclude,
    },
    Key {
        name: "extension-builtins",
        description: "Whether programs may use the builtins that only carbon-analyzer has.",
        schema: || json!({ "type": "boolean", "default": false }),
        read: |reader, value| boolean(value).map(|is_on| reader.config.settings.extension_builtins = is_on),
    },
    Key {
        name: "clang-args",
        description: "Arguments for reading imported C++: include paths, macros, the standard and the like.",
        schema: || json!({ "type": "array", "items": { "type": "string" }, "examples": [["-Iinclude", "-std=c++20"]] }),
        read: clang_arguments,
    },
    Key {
        name: "link",
        description: "What `run` links a program that imports C++ with: sources, objects, libraries, `-lNAME` and `-LFOLDER`.",
        schema: || json!({ "type": "array", "items": { "type": "string" }, "examples": [["src/shapes.cpp", "-lz"]] }),
        read: link,
    },
    Key { name: "warnings", description: "A level for each warning's code.", schema: warnings_schema, read: warnings },
    Key {
        name: "extensions",
        description: "Custom RISC-V extensions, by the name that turns each on in `features`.",
        schema: codegen::extensions_schema,
        read: codegen::extensions,
    },
];

/// The JSON schema of the whole file, for editors.
pub fn schema() -> Value {
    let property = |key: &Key| {
        let mut schema = (key.schema)();
        schema["description"] = key.description.into();
        (key.name.to_owned(), schema)
    };
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": CONFIG_NAME,
        "type": "object",
        "additionalProperties": false,
        "properties": KEYS.iter().map(property).collect::<Map<_, _>>(),
    })
}

fn version(value: &DeValue) -> Result<()> {
    let is_known = value.as_integer().is_some_and(|number| number.as_str() == FORMAT_VERSION.to_string());
    ensure!(is_known, "this carbon-analyzer reads only `version = {FORMAT_VERSION}`");
    Ok(())
}

fn core(reader: &mut Reader, value: &DeValue) -> Result<()> {
    let written = string(value)?;
    let mut core = CoreSource::from(PathBuf::from(written));
    if let CoreSource::Folder(folder) = &mut core {
        *folder = reader.root.join(&folder);
        ensure!(reader.host.is_folder(folder), "`{}` is no folder", written.escape_debug());
    }
    reader.config.settings.core = core;
    Ok(())
}

fn target(reader: &mut Reader, value: &DeValue) -> Result<()> {
    reader.config.target = Some(string(value)?.escape_debug().to_string().parse()?);
    Ok(())
}

fn exclude(reader: &mut Reader, value: &DeValue) -> Result<()> {
    let mut patterns = GitignoreBuilder::new(reader.root);
    patterns.allow_unclosed_class(false);
    for pattern in value.as_array().context("expected a list of patterns, such as `[\"generated/\"]`")?.iter() {
        let pattern = string(reader.enter(pattern))?;
        // Git would take both forms, and match nothing with them.
        ensure!(!pattern.contains('\\'), "a pattern has a backslash; put `/` between folders");
        let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
        patterns.add_line(None, anchored.as_deref().unwrap_or(pattern))?;
    }
    reader.config.settings.excludes = Excludes::new(patterns.build()?);
    Ok(())
}

fn clang_arguments(reader: &mut Reader, value: &DeValue) -> Result<()> {
    let list = value.as_array().context("expected a list, such as `[\"-Iinclude\"]`")?;
    let written = list.iter().map(|item| string(item.get_ref()).map(str::to_owned)).collect::<Result<Vec<_>>>()?;
    let (allowed, refused) = allow_list::partition(reader.host, &written, reader.root);
    if let Some(argument) = refused.first() {
        bail!("a workspace may not pass `{}` to Clang; `--clang-arg` takes any argument", argument.escape_debug());
    }
    reader.config.settings.clang_arguments = allowed;
    Ok(())
}

fn link(reader: &mut Reader, value: &DeValue) -> Result<()> {
    for item in value.as_array().context("expected a list, such as `[\"shapes.cpp\", \"-lz\"]`")?.iter() {
        let input = match string(reader.enter(item))? {
            library if library.starts_with("-l") && library.len() > 2 => library.into(),
            folder if let Some(folder) = folder.strip_prefix("-L") => {
                format!("-L{}", reader.root.join(folder).display()).into()
            }
            flag if flag.starts_with('-') => bail!("`{}` is no file, `-lNAME` or `-LFOLDER`", flag.escape_debug()),
            file => reader.root.join(file),
        };
        reader.config.link.push(input);
    }
    Ok(())
}

fn warnings(reader: &mut Reader, value: &DeValue) -> Result<()> {
    let table = value.as_table().context("expected a table of lines such as `UnusedBinding = \"allow\"`")?;
    // A code's own level wins over that of its group, wherever it stands.
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(code, _)| !code.get_ref().eq_ignore_ascii_case(SUSPICIOUS));
    for (code, level) in entries {
        let code = reader.enter(code);
        if let Err(error) = warning(reader, code, level.get_ref()) {
            reader.refuse(&error.context("in `warnings`"));
        }
    }
    Ok(())
}

fn warning(reader: &mut Reader, code: &str, level: &DeValue) -> Result<()> {
    ensure!(KEYS.iter().all(|key| key.name != code), "`{code}` must stand above the line `[warnings]`");
    reader.config.levels.set(Warnings::named(code)?, one_of(level)?);
    Ok(())
}

/// Other keys pass, because a code may be written in any case.
fn warnings_schema() -> Value {
    let level = json!({ "enum": Level::words() });
    let property = |kind: &&Kind| {
        let description = kind.explanation().replace('\n', " ");
        (kind.code.to_owned(), json!({ "enum": level["enum"], "description": description }))
    };
    let mut properties: Map<_, _> =
        kinds::all().iter().filter(|it| it.severity != Severity::Error).map(property).collect();
    let description =
        "A group: classic mistakes that are right for some callers. Without a level, only editors hint at them.";
    properties.insert(SUSPICIOUS.to_owned(), json!({ "enum": level["enum"], "description": description }));
    json!({ "type": "object", "properties": properties, "additionalProperties": level })
}
