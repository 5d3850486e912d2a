//! Text as people save it: byte-order marks, UTF-16, CRLF, no final newline.
//!
//! Case files are cleaned as a stream, because they may be larger than the judge's memory budget.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Fault;
use crate::blob::{Blob, Spool};

const CHUNK: u64 = 1 << 16;
const MAX_TEXT_SIZE: u64 = 16 << 20;
/// Parsed, settings can take 200 times the memory of their text.
pub(super) const MAX_SETTINGS_SIZE: u64 = 2 << 20;

#[derive(Debug, thiserror::Error)]
enum TextError {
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

impl TextError {
    fn in_file(self, path: &Path) -> Fault {
        match self {
            Self::Io(error) => Fault::reading(path, &error),
            Self::Special => Fault::special(path),
            Self::TooLarge { .. } | Self::ZeroBytes | Self::DamagedUtf16 => {
                Fault::new(path, self.to_string())
            }
        }
    }
}

/// The text of a source file, with LF line ends. A byte that cannot be read becomes U+FFFD, which
/// does no harm in a comment. A byte-order mark overrides the encoding.
pub(super) fn decode(bytes: &[u8]) -> String {
    let (text, encoding, _) = encoding_of(bytes).decode(bytes);
    if encoding != UTF_8 {
        log::debug!("read {} bytes as {}", bytes.len(), encoding.name());
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text of a paste, which must be sound UTF-8, UTF-16 or CP949. Faults name `origin`.
pub fn decode_checked(bytes: &[u8], origin: &Path) -> Result<String, Fault> {
    to_checked_text(&clean_bytes(bytes, origin, MAX_TEXT_SIZE)?, origin)
}

/// The text of clean data, where every character counts: a byte that cannot be read is a fault.
pub(super) fn to_checked_text(clean: &Blob, origin: &Path) -> Result<String, Fault> {
    let bytes = to_bytes(clean, origin)?;
    let (text, encoding, is_malformed) = encoding_of(&bytes).decode(&bytes);
    if encoding != UTF_8 {
        log::debug!("read {} as {}", origin.display(), encoding.name());
    }
    if is_malformed {
        let message = "is cut short, or is not UTF-8, UTF-16 or CP949; save it again as UTF-8";
        return Err(Fault::new(origin, message).at(first_line_not_utf8(&bytes)));
    }
    Ok(text.into_owned())
}

/// CP949 for bytes that are sound CP949 and not UTF-8. All else is UTF-8, damaged or not.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let is_cp949 = str::from_utf8(bytes).is_err()
        && EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    if is_cp949 { EUC_KR } else { UTF_8 }
}

fn first_line_not_utf8(clean: &[u8]) -> Option<usize> {
    let valid = &clean[..str::from_utf8(clean).err()?.valid_up_to()];
    Some(valid.iter().filter(|&&byte| byte == b'\n').count() + 1)
}

/// Where and how a source that is not UTF-8 may have been misread. `None` if it cannot have been.
pub fn encoding_doubt(path: &Path) -> Result<Option<Fault>, Fault> {
    encoding_doubt_in(&read_clean(path, MAX_TEXT_SIZE)?, path)
}

/// Damaged UTF-8 can be sound CP949 by chance, and only the user can tell which it is.
pub(super) fn encoding_doubt_in(clean: &Blob, path: &Path) -> Result<Option<Fault>, Fault> {
    let bytes = to_bytes(clean, path)?;
    // A compiled program is run as it is, and never decoded.
    if bytes.contains(&0) {
        return Ok(None);
    }
    let Some(line) = first_line_not_utf8(&bytes) else { return Ok(None) };
    let reading = if encoding_of(&bytes) == EUC_KR {
        "the file was read as CP949"
    } else {
        "its invalid bytes were read as U+FFFD"
    };
    let message =
        format!("this line is not UTF-8, so {reading}; if text is garbled, save as UTF-8");
    Ok(Some(Fault::new(path, message).at(line)))
}

pub(super) fn read_settings(path: &Path) -> Result<String, Fault> {
    to_text(&read_clean(path, MAX_SETTINGS_SIZE)?, path)
}

/// The decoded text of a source file.
pub fn read_text(path: &Path) -> Result<String, Fault> {
    to_text(&read_clean(path, MAX_TEXT_SIZE)?, path)
}

/// The text of a file that is only searched. A folder, a binary or a huge file counts as empty.
pub fn read_for_search(path: &Path) -> Result<String, Fault> {
    match clean_file(path, MAX_TEXT_SIZE) {
        Ok(blob) => to_text(&blob, path),
        Err(TextError::Io(error)) => Err(Fault::reading(path, &error)),
        Err(not_text) => {
            log::debug!("not searched: {}", not_text.in_file(path));
            Ok(String::new())
        }
    }
}

fn to_text(blob: &Blob, path: &Path) -> Result<String, Fault> {
    Ok(decode(&to_bytes(blob, path)?))
}

fn to_bytes(blob: &Blob, path: &Path) -> Result<Vec<u8>, Fault> {
    blob.to_vec().map_err(|error| Fault::reading(path, &error))
}

/// The file without its byte-order mark, with LF line ends and a final newline. UTF-16 becomes
/// UTF-8; all other bytes stay as they are.
pub(super) fn read_clean(path: &Path, limit: u64) -> Result<Blob, Fault> {
    clean_file(path, limit).map_err(|error| error.in_file(path))
}

pub(super) fn clean_bytes(bytes: &[u8], origin: &Path, limit: u64) -> Result<Blob, Fault> {
    clean(bytes, bytes.len() as u64, limit).map_err(|error| error.in_file(origin))
}

fn clean_file(path: &Path, limit: u64) -> Result<Blob, TextError> {
    // Opening a named pipe would otherwise wait for a writer.
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(TextError::Special);
    }
    clean(file, metadata.len(), limit)
}

/// Knowing `size` keeps the buffers of a small file small, and saves the read that finds its end.
fn clean(source: impl Read, size: u64, limit: u64) -> Result<Blob, TextError> {
    if size > limit {
        return Err(TextError::TooLarge { limit });
    }
    // The decoder needs room for a whole character, or it splits one between two chunks.
    let capacity = size.clamp(16, CHUNK) as usize;
    let mut source = BufReader::with_capacity(capacity, source.take(size));
    let head = source.fill_buf()?;
    if starts_with_zero_bytes(head) {
        return Err(TextError::ZeroBytes);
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
            return Err(TextError::DamagedUtf16);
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

    fn cleaned(bytes: &[u8]) -> Result<Vec<u8>, TextError> {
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
                assert!(matches!(cleaned(&form), Err(TextError::ZeroBytes)), "{form:?}");
            }
        }
        for damaged in [&b"\xff\xfe1\0\n"[..], b"\xff\xfe\x3d\xd81\0"] {
            assert!(matches!(cleaned(damaged), Err(TextError::DamagedUtf16)), "{damaged:?}");
        }
    }

    #[test]
    fn one_character_is_enough_to_read_a_source_as_cp949() {
        for code in 0x8141..=0xfdfe_u16 {
            let [first, second] = code.to_be_bytes();
            let source = [b"s = \"x", &[first, second][..], b"\"\n"].concat();
            let (text, is_damaged) = EUC_KR.decode_without_bom_handling(&source);
            // A few characters are also valid UTF-8, which wins.
            if !is_damaged && str::from_utf8(&source).is_err() {
                assert_eq!(decode(&source), text);
            }
        }
    }

    #[test]
    fn sources_may_be_in_cp949() {
        assert_eq!(decode(b"// \xc7\xd1\r\n"), "// 한\n");
        for comment in ["ㅋㅋㅋㅋㅋㅋㅋㅋ", "※ 동적 계획법 → 最短 경로", "똠방각하 햏햏햏"]
        {
            assert_eq!(decode(&EUC_KR.encode(comment).0), comment);
        }
    }

    #[test]
    fn one_damaged_character_leaves_the_rest_of_a_source_as_it_is() {
        for word in ["로봇", "한", "예", "café", "机器人", "ロボット", "робот", "😀"]
        {
            let code = format!("s = '{word}' # ");
            for damage in [&b"\xec"[..], b"\xec\xa0", b"\xa0", b"\xff", b"\xe9"] {
                let text = decode(&[code.as_bytes(), damage, b"\n"].concat());
                assert_eq!(text, format!("{code}\u{fffd}\n"));
            }
        }
    }

    #[test]
    fn a_paste_that_was_cut_inside_a_character_is_refused() {
        let page = "s\tresult\n\"로봇\"\t1\n입출력 예 설명 예제에서 로봇은 오른쪽으로 움직입니다\n";
        let origin = Path::new("stdin");
        assert_eq!(decode_checked(page.as_bytes(), origin).unwrap(), page);
        assert_eq!(decode_checked(&EUC_KR.encode(page).0, origin).unwrap(), page);
        for cut in (page.find('입').unwrap()..page.len()).filter(|&at| !page.is_char_boundary(at))
        {
            let fault = decode_checked(&page.as_bytes()[..cut], origin).unwrap_err();
            assert!(fault.message.contains("save it again as UTF-8"), "{fault}");
            assert_eq!(fault.line, Some(3));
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
            prop_assert!(!decode(&bytes).contains('\r'));
            if let Ok(text) = cleaned(&bytes) {
                prop_assert!(!text.contains(&b'\r'));
                prop_assert!(text.is_empty() || text.ends_with(b"\n"));
            }
        }
    }
}
