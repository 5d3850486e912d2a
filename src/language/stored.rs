//! What workflows keep in the cache beside the builds: generated tests, and the last findings.

use std::path::{Path, PathBuf};

use super::cache::Key;
use super::{BuildError, Builder};
use crate::blob::Blob;

impl Builder {
    pub fn cache_folder(&self) -> &Path {
        self.cache.folder()
    }

    /// What `write_findings` last stored for this problem.
    pub fn read_findings(&self) -> Option<Vec<u8>> {
        self.cache.read_record(&self.findings_key())
    }

    pub fn write_findings(&self, record: &[u8]) -> Result<(), BuildError> {
        self.cache.build_folder()?;
        Ok(self.cache.write_record(&self.findings_key(), record)?)
    }

    /// The file that `make` gives the contents of. It is made once for each recipe and input.
    pub fn cached_file(
        &self,
        recipe: &str,
        input: &Blob,
        make: impl FnOnce() -> anyhow::Result<Blob>,
    ) -> anyhow::Result<PathBuf> {
        let mut key = Key::default();
        key.add("file").add(recipe).add(input.to_vec()?);
        if let Some(entry) = self.cache.get(&key) {
            return Ok(entry.join("file"));
        }
        let contents = make()?;
        self.cache.build_folder()?;
        let file = self.cache.publish_file(&key, &contents);
        Ok(file.map_err(|error| self.cache.unwritable(error))?)
    }

    fn findings_key(&self) -> Key {
        let mut key = Key::default();
        key.add("findings").add(self.root.as_os_str().as_encoded_bytes());
        key
    }
}
