//! Changing judge.toml so that it is never half written, and never made invalid.

use std::fs;
use std::io;
use std::path::Path;

use super::write::{hidden, stage};
use super::{Fault, Problem, files, find_settings, settings, text};

impl Problem {
    /// `edit` gets the file's text, which is empty if there is no file, and gives the new text.
    pub fn edit_settings(
        &self,
        edit: impl FnOnce(&Path, &str) -> Result<String, Fault>,
    ) -> Result<(), Fault> {
        let _lock = self.lock();
        let entries = files::children(&self.root)?;
        let (path, old) = match find_settings(&entries) {
            Some(path) => (path.clone(), text::read_settings(path)?),
            None => (self.root.join("judge.toml"), String::new()),
        };
        let mut new = edit(&path, &old)?;
        if new == old {
            return Ok(());
        }
        settings::apply(&mut Self::open_or_empty(&self.root)?, &path, &new)?;
        if fs::read(&path).is_ok_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n")) {
            new = new.replace('\n', "\r\n");
        }
        replace(&path, &new).map_err(|error| Fault::writing(&path, &error))
    }
}

/// Keeps a link to the file, and its permissions.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let staged = hidden(&target, "new");
    let outcome = stage(&staged, text.as_bytes()).and_then(|()| {
        if let Some(permissions) = permissions {
            fs::set_permissions(&staged, permissions)?;
        }
        fs::rename(&staged, &target)
    });
    if outcome.is_err() {
        let _ = fs::remove_file(&staged);
    }
    outcome
}
