//! Telling a clause that restricts the input from one that explains, permits, or sets a rule.
//!
//! A clause counts as a restriction unless it is plainly one of the others.

use std::sync::LazyLock;

use super::scope::Scope;
use super::text::{ends_word, is_hangul, mentions, spelled};
use super::vocabulary::pattern;
use crate::statement::grammar::{self, Class, Pattern, Token, is_relation};

const PROMISES: &str = "보장|주어지지 않|만 주어|만 입력|만 들어옵|만 들어온|경우는 없|경우가 없|일은 없|일이 없|입력은 없\
    |항상 존재|반드시 존재|항상 있|항상 가능|언제나|입력되지 않|들어오지 않|주어지는 경우는";
/// These limit values, in a clause of any kind.
const LIMITS: &str = "이상|이하|미만|초과|이내|넘지|보다|부터|사이의|범위|소문자|대문자|알파벳|영문|중 하나|또는|혹은\
    |자연수|양의 정수|양수|음이 아닌|로만|만으로";
/// These restrict too, unless the clause only says what may be.
const STRUCTURES: &str = "중복|서로 다|모두 다|유일|고유|정렬|오름차순|내림차순|증가하는 순|감소하는 순|같은|같습|같다|같고|같으|동일\
    |항상|반드시|정확히|하나만|하나씩만|한 번만|한 번씩|적어도|형식|형태|꼴|홀수|짝수|배수|제곱|소수|순열|회문|팰린드롬|올바른\
    |트리|사이클|겹치|정사각|직사각|이진|등차|등비|이루어|구성";
/// Verbs, and words before them, that tell how the input stands.
const STATES: &str = "주어|입력|연결|등장|존재|포함|속합|가집|나옵|나타납|들어|시작|끝납|만족|따릅|일치|도달|만납|이룹|가정\
    |가능|다릅|큽니|깁니|아닙|붙습|모든|임의의|만 사용|속한|유지|증가|감소";
/// These have a restricting word, and restrict nothing.
const IDIOMS: &str = "다음과 같은|아래와 같은|다음과 같습니다|다음과 같다|아래와 같습니다|아래와 같다|번부터|번째부터|원소부터|에서부터|으로부터|로부터\
    |사이의 거리|범위를 나타";

pub fn is_promise(tokens: &[Token]) -> bool {
    mentions(tokens, PROMISES)
}

/// Whether it has a word that restricts what it is said of.
pub fn restricts(tokens: &[Token]) -> bool {
    has_limit(tokens) || mentions(tokens, STRUCTURES) || is_promise(tokens)
}

fn has_limit(tokens: &[Token]) -> bool {
    let is_extreme = |pair: &[Token]| mentions(&pair[..2], "최대|최소") && !is_hangul(&pair[2]);
    mentions(tokens, LIMITS)
        || tokens.iter().any(|token| is_relation(token) && !token.is("=") || token.is("~"))
        || tokens.windows(3).any(is_extreme)
}

fn ends_with(ending: &Pattern, tokens: &[Token]) -> bool {
    ending.is_match(&tokens[tokens.len().saturating_sub(16)..])
}

/// Whether the whole sentence is about something other than the input.
pub fn is_beside_the_input(scope: &Scope, tokens: &[Token]) -> bool {
    !is_promise(tokens)
        && (is_example(tokens)
            || is_about_answer(tokens)
            || is_about_index(scope, tokens)
            || is_about_page(tokens))
}

fn is_example(tokens: &[Token]) -> bool {
    static EXAMPLE: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(r"[\(] (예를 들 (어|면)|예컨대|예시|다른 예|(예|ex) (\)|.|:)) ...")
    });
    EXAMPLE.is_match(&tokens[..tokens.len().min(8)])
}

/// "없으면 -1을 return 합니다". A bound on the answer restricts the input, and is not this.
fn is_about_answer(tokens: &[Token]) -> bool {
    static INSTRUCTION: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... ((return|리턴|반환|출력) [을|를] (@do|하도록 @do|해 (줍니다|준다))|세요|시오|하라|하자|면 @become|야 @do|담습니다)",
        )
    });
    static RETURNED: LazyLock<Pattern> =
        LazyLock::new(|| pattern("... (return|리턴|반환) (할|하는|해야 하는|되는|type|타입) ..."));
    if mentions(tokens, "return|리턴|반환|출력|정답|담으면|담습니다")
        && ends_with(&INSTRUCTION, tokens)
    {
        return true;
    }
    if RETURNED.is_match(tokens) && !mentions(tokens, "값은|값이|범위") {
        return true;
    }
    let has_number = tokens.iter().any(|token| token.class == Class::Number);
    mentions(tokens, "return|리턴|반환") && !has_number && !mentions(tokens, "범위|주어")
}

/// "i는 0부터 셉니다"
fn is_about_index(scope: &Scope, tokens: &[Token]) -> bool {
    let [index, particle, ..] = tokens else { return false };
    index.is_any(&["i", "j"]) && particle.is("는") && !scope.is_name(index)
}

/// "제한조건은 아래와 같다", or how the tests are scored.
fn is_about_page(tokens: &[Token]) -> bool {
    let leads_list = mentions(
        tokens,
        "에 대한 설명|은 다음과 같|는 다음과 같|은 아래와 같|는 아래와 같|다음 조건이 성립|다음 조건을 만족",
    );
    leads_list && !restricts(&without_idioms(tokens))
        || mentions(
            tokens,
            "배점의|추가 제한사항 없|추가 제한사항이 없|추가 제한 없|표준 입력을 사용",
        )
}

pub fn is_remark(scope: &Scope, tokens: &[Token]) -> bool {
    // The samples have shown how a program's values are spaced.
    let is_spacing =
        mentions(tokens, "공백으로 구분|빈 칸으로 구분") && !mentions(tokens, "단어|문자열");
    if is_spacing && scope.names.record.lines.is_some() && !has_limit(tokens) {
        return true;
    }
    !is_promise(tokens)
        && (is_permission(tokens)
            || is_numbering(tokens)
            || is_rule(scope, tokens)
            || is_definition(scope, tokens))
}

fn is_permission(tokens: &[Token]) -> bool {
    static POSSIBLE: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... (수 [도|가] 있 @end|(정해져 있지|상관하지) 않 @end|(상관|제한 [은|이]) 없 @end|도 (있 @end|가능 @do|@become))",
        )
    });
    let has_bound = has_limit(tokens) && mentions(tokens, "최대|최소|까지|이하");
    ends_with(&POSSIBLE, tokens)
        && !has_bound
        && !mentions(tokens, "만 사용|만 올|만 포함|만 가질|로만")
}

/// What someone does in the story, or how something is to be taken.
fn is_rule(scope: &Scope, tokens: &[Token]) -> bool {
    static TAKING: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... ((구분|구별|간주|취급|판단|처리|무시|고려|생각|계산|인정|정의|유의|주의|참고) [을|를] (@do|하지 [는] 않 @end|해야 @do|해 주세요|하세요|하라|하자)\
             |(간주|취급|처리|무시|인정) @become|봅니다|본다|칩니다|라고 @do|버립니다|버린다)",
        )
    });
    static ACTING: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... ((이동|수행|진행|삭제|제거|선택|종료|실행) (@do|하지 않 @end)|남깁니다|면 @become)",
        )
    });
    let separates = mentions(tokens, "공백|쉼표|콤마|스페이스")
        && mentions(tokens, "구분")
        && !mentions(tokens, "하나의 문자");
    ends_with(&TAKING, tokens) && !separates
        || is_action(scope, tokens)
        || ends_with(&ACTING, tokens) && !has_limit(&without_idioms(tokens))
}

/// "남은 빵은 모두 먹습니다": a verb of the story, which says nothing of how things stand.
fn is_action(scope: &Scope, tokens: &[Token]) -> bool {
    static VERB: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... ((먹|받|얻|넣|잃|찾) (습니다|는다)|(높|줄|붙|움직) (입니다|인다)|상태가 @become|해야 @do|한다|수 [는] 없 @end)",
        )
    });
    let is_polite_verb = matches!(tokens, [.., stem, _, _] if !stem.is_any(&["습", "입"]))
        && mentions(&tokens[tokens.len() - 2..], "니다");
    // The condition of a rule may say anything.
    let condition = (1..tokens.len()).rfind(|&at| tokens[at].is("면") && ends_word(tokens, at));
    let outcome = &tokens[condition.map_or(0, |at| at + 1)..];
    let is_ban = mentions(outcome, "수 없|수는 없");
    (ends_with(&VERB, tokens) || is_polite_verb && !mentions(outcome, "됩니다"))
        && !restricts(outcome)
        && !mentions(outcome, STATES)
        && !(is_ban && (has_amount(scope, tokens) || mentions(tokens, "올 수|있을 수|겹칠|될 수")))
        && (condition.is_some() || !scope.has_name(tokens) || mentions(outcome, "해야"))
}

/// "각 마을은 1부터 n까지의 번호로 구분됩니다". Where no bound says the same, one is assumed.
fn is_numbering(tokens: &[Token]) -> bool {
    mentions(tokens, "부터")
        && mentions(
            tokens,
            "번호로 구분|번호가 붙|번호가 매겨|번호가 부여|번호로 표현|번호로 나타|인덱스는",
        )
}

/// "cost는 문제를 푸는 데 드는 시간입니다", "0은 빈 칸을 의미합니다"
fn is_definition(scope: &Scope, tokens: &[Token]) -> bool {
    static MEANING: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... ((의미|뜻|표현|표시|말) (@do|@become)|@mean|(의미|뜻) @be|가리 (킵니다|킨다|키며))",
        )
    });
    static HOLDING: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... (입니다|[이] (다|며|고)|(담겨|들어|담고|적혀) 있 @end|(저장|기록) @become|@give)",
        )
    });
    static NOT_A_NOUN: LazyLock<Pattern> = LazyLock::new(|| {
        pattern("... (니다|(있|없|않|같|한|된|진|는|크|작|길|르|하|되|지) (다|며|고|으며))")
    });
    // What a value is said to mean may be anything.
    if mentions(tokens, "다는 의미|라는 의미|다는 뜻|라는 뜻|음을 의미|함을 의미|음을 나타")
        && !mentions(tokens, "형태|형식")
        && ends_with(&MEANING, tokens)
    {
        return true;
    }
    // "1번 칸부터 순서대로" tells which item is which.
    let mut plain = without_idioms(tokens);
    if mentions(tokens, "순서대로|차례대로") {
        plain = grammar::tokens(&spelled(&plain).replace("부터", " "));
    }
    if restricts(&plain) {
        return false;
    }
    if ends_with(&MEANING, tokens) || mentions(tokens, "단위는") && !has_amount(scope, tokens) {
        return true;
    }
    let Some(subject_end) = subject_end(tokens) else { return false };
    let predicate = &tokens[subject_end + 1..];
    let is_copula = mentions(&predicate[predicate.len().saturating_sub(3)..], "입니다")
        || !ends_with(&NOT_A_NOUN, predicate);
    let holds =
        mentions(predicate, "담겨 있|들어 있|담고 있|적혀 있|저장|기록|주어집|주어진|주어지");
    let is_label = tokens[subject_end].is(":");
    (is_label || ends_with(&HOLDING, predicate) && (is_copula || holds))
        && spelled(predicate).contains(' ')
        && !has_amount(scope, predicate)
}

fn without_idioms(tokens: &[Token]) -> Vec<Token> {
    let mut text = spelled(tokens);
    for idiom in IDIOMS.split('|') {
        text = text.replace(idiom, " ");
    }
    grammar::tokens(&text)
}

fn subject_end(tokens: &[Token]) -> Option<usize> {
    (1..tokens.len().saturating_sub(1)).find(|&index| {
        tokens[index].is(":") || tokens[index].is_any(&["은", "는"]) && tokens[index + 1].is_spaced
    })
}

/// Whether it has a number or an input, other than as in "i + 1번째" and "2차원".
fn has_amount(scope: &Scope, tokens: &[Token]) -> bool {
    for (index, token) in tokens.iter().enumerate() {
        if token.class == Class::Number || token.class == Class::Quoted || scope.is_name(token) {
            let after = tokens[index + 1..].iter().find(|next| is_hangul(next));
            let is_topic = tokens[..index].iter().any(|it| it.is(","))
                && after.is_some_and(|next| next.is_any(&["은", "는"]));
            if !is_topic
                && !after
                    .is_some_and(|next| next.is_any(&["번", "차", "행", "열", "축", "점", "일"]))
            {
                return true;
            }
        }
    }
    false
}
