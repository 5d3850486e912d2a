//! Files as people save them: byte-order marks, UTF-16, CRLF, no final newline.
//!
//! They are cleaned as a stream, because a case may be larger than the judge's memory budget.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Fault;
use crate::blob::{Blob, Spool};

const CHUNK: u64 = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub(super) enum CleanError {
    #[error("is not a regular file")]
    Special,
    #[error("is larger than the limit of {} MiB; make it smaller", .limit >> 20)]
    TooLarge { limit: u64 },
    #[error(
        "starts with zero bytes, like UTF-32 or UTF-16 without a byte-order mark; save it as UTF-8"
    )]
    ZeroBytes,
    #[error("its UTF-16 is damaged; save it again as UTF-8")]
    DamagedUtf16,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl CleanError {
    pub fn in_file(self, path: &Path) -> Fault {
        match self {
            Self::Io(error) => Fault::reading(path, &error),
            Self::Special => Fault::special(path),
            Self::TooLarge { .. } | Self::ZeroBytes | Self::DamagedUtf16 => {
                Fault::new(path, self.to_string())
            }
        }
    }
}

/// The file without its byte-order mark, with LF line ends and a final newline. UTF-16 becomes
/// UTF-8; all other bytes stay as they are.
pub(super) fn read_clean(path: &Path, limit: u64) -> Result<Blob, Fault> {
    clean_file(path, limit).map_err(|error| error.in_file(path))
}

pub(super) fn clean_bytes(bytes: &[u8], origin: &Path, limit: u64) -> Result<Blob, Fault> {
    clean(bytes, bytes.len() as u64, limit).map_err(|error| error.in_file(origin))
}

pub(super) fn clean_file(path: &Path, limit: u64) -> Result<Blob, CleanError> {
    // Opening a named pipe would otherwise wait for a writer.
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(CleanError::Special);
    }
    clean(file, metadata.len(), limit)
}

/// Knowing `size` keeps the buffers of a small file small, and saves the read that finds its end.
fn clean(source: impl Read, size: u64, limit: u64) -> Result<Blob, CleanError> {
    if size > limit {
        return Err(CleanError::TooLarge { limit });
    }
    // The decoder needs room for a whole character, or it splits one between two chunks.
    let capacity = size.clamp(16, CHUNK) as usize;
    let mut source = BufReader::with_capacity(capacity, source.take(size));
    let head = source.fill_buf()?;
    if starts_with_zero_bytes(head) {
        return Err(CleanError::ZeroBytes);
    }
    let is_utf16 = Encoding::for_bom(head).is_some_and(|(encoding, _)| encoding != UTF_8);
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut lines = LineEnds::default();
    let mut buffer = vec![0; capacity];
    loop {
        let count = decoder.read(&mut buffer)?;
        if count == 0 {
            return Ok(lines.finish()?);
        }
        let chunk = &buffer[..count];
        if is_utf16 && String::from_utf8_lossy(chunk).contains(char::REPLACEMENT_CHARACTER) {
            return Err(CleanError::DamagedUtf16);
        }
        lines.push(chunk)?;
    }
}

/// Whether half of the first eight bytes are zero. Refusing every zero byte would be simpler, but
/// a case may hold a stray one.
fn starts_with_zero_bytes(head: &[u8]) -> bool {
    let start = &head[..head.len().min(8)];
    let zeros = start.iter().filter(|&&byte| byte == 0).count();
    start.len() >= 2 && 2 * zeros >= start.len()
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
            match byte {
                b'\n' if self.last == Some(b'\r') => {}
                b'\r' => cleaned.push(b'\n'),
                _ => cleaned.push(byte),
            }
            self.last = Some(byte);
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
    use crate::problem::text::decode;

    fn cleaned(bytes: &[u8]) -> Result<Vec<u8>, CleanError> {
        Ok(clean(bytes, bytes.len() as u64, u64::MAX)?.to_vec()?)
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
            assert!(decode(&found).as_bytes() == found);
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
            (b"\xff\xfe", b""),
            (b"\xff\xfe\0\xac\0\xae\n\0", "가글\n".as_bytes()),
            (b"a\0b\n", b"a\0b\n"),
            (b"1 2\n\0", b"1 2\n\0\n"),
        ] {
            assert_eq!(cleaned(saved).unwrap(), clean);
        }
    }

    #[test]
    fn text_that_would_be_garbled_is_refused() {
        for text in ["4", "42\n", "1 2 한글 한글 한글"] {
            let marked = format!("\u{feff}{text}");
            let forms: [Vec<u8>; 4] = [
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                marked.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
                marked.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
            ];
            for form in forms {
                assert!(matches!(cleaned(&form), Err(CleanError::ZeroBytes)), "{form:?}");
            }
        }
        for damaged in [&b"\xff\xfe1\0\n"[..], b"\xff\xfe\x3d\xd81\0"] {
            assert!(matches!(cleaned(damaged), Err(CleanError::DamagedUtf16)), "{damaged:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_come_out_clean_or_are_refused(
            mark in prop::sample::select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]),
            body in prop::collection::vec(prop_oneof![any::<u8>(), 0..14u8], 0..40),
        ) {
            let bytes = [mark, &body].concat();
            if let Ok(text) = cleaned(&bytes) {
                prop_assert!(!text.contains(&b'\r') && !decode(&text).contains('\r'));
                prop_assert!(text.is_empty() || text.ends_with(b"\n"));
            }
        }
    }
}
