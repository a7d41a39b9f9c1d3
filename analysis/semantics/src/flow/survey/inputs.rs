//! What a function gets from outside: parameters, globals, and the results of calls that can't be run.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Survey;
use super::fact::{Cell, Fact, Location, Source};
use super::findings::{Follow, Input, Label};
use crate::base::entity::VariableKind;
use crate::base::ir::{ExprId, LocalId};
use crate::base::pool::{EntityId, FormKind, Head, Pool, Val};
use crate::flow::Owner;
use crate::flow::machine::trial::Inlet;
use crate::flow::shape::{Form, Shape};

/// A witness is looked for among the first so many.
const MAX_INPUTS: usize = 16;

pub(super) struct Inputs {
    /// What a caller has passed.
    arguments: SmallVec<[Fact; 2]>,
    /// The parameters that are scalars, with the cells of their names.
    pub parameters: SmallVec<[(u32, Cell); 4]>,
    globals: FxHashMap<EntityId, Location>,
    list: Vec<Input>,
}

impl Inputs {
    pub fn new(arguments: SmallVec<[Fact; 2]>) -> Inputs {
        Inputs { arguments, parameters: SmallVec::new(), globals: FxHashMap::default(), list: Vec::new() }
    }

    pub fn into_list(self) -> Vec<Input> {
        self.list
    }

    fn add(&mut self, input: Input) {
        let is_new = !self.list.iter().any(|it| it.inlet == input.inlet && it.cell == input.cell);
        if is_new && self.list.len() < MAX_INPUTS {
            self.list.push(input);
        }
    }
}

/// The kinds of the parameters that a call passes at run time.
fn run_time_forms(pool: &Pool, list: Val, kinds: &mut SmallVec<[FormKind; 8]>) {
    for &form in pool.operands(list) {
        match pool.form_kind(form) {
            Some(FormKind::Tuple) => run_time_forms(pool, form, kinds),
            Some(FormKind::Generic) => {}
            kind => kinds.push(kind.unwrap_or(FormKind::Ref)),
        }
    }
}

impl Survey<'_, '_, '_> {
    pub(super) fn parameter(&mut self, id: ExprId, index: u32) -> Fact {
        if let Some(&location) = self.objects.get(&id) {
            return Fact::at(location);
        }
        let expr = &self.body[id];
        let shape = self.shape(expr.ty);
        let inlet = Inlet::Parameter(index);
        let location = match (&shape.form, self.context.resolver.pool.term(shape.ty)) {
            _ if expr.category.is_ref() && self.is_var_parameter(index) => {
                self.is_trackable(&shape).then(|| self.store.new_object(shape, Some(inlet)))
            }
            _ if expr.category.is_ref() || shape.is_aggregate() => self.outside_object(shape, inlet),
            (Form::Handle, (Head::Pointer, &[pointee])) => {
                let pointee = self.context.resolver.shape(pointee);
                self.outside_object(pointee, inlet)
            }
            _ => {
                let unknown =
                    Fact { follows_parameter: self.watch.is_some() && shape.bounds().is_some(), ..Fact::INPUT };
                return self.inputs.arguments.get(index as usize).copied().unwrap_or(unknown);
            }
        };
        let Some(location) = location else { return Fact::INPUT };
        self.objects.insert(id, location);
        Fact::at(location)
    }

    fn is_var_parameter(&mut self, index: u32) -> bool {
        let Owner::Function(function) = self.subject.owner else { return false };
        let resolver = &mut *self.context.resolver;
        let mut kinds = SmallVec::new();
        if let Some(function) = resolver.checker.function(function) {
            run_time_forms(resolver.pool, function.params(), &mut kinds);
        }
        kinds.get(index as usize) == Some(&FormKind::Var)
    }

    fn outside_object(&mut self, shape: Arc<Shape>, inlet: Inlet) -> Option<Location> {
        self.is_trackable(&shape).then(|| self.store.new_outside_object(shape, inlet))
    }

    pub(super) fn global(&mut self, id: ExprId, global: EntityId) -> Fact {
        if let Some(&location) = self.inputs.globals.get(&global) {
            return Fact::at(location);
        }
        let checker = &mut self.context.resolver.checker;
        match checker.variable(global).map(|variable| (variable.kind, checker.known_value(global))) {
            Some((_, Some(constant))) => self.constant(id, constant),
            // The machine can run its initializer.
            Some((VariableKind::Value, _)) => Fact::unknown(Source::CALL),
            Some((VariableKind::Storage, _)) => {
                let shape = self.shape(self.body[id].ty);
                let location = self.outside_object(shape, Inlet::Global(global));
                self.inputs.globals.extend(location.map(|location| (global, location)));
                location.map_or(Fact::INPUT, Fact::at)
            }
            _ => Fact::INPUT,
        }
    }

    /// A name has been bound to a parameter that is a scalar.
    pub(super) fn note_parameter(&mut self, index: u32, local: LocalId, cell: Cell) {
        if self.follow == Follow::Nothing {
            return;
        }
        self.inputs.parameters.push((index, cell));
        let local = self.body.locals[local.index()];
        if let Some(ty) = self.shape(local.ty).scalar() {
            let label = Label::Name(local.name);
            self.inputs.add(Input { inlet: Inlet::Parameter(index), part: None, cell: Some(cell), ty, label });
        }
    }

    /// The expression reads a cell, which may hold an input.
    pub(super) fn note_read(&mut self, id: ExprId, location: Location) {
        let object = self.store.object(location);
        let offset = location.cell - object.cells.start;
        if let Some(inlet) = object.inlet
            && let Some(ty) = object.shape.leaf(offset).scalar()
        {
            let part = Some((object.shape.clone(), offset));
            let label = Label::Text(self.body[id].span);
            self.inputs.add(Input { inlet, part, cell: Some(location.cell), ty, label });
        }
    }

    /// The call can't be run, so a witness may choose its result. That can't be a `bool`: whether `IsValid(i)` holds
    /// is not for us to say.
    pub(super) fn note_unknown_result(&mut self, id: ExprId) {
        let shape = self.shape(self.body[id].ty);
        if let (Some(ty), Some(_)) = (shape.scalar(), shape.bounds()) {
            let label = Label::Text(self.body[id].span);
            self.inputs.add(Input { inlet: Inlet::Call(id), part: None, cell: None, ty, label });
        }
    }
}
