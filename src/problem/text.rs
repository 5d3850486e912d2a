//! Decoding the files that the judge itself reads as text: settings, sources and pastes.

use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_8};

use super::Fault;
use super::clean::{CleanError, clean_bytes, clean_file, read_clean};
use crate::blob::Blob;

const MAX_TEXT_SIZE: u64 = 16 << 20;
/// Parsed, settings can take 200 times the memory of their text.
pub(super) const MAX_SETTINGS_SIZE: u64 = 2 << 20;

/// A byte that cannot be read becomes U+FFFD, which does no harm in a comment.
pub(super) fn decode(bytes: &[u8]) -> String {
    let (text, encoding, _) = encoding_of(bytes).decode(bytes);
    if encoding != UTF_8 {
        log::debug!("read {} bytes as {}", bytes.len(), encoding.name());
    }
    text.into_owned()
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
        Err(CleanError::Io(error)) => Err(Fault::reading(path, &error)),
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

#[cfg(test)]
mod tests {
    use super::*;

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
        let source = clean_bytes(b"// \xc7\xd1\r\n", Path::new(""), MAX_TEXT_SIZE).unwrap();
        assert_eq!(decode(&source.to_vec().unwrap()), "// 한\n");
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
}
