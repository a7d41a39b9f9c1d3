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
    let authority = uri.authority().map_or("", |authority| authority.as_str());
    let path = uri.path().decode().to_string_lossy();
    if scheme == "file"
        && let Some(on_disk) = disk_path(authority, &path, cfg!(windows))
    {
        return path.starts_with('/').then(|| on_disk.into());
    }
    let is_in_folder = path.starts_with('/') || !authority.is_empty();
    if !is_in_folder || uri.query().is_some() || uri.fragment().is_some() {
        return None;
    }
    Some(virtual_root(&scheme, authority).join(path.trim_start_matches('/')))
}

/// The path of a `file:` URI. Only Windows has one for a file on another machine.
fn disk_path(authority: &str, path: &str, is_windows: bool) -> Option<String> {
    if !matches!(authority, "" | "localhost") {
        return is_windows.then(|| format!("//{authority}{path}"));
    }
    Some(match path.as_bytes() {
        // One editor spells a drive `c:` in some messages and `C:` in others.
        [b'/', drive, b':', b'/', ..] => {
            format!("{}{}{}", if is_windows { "" } else { "/" }, drive.to_ascii_uppercase() as char, &path[2..])
        }
        _ => path.to_owned(),
    })
}

/// The reverse of [`resource_path`].
pub fn uri_of(path: &Path) -> Option<Uri> {
    let with_slashes = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let text = match split_virtual(path) {
        Some((scheme, "", inside)) => joined(&format!("{scheme}:"), &with_slashes(inside)),
        Some((scheme, authority, inside)) => joined(&format!("{scheme}://{authority}"), &with_slashes(inside)),
        None if path.has_root() => disk_uri(&with_slashes(path), cfg!(windows)),
        None => return Uri::from_file_path(path),
    };
    text.parse().ok()
}

/// The reverse of [`disk_path`].
fn disk_uri(path: &str, is_windows: bool) -> String {
    let remote = path.strip_prefix("//").filter(|_| is_windows).and_then(|rest| rest.split_once('/'));
    let (machine, inside) = remote.unwrap_or(("", path));
    joined(&format!("file://{machine}"), inside)
}

fn joined(start: &str, path: &str) -> String {
    format!("{start}/{}", utf8_percent_encode(path.trim_start_matches('/'), RESERVED))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_has_drives_and_shares() {
        for (authority, path, on_disk, uri) in [
            ("", "/c:/my work/a.carbon", "C:/my work/a.carbon", "file:///C%3A/my%20work/a.carbon"),
            ("localhost", "/D:/a.carbon", "D:/a.carbon", "file:///D%3A/a.carbon"),
            (
                "wsl.localhost",
                "/Debian/a.carbon",
                "//wsl.localhost/Debian/a.carbon",
                "file://wsl.localhost/Debian/a.carbon",
            ),
        ] {
            assert_eq!(disk_path(authority, path, true).as_deref(), Some(on_disk));
            assert_eq!(disk_uri(on_disk, true), uri);
        }
        assert_eq!(disk_path("server", "/share/a.carbon", false), None);
    }
}
