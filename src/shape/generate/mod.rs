//! Random inputs: varied ones for stress tests, and typical ones of a given size for timings.

mod calls;
mod family;
mod field;
mod graph;
mod grid;
mod keys;
mod list;
mod mutate;
mod nodes;
mod number;
mod size_of;
mod sizes;
mod style;
mod text;

use fastrand::Rng;
use serde_json::Value;

use super::bound::Steps;
use super::kind::{Kind, Record, order};
use super::scope::Scope;
use super::{InputError, Shape};
pub use family::Family;
use field::Role;
pub use sizes::{Scale, Sizes};
use style::Style;

/// How many values one input may hold. Each takes about 100 bytes until it is rendered.
const BUDGET: usize = 1_000_000;
/// The same for a size beyond the limits, which the user asked for.
const BUDGET_PAST_LIMITS: usize = 10_000_000;
const CHARACTERS_PER_VALUE: usize = 8;
/// For one input, the chance that an int or a word repeats an earlier one, or nearly.
const ECHO_CHANCES: [f64; 6] = [0.0, 0.0, 0.0, 0.1, 0.3, 0.7];

impl Shape {
    pub fn size_range(&self) -> Sizes {
        self.scale.sizes
    }

    /// A default sweep for timings: up to the limits, in equal ratios.
    pub fn sizes(&self) -> Vec<usize> {
        let Sizes { smallest, largest } = self.size_range();
        let mut top = largest;
        while top > smallest && self.scaled(top, &mut Rng::with_seed(0)).is_err() {
            top /= 2;
        }
        let divisors = if top > 1000 { [400, 100, 20, 4, 1] } else { [20, 10, 4, 2, 1] };
        let mut sizes = divisors.map(|divisor| (top / divisor).max(smallest)).to_vec();
        sizes.dedup();
        sizes
    }

    /// A typical input whose lengths are `size`, or as near as their bounds allow. Those with the
    /// highest limit may exceed it.
    pub fn scaled(&self, size: usize, rng: &mut Rng) -> Result<Vec<Value>, InputError> {
        self.of_family(Family::Random, size, rng).ok_or_else(|| {
            InputError::new(format!(
                "no input of size {size} fits [[input]] and memory; try another size"
            ))
        })
    }

    /// The same for any family. None if the rules allow no such input.
    pub fn of_family(&self, family: Family, size: usize, rng: &mut Rng) -> Option<Vec<Value>> {
        let is_past_limits = size > self.size_range().largest;
        let budget = if is_past_limits { BUDGET_PAST_LIMITS } else { BUDGET };
        if size > BUDGET_PAST_LIMITS && !self.scale.caps_ints {
            return None;
        }
        for _ in 0..4 {
            let generator = Generator { family, ..Generator::new(self, size, false, rng) };
            if let Some(input) = generator.record(&self.record, budget)
                && (is_past_limits || self.validate(&input).is_ok())
            {
                return Some(input);
            }
        }
        None
    }

    /// Whether a size is the magnitude of ints, because no length varies.
    pub fn is_sized_by_ints(&self) -> bool {
        self.scale.caps_ints
    }

    /// One step of a sweep through the small values. The ints at the top of the input take turns:
    /// one has its next value, and the rest is random. With no such int, the size rises instead.
    pub fn swept(&self, step: usize, largest: usize, rng: &mut Rng) -> Option<Vec<Value>> {
        let mut positions = Vec::new();
        for (position, (_, field)) in self.record.by_slot().enumerate() {
            if field.kind.as_int().is_some() {
                positions.push(position);
            }
        }
        let mut generator = Generator::new(self, step.min(largest), true, rng);
        if !positions.is_empty() {
            let distance = step / positions.len();
            generator.sweep = Some((positions[step % positions.len()], distance as i64));
            generator.size = distance.clamp(1, sizes::SMALL).min(largest) as i64;
        }
        let input = generator.record(&self.record, BUDGET)?;
        (self.size_of(&input) <= largest && self.validate(&input).is_ok()).then_some(input)
    }

    /// A valid input of at most about `size`, in one of many styles.
    pub fn random(&self, size: usize, rng: &mut Rng) -> Result<Vec<Value>, InputError> {
        // Bounds can rule out a size: it may be too large for distinct items, or too small for marks.
        let halving = (0..64).map(|attempt| size >> (attempt / 3));
        let rising = (0..400).map(|attempt| attempt / 4);
        for size in halving.chain(rising) {
            if let Some(input) = Generator::new(self, size, true, rng).record(&self.record, BUDGET)
                && self.validate(&input).is_ok()
            {
                return Ok(input);
            }
        }
        let message = "cannot generate an input that fits [[input]]; check that its bounds can \
                       all hold at once, or name a `generator`";
        Err(InputError::new(message))
    }
}

/// Its methods return None when earlier choices leave no valid value, or no budget for one.
struct Generator<'a> {
    rng: &'a mut Rng,
    size: i64,
    largest: i64,
    scale: Scale,
    /// True for a stress test; false for the typical input of a timing.
    varied: bool,
    /// Whether the input is a call sequence.
    is_class: bool,
    style: Style,
    /// Random, unless `varied` is false.
    family: Family,
    /// The position of an int, and how far it is to be from its simplest value.
    sweep: Option<(usize, i64)>,
    /// The latest ints and short strings, and the chance that the next is drawn from them.
    recent: Vec<i64>,
    recent_words: Vec<String>,
    echo_chance: f64,
    /// How many more items of lists may be drawn again, which keeps nested retries from multiplying.
    retries: usize,
}

impl<'a> Generator<'a> {
    fn new(shape: &Shape, size: usize, varied: bool, rng: &'a mut Rng) -> Self {
        Self {
            echo_chance: if varied { rng.choice(ECHO_CHANCES).unwrap_or(0.0) } else { 0.0 },
            recent: Vec::new(),
            recent_words: Vec::new(),
            family: Family::Random,
            sweep: None,
            rng,
            size: i64::try_from(size).unwrap_or(i64::MAX),
            largest: shape.size_range().largest as i64,
            scale: shape.scale,
            varied,
            is_class: shape.class.is_some(),
            style: Style::Uniform,
            retries: 100 + size.min(BUDGET),
        }
    }

    fn record(mut self, record: &Record, budget: usize) -> Option<Vec<Value>> {
        let mut scope = Scope::empty();
        let mut values = vec![Value::Null; record.fields.len()];
        for (position, (index, field)) in record.by_slot().enumerate() {
            values[index] = if let Some((swept, distance)) = self.sweep
                && position == swept
            {
                number::nth_simplest(field.kind.as_int()?.steps(&scope), distance)?.into()
            } else if position == 0
                && let Some(tests) = self.few_tests()
            {
                tests.into()
            } else {
                self.style = self.family.style(self.rng);
                if self.varied {
                    self.restyle();
                }
                let role = if self.scale.caps_ints { Role::Sized } else { Role::of(field) };
                self.field(record, position, role, &scope, budget)?
            };
            scope.push(field.known(&values[index]));
        }
        Some(values)
    }

    fn restyle(&mut self) {
        self.style = match (self.varied, self.is_class) {
            (false, _) => Style::Uniform,
            (true, false) => Style::random(self.rng),
            (true, true) => Style::for_class(self.rng),
        };
    }

    /// The user asked for a size that the bounds do not allow.
    fn is_past_limits(&self) -> bool {
        !self.varied && self.size > self.largest
    }

    /// The count of tests, if it is to be the least. Where tests share a budget, that is so for a
    /// timing, and for half of the large varied inputs.
    fn few_tests(&mut self) -> Option<i64> {
        let tests = self.scale.tests?;
        let is_wanted = match self.family {
            Family::LargestTest => true,
            _ if !tests.share_budget => false,
            Family::MostTests => false,
            _ => !self.varied || (self.size > sizes::SMALL as i64 && self.rng.bool()),
        };
        is_wanted.then_some(tests.fewest)
    }

    fn tuple(&mut self, record: &Record, outer: &Scope, budget: usize) -> Option<Value> {
        let budget = budget / record.fields.len();
        if budget == 0 {
            return None;
        }
        let mut scope = outer.nested();
        let mut values = vec![Value::Null; record.fields.len()];
        for (position, (index, field)) in record.by_slot().enumerate() {
            values[index] = self.field(record, position, Role::of(field), &scope, budget)?;
            scope.push(field.known(&values[index]));
        }
        Some(values.into())
    }

    fn count(&mut self, steps: Steps, cap: i64) -> Option<i64> {
        if steps.is_empty() {
            return None;
        }
        let Steps { low, high, .. } = steps;
        let may_exceed = !self.varied && low < high && high >= self.largest;
        let top = if may_exceed { cap } else { cap.min(high) }.max(low);
        Some(steps.round_down(match self.rng.u8(..16) {
            0 if self.varied => low,
            1..8 if self.varied => self.rng.i64(low..=top),
            _ => top,
        }))
    }

    fn length(&mut self, lengths: impl Into<Steps>, budget: usize) -> Option<usize> {
        let length = self.count(lengths.into(), self.size.min(budget as i64))?;
        usize::try_from(length).ok().filter(|&length| length <= budget)
    }

    fn value(&mut self, kind: &Kind, scope: &Scope, budget: usize) -> Option<Value> {
        self.value_of_length(kind, kind.lengths(scope), scope, budget)
    }

    /// `lengths` are some of those that the kind allows.
    fn value_of_length(
        &mut self,
        kind: &Kind,
        lengths: Option<Steps>,
        scope: &Scope,
        budget: usize,
    ) -> Option<Value> {
        match kind {
            Kind::Int(range) => self.stepped(range.steps(scope)).map(Value::from),
            Kind::Float(float) => self.float(float, scope).map(Value::from),
            Kind::Bool => Some((self.int(0..=1)? == 1).into()),
            Kind::String(text) => {
                self.text(text, lengths?, budget * CHARACTERS_PER_VALUE).map(Value::from)
            }
            Kind::List(list) => self.list(list, scope, lengths?, budget),
            Kind::Tuple(record) => self.tuple(record, scope, budget),
            Kind::Grid(grid) => self.grid(grid, lengths?, scope, budget),
            Kind::Matrix(matrix) => self.matrix(matrix, lengths?, scope, budget),
            Kind::Permutation { first, .. } => {
                let mut numbers: Vec<Value> =
                    (*first..).take(self.length(lengths?, budget)?).map(Value::from).collect();
                self.rng.shuffle(&mut numbers);
                Some(self.arranged(numbers))
            }
            Kind::Graph(graph) => self.graph(graph, lengths?, scope, budget),
            Kind::Member(member) => self.member(member, scope),
            Kind::OneOf(one_of) => {
                let index = self.index(one_of.kinds.len())?;
                self.value(&one_of.kinds[index], scope, budget)
            }
            Kind::Nodes(nodes) => self.nodes(nodes, lengths?, scope, budget),
            Kind::Calls(calls) => self.calls(calls, lengths?, scope, budget),
        }
    }

    /// In the family's order; for varied inputs, now and then rising or falling.
    fn arranged(&mut self, mut values: Vec<Value>) -> Value {
        self.family.arrange(&mut values, order);
        match self.rng.u8(..12) {
            0 if self.varied => values.sort_by(order),
            1 if self.varied => values.sort_by(|left, right| order(right, left)),
            _ => {}
        }
        values.into()
    }
}
