//! Noun phrases as the stems of their words, without particles.

use super::text::spelled;
use crate::statement::grammar::Token;
use crate::statement::model::Place;

const PARTICLES: [&str; 16] = [
    "별", "에서", "으로", "에는", "마다", "의", "을", "를", "이", "가", "은", "는", "에", "와",
    "과", "로",
];
const COPULAS: [&str; 4] = ["입니다", "이다", "이며", "이고"];
/// Words that say how a value is given, not what it is. They are compared without particles.
const FILLERS: &str = "각 각각 모든 전체 총 그 이 해당 두 세 네 한 순서대 차례대 차례 담 담긴 담고 담겨 있 들어있 적힌 \
    나타내 나타낸 의미하 뜻하 표현한 저장된 기록한 기록된 이루어진 구성된 주어지 주어진 입력 대한 정보 배열 리스트 \
    목록 정수 정수형 자연수 차원 일차원 이차원 1차원 2차원 매개변수 그리고 값 하나 \
    나타냅니다 나타낸다 나타내며 의미합니다 의미한다 의미하며 뜻합니다 뜻한다 있습니다 있다 담겨있습니다 들은 나열한 들어 포함하 이뤄진";

pub struct Noun {
    pub place: Place,
    /// The last is the head.
    pub stems: Vec<String>,
}

impl Noun {
    pub fn new(place: &Place, words: &[Token]) -> Option<Self> {
        let mut stems = stems(words);
        if stems.last().is_some_and(|last| last == "문자열") {
            stems.pop();
        }
        (!stems.is_empty()).then(|| Self { place: place.clone(), stems })
    }

    pub fn is_of(&self, place: &Place, head: &str) -> bool {
        place.is_within(&self.place) && self.stems.last().is_some_and(|last| last == head)
    }

    pub fn shared(&self, stems: &[String]) -> usize {
        // Spacing varies: "격자 칸" is "격자칸".
        let joined = self.stems.concat();
        stems.iter().filter(|stem| joined.contains(stem.as_str())).count()
    }
}

pub fn stems(words: &[Token]) -> Vec<String> {
    let mut stems = Vec::new();
    let mut follows_verb = false;
    for word in spelled(words).split([' ', ',']) {
        // "적힌 수" is a number, and "학생 수" a count.
        let stem = if follows_verb && stem(word) == "수" { "숫자" } else { stem(word) };
        follows_verb = word.ends_with(['는', '은', '된', '진', '한', '힌', '할', '인']);
        let is_filler = word == "양의" || FILLERS.split(' ').any(|filler| filler == stem);
        if matches!(stem, "개수" | "갯수" | "대수" | "인원수") {
            stems.push("수".to_owned());
        } else if !stem.is_empty() && !is_filler {
            stems.push(stem.to_owned());
        }
    }
    stems
}

fn stem(word: &str) -> &str {
    // These nouns only seem to end in a particle.
    if ["길이", "높이", "깊이", "넓이", "나이", "가로", "세로", "도로", "경로", "사과", "마을"]
        .contains(&word)
    {
        return word;
    }
    let word = COPULAS.iter().find_map(|copula| word.strip_suffix(copula)).unwrap_or(word);
    let bare = PARTICLES.iter().find_map(|particle| word.strip_suffix(particle)).unwrap_or(word);
    bare.strip_suffix('들').unwrap_or(bare)
}
