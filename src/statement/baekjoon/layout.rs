//! From the declarations to a layout. Where the page leaves a count open, the samples choose one.

use super::contents::{Contents, Item};
use super::declaration::{Declaration, InputSentence, Repeat};
use crate::statement::example::Example;
use crate::statement::grammar::Token;
use crate::statement::korean::mentions;
use crate::statement::model::Expr;
use crate::statement::stdin::{Field, Kind, Line, Proof, prove};

const MAX_DECLARATIONS: usize = 12;
const MAX_ATTEMPTS: usize = 500;
const WIDEST_ROW: i128 = 6;
const STRINGS: &str = "문자열|단어|이름|문장";
const TABLES: &str = "지도|그림|보드|격자|맵|미로|행렬|배열|표에|표의|칸";
const GRIDS: &str = "지도|그림|보드|격자|맵|미로|행렬|상태|정보|모양";

pub struct Layout {
    pub proof: Proof,
    /// For each declaration, the names of its fields. One that a later one details has none.
    pub fields: Vec<Vec<String>>,
    /// The fields whose count the page leaves open, and the samples do not settle.
    pub guessed: Vec<String>,
}

/// The lines of one declaration.
struct Slot {
    declaration: usize,
    is_in_test: bool,
    /// The likeliest first.
    choices: Vec<Choice>,
}

#[derive(Clone)]
struct Choice {
    line: Line,
    basis: Basis,
}

/// What a count rests on, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    Stated,
    /// Right if the samples refute the others of its kind.
    Counted,
    Guessed,
}

pub fn find(input: &[InputSentence], examples: &[&Example]) -> Option<Layout> {
    let declarations = Vec::from_iter(input.iter().flat_map(|sentence| &sentence.declarations));
    if declarations.len() > MAX_DECLARATIONS {
        return None;
    }
    let slots = slots(&declarations)?;
    let mut picks = vec![0; slots.len()];
    for _ in 0..MAX_ATTEMPTS {
        if let Some(proof) = prove(&assemble(&slots, &picks)?, examples) {
            let mut layout =
                Layout { proof, fields: vec![Vec::new(); declarations.len()], guessed: Vec::new() };
            for (index, slot) in slots.iter().enumerate() {
                let fields = slot.choices[picks[index]].line.fields();
                layout.fields[slot.declaration] = fields.iter().map(|it| it.name.clone()).collect();
                if is_open(&slots, &picks, index, examples) {
                    layout.guessed.push(fields[0].name.clone());
                }
            }
            return Some(layout);
        }
        let next =
            (0..slots.len()).rfind(|&index| picks[index] + 1 < slots[index].choices.len())?;
        picks[next] += 1;
        picks[next + 1..].fill(0);
    }
    None
}

/// Whether the samples allow another count than the one that was picked.
fn is_open(slots: &[Slot], picks: &[usize], index: usize, examples: &[&Example]) -> bool {
    let choices = &slots[index].choices;
    let picked = &choices[picks[index]];
    if picked.basis != Basis::Counted {
        return picked.basis == Basis::Guessed;
    }
    let mut others = picks.to_vec();
    for (pick, choice) in choices.iter().enumerate().skip(picks[index] + 1) {
        others[index] = pick;
        if is_rival(picked, choice)
            && assemble(slots, &others).is_some_and(|layout| prove(&layout, examples).is_some())
        {
            return true;
        }
    }
    false
}

/// Rows of two or three values are so common that a count which equals that may do so by chance.
fn is_rival(picked: &Choice, other: &Choice) -> bool {
    let [own, theirs] = [picked, other].map(|choice| choice.line.fields()[0]);
    match other.basis {
        Basis::Stated => false,
        Basis::Counted => own.kind == theirs.kind,
        Basis::Guessed => matches!(theirs.count, Some(Expr::Number(..=3))),
    }
}

/// The tests are counted by the last value before them.
fn assemble(slots: &[Slot], picks: &[usize]) -> Option<Vec<Line>> {
    let mut lines = Vec::from_iter(
        slots.iter().zip(picks).map(|(slot, &pick)| slot.choices[pick].line.clone()),
    );
    if let Some(start) = slots.iter().position(|slot| slot.is_in_test) {
        let body = lines.split_off(start);
        let count = Expr::Unknown(lines.last()?.fields().last()?.name.clone());
        lines.push(Line::Tests(count, body));
    }
    Some(lines)
}

fn slots(declarations: &[&Declaration]) -> Option<Vec<Slot>> {
    let mut slots: Vec<Slot> = Vec::new();
    let mut taken =
        Vec::from_iter(declarations.iter().flat_map(|declaration| declaration.contents.names()));
    // The single values so far, the latest first.
    let mut counts: Vec<Expr> = Vec::new();
    let mut frame = declarations.first()?;
    for (index, declaration) in declarations.iter().enumerate() {
        if !declaration.is_detail {
            frame = declaration;
        }
        if declarations.get(index + 1).is_some_and(|next| next.is_detail) {
            continue;
        }
        let name = unused_name(&declaration.contents, &taken);
        if declaration.contents.is_unnamed() {
            taken.push(name.clone());
        }
        // "둘째 줄부터 T개의 줄에 걸쳐 각 테스트 케이스가" needs no list of tests.
        let is_in_test = frame.is_in_test && !slots.is_empty() && frame.repeat == Repeat::Once;
        let choices = choices(&frame.repeat, &declaration.contents, &name, &counts);
        if let Line::Fields(fields) = &choices.first()?.line {
            for field in fields.iter().filter(|it| it.count.is_none() && it.kind != Kind::Text) {
                counts.insert(0, Expr::Unknown(field.name.clone()));
            }
        }
        slots.push(Slot { declaration: index, is_in_test, choices });
    }
    Some(slots)
}

fn unused_name(contents: &Contents, taken: &[String]) -> String {
    let wanted = match &contents.words {
        words if mentions(words, "테스트") => "t",
        words if mentions(words, STRINGS) => "s",
        words if mentions(words, "개수|의 수가") => "n",
        _ => "a",
    };
    let numbered = (2..).map(|number| format!("{wanted}{number}"));
    let mut names = [wanted.to_owned()].into_iter().chain(numbered);
    names
        .find(|name| !taken.iter().any(|other| other.eq_ignore_ascii_case(name)))
        .unwrap_or_default()
}

fn choices(repeat: &Repeat, contents: &Contents, name: &str, counts: &[Expr]) -> Vec<Choice> {
    let is_repeated = *repeat != Repeat::Once;
    let rows = match &contents.items[..] {
        [] => unnamed(contents, name, is_repeated, counts),
        [only] if only.length.is_none() => lone(contents, only, is_repeated, counts),
        // A run may stand one item a line.
        [run] if matches!(repeat, Repeat::Times(_)) => {
            let single = Field::new(&run.name, Kind::Any, None);
            vec![(vec![single], Basis::Stated), (vec![field(run)], Basis::Stated)]
        }
        items => vec![(items.iter().map(field).collect(), Basis::Stated)],
    };
    let repeats = match (repeat, &contents.count) {
        (Repeat::Once, _) => vec![(None, Basis::Stated)],
        (Repeat::Times(count), _) => vec![(Some(count), Basis::Stated)],
        (Repeat::Unstated, stated) => {
            let stated = stated.iter().map(|count| (Some(count), Basis::Stated));
            stated.chain(counts.iter().map(|count| (Some(count), Basis::Counted))).collect()
        }
    };
    let mut choices = Vec::new();
    for (times, basis) in repeats {
        for (fields, own_basis) in &rows {
            let mut line = Line::Fields(fields.clone());
            if let Some(count) = times {
                line = Line::Repeated(count.clone(), vec![line]);
            }
            choices.push(Choice { line, basis: basis.max(*own_basis) });
        }
    }
    choices
}

type Rows = Vec<(Vec<Field>, Basis)>;

fn field(item: &Item) -> Field {
    Field::new(&item.name, Kind::Any, item.length.clone())
}

fn kind(words: &[Token]) -> Kind {
    let last = &words[words.len().saturating_sub(5)..];
    if mentions(last, STRINGS) { Kind::Text } else { Kind::Any }
}

/// One name may stand for a value, or for each of several.
fn lone(contents: &Contents, item: &Item, is_repeated: bool, counts: &[Expr]) -> Rows {
    // The name stays free for the items, which is how the page uses it.
    let list = if item.has_subscript { item.name.clone() } else { format!("{}_list", item.name) };
    let single = Field::new(if is_repeated { &list } else { &item.name }, kind(&item.words), None);
    let mut rows = Vec::new();
    if let Some(count) = contents.count.as_ref().filter(|count| count.constant().is_none()) {
        rows.push((vec![Field::new(&list, Kind::Any, Some(count.clone()))], Basis::Stated));
    }
    let is_list = item.has_subscript && !is_repeated;
    if !is_list {
        rows.push((vec![single], Basis::Stated));
    }
    if !item.has_subscript && !is_repeated {
        return rows;
    }
    for count in counts {
        rows.push((vec![Field::new(&list, Kind::Any, Some(count.clone()))], Basis::Counted));
    }
    rows
}

fn unnamed(contents: &Contents, name: &str, is_repeated: bool, counts: &[Expr]) -> Rows {
    let kind = kind(&contents.words);
    let mut rows = Vec::new();
    let mut add = |kind, count: Option<&Expr>, basis| {
        rows.push((vec![Field::new(name, kind, count.cloned())], basis));
    };
    if let Some(count) = &contents.count {
        add(Kind::Any, Some(count), Basis::Stated);
        if count.constant().is_none() {
            add(Kind::Characters, Some(count), Basis::Stated);
        }
    }
    // Rows that are no table are pairs or triples far more often than as wide as some count.
    if is_repeated && contents.count.is_none() && !mentions(&contents.words, TABLES) {
        for width in [2, 3] {
            add(Kind::Any, Some(&Expr::Number(width)), Basis::Guessed);
        }
    }
    if kind == Kind::Any {
        for count in counts {
            add(Kind::Any, Some(count), Basis::Counted);
        }
        if mentions(&contents.words, GRIDS) {
            for count in counts {
                add(Kind::Characters, Some(count), Basis::Counted);
            }
        }
    }
    add(kind, None, Basis::Stated);
    for width in 2..=WIDEST_ROW {
        add(Kind::Any, Some(&Expr::Number(width)), Basis::Guessed);
    }
    rows
}
