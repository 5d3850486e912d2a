//! Text as people save it: byte-order marks, UTF-16, CRLF, no final newline.
//!
//! Case files are cleaned as a stream, because they may be larger than the judge's memory budget.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Fault;
use crate::blob::{Blob, Spool};

const CHUNK: u64 = 1 << 16;
const MAX_SETTINGS: u64 = 16 << 20;

/// The text of a source file or a paste, with LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    let text = match (encoding_of(bytes), str::from_utf8(bytes)) {
        (Some(encoding), _) => encoding.decode_with_bom_removal(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => EUC_KR
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| String::from_utf8_lossy(bytes)),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding that the start of a file declares, or that its zero bytes give away.
fn encoding_of(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return Some(encoding);
    }
    let units = || head.as_chunks::<2>().0.iter().take(4);
    match head.len() {
        0..2 => None,
        _ if units().all(|unit| matches!(unit, [9..127, 0])) => Some(UTF_16LE),
        _ if units().all(|unit| matches!(unit, [0, 9..127])) => Some(UTF_16BE),
        _ => None,
    }
}

/// Opens a regular file of at most `limit` bytes, and gives its length.
fn open(path: &Path, limit: u64) -> Result<(File, u64), Fault> {
    let unreadable = |error| Fault::reading(path, &error);
    // Opening a named pipe would otherwise wait for a writer.
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path);
    let file = file.map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Fault::special(path));
    }
    check_size(path, metadata.len(), limit)?;
    Ok((file, metadata.len()))
}

fn check_size(path: &Path, size: u64, limit: u64) -> Result<(), Fault> {
    if size <= limit {
        return Ok(());
    }
    let message = format!("is larger than the limit of {} MiB; make it smaller", limit >> 20);
    Err(Fault::new(path, message))
}

/// The decoded text of a settings or source file.
pub(super) fn read_text(path: &Path) -> Result<String, Fault> {
    read_clean(path, MAX_SETTINGS).and_then(|blob| to_text(&blob, path))
}

pub(super) fn to_text(blob: &Blob, path: &Path) -> Result<String, Fault> {
    Ok(decode(&blob.to_vec().map_err(|error| Fault::reading(path, &error))?))
}

/// The file without its byte-order mark, with LF line ends and a final newline. UTF-16 becomes
/// UTF-8; all other bytes stay as they are.
pub(super) fn read_clean(path: &Path, limit: u64) -> Result<Blob, Fault> {
    let (file, size) = open(path, limit)?;
    clean(file, size).map_err(|error| Fault::reading(path, &error))
}

pub(super) fn clean_bytes(bytes: &[u8], origin: &Path, limit: u64) -> Result<Blob, Fault> {
    check_size(origin, bytes.len() as u64, limit)?;
    clean(bytes, bytes.len() as u64).map_err(|error| Fault::reading(origin, &error))
}

/// Knowing `size` saves the read that would find the end.
fn clean(mut source: impl Read, mut size: u64) -> io::Result<Blob> {
    let mut next = |chunk: &mut Vec<u8>| {
        chunk.resize(size.min(CHUNK) as usize, 0);
        size -= chunk.len() as u64;
        source.read_exact(chunk)
    };
    let mut chunk = Vec::new();
    next(&mut chunk)?;
    if chunk.starts_with(b"\xff\xfe\0\0") || chunk.starts_with(b"\0\0\xfe\xff") {
        return Err(io::Error::other("it is UTF-32; save it as UTF-8"));
    }
    let mut lines = LineEnds::default();
    let encoding = encoding_of(&chunk);
    if let Some(utf16) = encoding.filter(|&encoding| encoding != UTF_8) {
        let mut decoder = utf16.new_decoder_with_bom_removal();
        let mut text = String::with_capacity(2 * chunk.len() + 16);
        loop {
            text.clear();
            if decoder.decode_to_string(&chunk, &mut text, chunk.is_empty()).2 {
                return Err(io::Error::other("its UTF-16 is damaged; save it again as UTF-8"));
            }
            lines.push(text.as_bytes())?;
            if chunk.is_empty() {
                return lines.finish();
            }
            next(&mut chunk)?;
        }
    }
    let mut skip = if encoding.is_some() { "\u{feff}".len() } else { 0 };
    while !chunk.is_empty() {
        lines.push(&chunk[std::mem::take(&mut skip)..])?;
        next(&mut chunk)?;
    }
    lines.finish()
}

/// Turns CRLF and CR into LF, wherever the chunks are cut.
#[derive(Default)]
struct LineEnds {
    spool: Spool,
    last: Option<u8>,
}

impl LineEnds {
    fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.last != Some(b'\r') && !bytes.contains(&b'\r') {
            self.last = bytes.last().copied().or(self.last);
            return self.spool.write_all(bytes);
        }
        let mut cleaned = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            match (self.last.replace(byte), byte) {
                (Some(b'\r'), b'\n') => {}
                (_, b'\r') => cleaned.push(b'\n'),
                _ => cleaned.push(byte),
            }
        }
        self.spool.write_all(&cleaned)
    }

    fn finish(mut self) -> io::Result<Blob> {
        if !matches!(self.last, None | Some(b'\n' | b'\r')) {
            self.spool.write_all(b"\n")?;
        }
        self.spool.finish()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::problem::testing::seeded;

    fn cleaned(bytes: &[u8]) -> io::Result<Vec<u8>> {
        clean(bytes, bytes.len() as u64)?.to_vec()
    }

    fn saved_forms(text: &str) -> Vec<Vec<u8>> {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        vec![
            text.into(),
            text.replace('\n', "\r").into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
        ]
    }

    #[test]
    fn every_saved_form_reads_the_same_across_chunk_edges() {
        // An odd period puts CRLF and the surrogate pair across the edges of chunks.
        let text = "a한😀\n".repeat(CHUNK as usize / 2) + "\n";
        for form in saved_forms(&text).into_iter().chain(saved_forms(&format!("x{text}"))) {
            let found = cleaned(&form).unwrap();
            assert!(found.strip_prefix(b"x").unwrap_or(&found) == text.as_bytes());
            assert!(decode(&form).as_bytes() == found);
        }
    }

    #[test]
    fn cleaning_adds_a_final_newline_and_keeps_the_rest() {
        for (saved, clean) in [
            (&b"1 2"[..], &b"1 2\n"[..]),
            (b"", b""),
            (b"\xef\xbb\xbf", b""),
            (b"0\r\n\r\n", b"0\n\n"),
            (b" a \t\n", b" a \t\n"),
            (b"\xef\xbb\xbf\xc7\xd1\xff\r\n", b"\xc7\xd1\xff\n"),
            (b"4\x002\0", b"42\n"),
        ] {
            assert_eq!(cleaned(saved).unwrap(), clean);
        }
        assert!(cleaned(b"\xff\xfe1\0\n").unwrap_err().to_string().contains("damaged"));
        assert!(cleaned(b"\xff\xfe\0\x001\0\0\0").unwrap_err().to_string().contains("UTF-32"));
    }

    #[test]
    fn sources_may_be_in_cp949() {
        assert_eq!(decode(b"// \xc7\xd1\r\n"), "// 한\n");
        assert_eq!(decode(b"a\xff"), "a\u{fffd}");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_come_out_clean_or_are_refused(
            mark in prop::sample::select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]),
            body in prop::collection::vec(prop_oneof![any::<u8>(), 0..14u8], 0..40),
        ) {
            let bytes = [mark, &body].concat();
            prop_assert!(!decode(&bytes).contains('\r'));
            if let Ok(text) = cleaned(&bytes) {
                prop_assert!(!text.contains(&b'\r'));
                prop_assert!(text.is_empty() || text.ends_with(b"\n"));
            }
        }
    }
}
