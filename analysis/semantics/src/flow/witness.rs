//! Looking for a witness: inputs with which the machine really does what the survey has doubts about.
//!
//! The guesses come from the ends of the ranges that the code's own guards and masks give. Without a witness there is
//! no warning, so relations between variables need no solver.

use carbon_builtins::{Float, FloatFormat, ScalarType};
use rustc_hash::FxHashSet;

use super::domain::{Bounds, Integers};
use super::machine::Machine;
use super::machine::code::Code;
use super::machine::trial::{Given, Inlet, Sighting};
use super::machine::value::{ExactId, Value};
use super::survey::{Content, Doubt, Input, Suspicion};
use super::{Budget, Resolver};
use crate::base::ir::Body;
use crate::base::pool::Pool;

const STEPS_FOR_DOUBT: u64 = 60_000;
const STEPS_FOR_BODY: u64 = 240_000;
/// One try at a sum that is likely to overflow may take as long as this. It uses up the steps of its body.
const STEPS_FOR_LONG_SUM: u64 = 1_000_000;
/// What it costs to set up a trial, in steps.
const STEPS_TO_START: u64 = 100;
/// How many mixtures of guesses are tried, after each input has been varied alone.
const MIXTURES: u64 = 96;
/// The guesses include the neighbours of so many of the body's constants.
const MAX_CONSTANTS: usize = 12;

/// A value for each input, or `None` for one that is left unknown.
type Choice = Vec<Option<i128>>;

pub(super) struct Witness<'a> {
    /// The inputs that matter, each as the source spells its value.
    pub inputs: Vec<(&'a Input, String)>,
    pub sighting: Sighting,
}

pub(super) struct Search<'a> {
    code: &'a Code,
    inputs: &'a [Input],
    constants: Vec<i128>,
    steps_left: u64,
}

fn whole_range(ty: ScalarType) -> Option<Bounds> {
    match ty {
        ScalarType::Int(ty) => Some(Bounds::of_type(ty).unwrap_or(Bounds::below(1_i128 << 63))),
        ScalarType::Bool => Some(Bounds::below(2)),
        ScalarType::Float(FloatFormat::F128) | ScalarType::FloatLiteral | ScalarType::CharLiteral => None,
        // A float is guessed among the whole numbers that even `f16` holds.
        ScalarType::Float(_) => Some(Bounds { least: -2048, greatest: 2048 }),
    }
}

fn to_value(ty: ScalarType, guess: i128) -> Value {
    match ty {
        ScalarType::Bool => Value::Bool(guess != 0),
        ScalarType::Float(format) => Value::Float {
            format,
            exact: ExactId::ITSELF,
            bits: Float::from_int(&guess.into(), format).value.bits as u64,
        },
        _ => Value::from_int(guess).unwrap_or(Value::Unknown),
    }
}

fn spelled(ty: ScalarType, guess: i128) -> String {
    match ty {
        ScalarType::Bool => (guess != 0).to_string(),
        ScalarType::Float(_) => format!("{guess}.0"),
        _ => guess.to_string(),
    }
}

/// The guesses for one input.
struct Guesses {
    /// What it may be where the doubt is.
    bounds: Bounds,
    /// The likeliest first.
    values: Vec<i128>,
}

impl<'a> Search<'a> {
    pub fn new(pool: &Pool, body: &Body, code: &'a Code, inputs: &'a [Input]) -> Search<'a> {
        let mut seen = FxHashSet::default();
        let constants = body.exprs.iter().filter_map(|expr| i64::try_from(pool.as_int(expr.constant?)?).ok());
        let constants = constants.filter(|&it| seen.insert(it)).take(MAX_CONSTANTS).map(i128::from).collect();
        Search { code, inputs, constants, steps_left: STEPS_FOR_BODY }
    }

    fn guesses(&self, input: &Input, doubt: &Doubt) -> Option<Guesses> {
        let whole = whole_range(input.ty)?;
        let mut values = Vec::new();
        let set = match input.cell.map(|cell| doubt.state.get(cell).content) {
            Some(Content::Int(int)) => {
                values.extend(int.high.exists().then_some(int.bounds().greatest));
                values.extend(int.low.exists().then_some(int.bounds().least));
                int.set
            }
            Some(Content::Bool(truth)) => Integers::exactly(truth.into()),
            _ => Integers::within(whole),
        };
        let Bounds { least, greatest } = set.bounds;
        values.extend([1, 0, 2, 3]);
        values.extend(doubt.hints.iter().flat_map(|hints| [hints.greatest, hints.least]));
        values.extend(self.constants.iter().flat_map(|constant| [constant - 1, *constant, constant + 1]));
        values.extend([greatest, least, -1, greatest / 2 + 1, whole.greatest, whole.least]);
        let mut seen = FxHashSet::default();
        values.retain(|&value| whole.contains(value) && seen.insert(value));
        // A variable may have been another when the function began, so the rest are worth a try too.
        values.sort_by_key(|&value| !set.contains(value));
        Some(Guesses { bounds: set.bounds.overlap(whole).unwrap_or(whole), values })
    }

    pub fn find(&mut self, resolver: &mut Resolver<'_>, doubt: &Doubt) -> Option<Witness<'a>> {
        let guesses: Vec<_> = self.inputs.iter().map(|input| self.guesses(input, doubt)).collect();
        let end = self.steps_left.saturating_sub(STEPS_FOR_DOUBT);
        let mut tried = FxHashSet::default();
        for mut choice in choices(&guesses).filter(|choice| tried.insert(choice.clone())) {
            if self.steps_left <= end {
                break;
            }
            let Some(mut sighting) = self.try_choice(resolver, doubt, &choice) else { continue };
            for position in 0..choice.len() {
                let Some(value) = choice[position].take() else { continue };
                match self.try_choice(resolver, doubt, &choice) {
                    Some(without) => sighting = without,
                    None => choice[position] = Some(value),
                }
            }
            let inputs = self.inputs.iter().zip(choice).filter_map(|(input, it)| Some((input, spelled(input.ty, it?))));
            return Some(Witness { inputs: inputs.collect(), sighting });
        }
        None
    }

    fn try_choice(&mut self, resolver: &mut Resolver<'_>, doubt: &Doubt, choice: &Choice) -> Option<Sighting> {
        let mut given: Vec<(Inlet, Given)> = Vec::new();
        for (input, guess) in self.inputs.iter().zip(choice) {
            let Some(value) = guess.map(|guess| to_value(input.ty, guess)) else { continue };
            let Some((shape, leaf)) = &input.part else {
                given.push((input.inlet, Given::Value(value)));
                continue;
            };
            if shape.size as usize > Budget::TYPING.cells / 2 {
                continue;
            }
            if !given.iter().any(|(inlet, _)| *inlet == input.inlet) {
                given.push((input.inlet, Given::Object(vec![Value::Unknown; shape.size as usize])));
            }
            if let Some((_, Given::Object(cells))) = given.iter_mut().find(|(inlet, _)| *inlet == input.inlet) {
                shape.cells_of_leaf(*leaf).into_iter().for_each(|offset| cells[offset as usize] = value);
                self.steps_left = self.steps_left.saturating_sub(shape.size.into());
            }
        }
        let budget = match doubt.suspicion {
            Suspicion::LongSum => Budget { attempt: STEPS_FOR_LONG_SUM, total: STEPS_FOR_LONG_SUM, ..Budget::TYPING },
            _ => Budget::TYPING,
        };
        let (sighting, steps) = Machine::new(resolver, budget).run_trial(self.code, given, doubt.site, doubt.event);
        self.steps_left = self.steps_left.saturating_sub(STEPS_TO_START + steps);
        sighting
    }
}

/// The choices to try, in order: each input is varied beside likely, high and low values of the others, and then all are.
fn choices(guesses: &[Option<Guesses>]) -> impl Iterator<Item = Choice> {
    let all = move |pick: &dyn Fn(usize, &Guesses) -> i128| -> Choice {
        guesses.iter().enumerate().map(|(position, it)| Some(pick(position, it.as_ref()?))).collect()
    };
    let bases = [all(&|_, it| it.values[0]), all(&|_, it| it.bounds.greatest), all(&|_, it| it.bounds.least)];
    let varied = bases.into_iter().flat_map(move |base| {
        let changes = guesses
            .iter()
            .enumerate()
            .flat_map(|(position, it)| it.iter().flat_map(|it| &it.values).map(move |&value| (position, value)));
        std::iter::once(base.clone()).chain(changes.map(move |(position, value)| {
            let mut choice = base.clone();
            choice[position] = Some(value);
            choice
        }))
    });
    let mixed = (0..MIXTURES).map(move |round| {
        all(&|position, it| {
            let mut random = fastrand::Rng::with_seed(round << 8 | position as u64);
            match round % 3 {
                0 => random.i128(it.bounds.least..=it.bounds.greatest),
                _ => it.values[random.u32(..it.values.len() as u32) as usize],
            }
        })
    });
    varied.chain(mixed)
}
