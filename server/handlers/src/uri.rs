//! URIs. Clients spell the same one in many ways, so a document is known by its path and answered in its spelling.
//!
//! Every URI has a path, whatever its scheme. One that is not on the disk is below a [`virtual_root`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use carbon_workspace::scope::{is_carbon, split_virtual, virtual_root};
use ls_types::Uri;
use parking_lot::Mutex;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

/// What clients leave raw although RFC 3986 forbids it in a path. All that is not ASCII is encoded too.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// What we encode in a path: all but RFC 3986's unreserved characters, and the slash.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// The path at which the host has a file or folder. `None` for a URI that is in no folder, as `untitled:1`, or that
/// names a version of a file, as `git:/a.carbon?HEAD`.
pub fn resource_path(uri: &Uri) -> Option<PathBuf> {
    let scheme = uri.scheme().as_str().to_ascii_lowercase();
    if scheme == "file" && uri.authority().is_none_or(|authority| matches!(authority.host(), "" | "localhost")) {
        return uri.to_file_path().filter(|path| path.has_root()).map(|path| with_upper_case_drive(&path));
    }
    let authority = uri.authority().map_or("", |authority| authority.as_str());
    let path = uri.path().decode().to_string_lossy();
    let is_in_folder = path.starts_with('/') || !authority.is_empty();
    if !is_in_folder || uri.query().is_some() || uri.fragment().is_some() {
        return None;
    }
    Some(virtual_root(&scheme, authority).join(path.trim_start_matches('/')))
}

/// The reverse of [`resource_path`].
pub fn uri_of(path: &Path) -> Option<Uri> {
    let (start, inside) = match split_virtual(path) {
        Some((scheme, "", inside)) => (format!("{scheme}:"), inside),
        Some((scheme, authority, inside)) => (format!("{scheme}://{authority}"), inside),
        // `Uri::from_file_path` would ask the disk on wasm32, where no path counts as absolute.
        None if cfg!(target_family = "wasm") && path.has_root() => ("file://".to_owned(), path),
        None => return Uri::from_file_path(path),
    };
    let inside = inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("{start}/{}", utf8_percent_encode(inside.trim_start_matches('/'), RESERVED)).parse().ok()
}

/// One editor spells a drive `c:` in some messages and `C:` in others.
fn with_upper_case_drive(path: &Path) -> PathBuf {
    let text = path.to_string_lossy();
    match text.as_bytes() {
        [b'/', _, b':', b'/', ..] => format!("{}{}", text[..3].to_ascii_uppercase(), &text[3..]).into(),
        _ => path.to_owned(),
    }
}

/// What identifies a document. A lone buffer gets a relative path, with the ending that checking expects.
pub fn document_path(uri: &Uri) -> PathBuf {
    let in_folder = resource_path(uri).filter(|path| is_carbon(path) || split_virtual(path).is_none());
    in_folder.unwrap_or_else(|| match uri.as_str() {
        text if text.ends_with(".carbon") => text.into(),
        text => format!("{text}.carbon").into(),
    })
}

/// The client's spellings of the URIs that are not valid as they stand, by their valid form.
#[derive(Default)]
pub struct Spellings(Mutex<HashMap<String, String>>);

impl Spellings {
    pub fn repair(&self, message: &mut Value) {
        for_each_uri(message, &mut |uri| {
            if uri.parse::<Uri>().is_err() {
                let valid = utf8_percent_encode(uri, FORBIDDEN).to_string();
                self.0.lock().insert(valid.clone(), std::mem::replace(uri, valid));
            }
        });
    }

    pub fn restore(&self, message: &mut Value) {
        let spellings = self.0.lock();
        if !spellings.is_empty() {
            for_each_uri(message, &mut |uri| {
                if let Some(spelling) = spellings.get(uri) {
                    uri.clone_from(spelling);
                }
            });
        }
    }
}

fn for_each_uri(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_uri(item, visit)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(uri) if key == "uri" || key.ends_with("Uri") => visit(uri),
                    // A workspace edit has its URIs as keys.
                    Value::Object(changes) if key == "changes" => {
                        let mut entries = Vec::from_iter(std::mem::take(changes));
                        entries.iter_mut().for_each(|(uri, _)| visit(uri));
                        changes.extend(entries);
                    }
                    _ => for_each_uri(field, visit),
                }
            }
        }
        _ => {}
    }
}
