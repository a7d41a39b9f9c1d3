//! Leaving a function or a round of a loop, and the destruction of the objects that this leaves behind.
//!
//! The compiler gives each jump calls of its own for all those objects, and so do we up to [`MAX_REPEATED_CALLS`].
//! Later jumps to one place enter one chain of blocks, of which each destroys an object.

use carbon_lir::{self as lir, BlockId, Constant, Edge, FunctionId, Layout, Type, Value};
use carbon_semantics::Span;
use carbon_semantics::ir::{ExprId, Objects};
use carbon_semantics::pool::Val;
use rustc_hash::FxHashMap;

use super::BodyLowerer;
use super::operand::Operand;
use crate::Result;
use crate::abi::Passing;

const MAX_REPEATED_CALLS: usize = 500;
/// The compiler also calls an empty destructor for every other object. A function's IR mirrors this many such calls.
const MAX_EMPTY_CALLS: usize = 10_000;

#[derive(Default)]
pub(super) struct Exits {
    pub returned_var: Option<Value>,
    /// The variables and temporaries so far, each with the empty destructor that the compiler calls.
    pub objects: Vec<(Value, FunctionId)>,
    doomed: Vec<Doomed>,
    destructor_calls: usize,
    empty_calls: usize,
    /// What the jump that is being lowered leaves to a chain.
    postponed: Option<Objects>,
    /// Each block takes the address of the result, if there is one.
    chain: FxHashMap<Link, BlockId>,
}

/// An object of a C++ class that the function destroys when it returns, as the 2026-06 compiler does.
#[derive(Clone)]
struct Doomed {
    object: Value,
    /// It tells whether the object has been made.
    flag: Value,
    destructor: Val,
    /// Of the expression that makes it.
    span: Span,
}

/// What is left to do at a block of a chain: to destroy these objects, and then to go there.
type Link = (Option<Objects>, Goal);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    /// It first destroys so many of the oldest doomed objects.
    Return {
        doomed: usize,
    },
    Block(BlockId),
}

impl BodyLowerer<'_, '_> {
    /// Notes that the object of a variable or a temporary has been made, if C++ must destroy it.
    pub(super) fn doom(&mut self, id: ExprId, object: &Value) -> Result<()> {
        let ty = self.type_of(id)?;
        if let Some(destructor) = self.module.instantiator.cpp_destructor_at_exit(ty) {
            let layout = Layout { ty: Type::BOOL, size: 1, align: 1 };
            let flag = self.builder.slot_from_entry("is_made", layout, Constant::bool(false));
            self.builder.store(&flag, Constant::bool(true), 1);
            self.exits.doomed.push(Doomed { object: object.clone(), flag, destructor, span: self.span });
        }
        Ok(())
    }

    /// The compiler also destroys those of blocks that have not run, which can only crash.
    fn destroy_doomed(&mut self, index: usize) -> Result<()> {
        let Doomed { object, flag, destructor, span } = self.exits.doomed[index].clone();
        let is_made = self.builder.load(Type::BOOL, flag, 1);
        let [destroy, done] = ["destroy", "destroy.done"].map(|name| self.builder.block(name));
        self.builder.branch(is_made, destroy, done);
        self.builder.switch_to(destroy);
        self.span = span;
        self.call_thunk(destructor, &[Operand::Reference(object)], None)?;
        self.builder.jump(done);
        self.builder.switch_to(done);
        Ok(())
    }

    pub(super) fn destroy_all(&mut self, objects: Objects) -> Result<()> {
        if self.exits.destructor_calls >= MAX_REPEATED_CALLS {
            self.exits.postponed = Some(objects);
            return Ok(());
        }
        self.exits.destructor_calls += objects.count as usize;
        self.body.destructions(objects).try_for_each(|(_, statements)| self.statements(statements))
    }

    /// For a `break` or a `continue`.
    pub(super) fn jump_out(&mut self, block: BlockId) -> Result<()> {
        let objects = self.exits.postponed.take();
        self.enter_chain((objects, Goal::Block(block)), Constant::Null.into())
    }

    pub(super) fn return_expression(&mut self, result: Option<ExprId>) -> Result<()> {
        match (result, self.builder.return_slot(), &self.abi.result) {
            (Some(id), _, Some(passing)) => {
                let result = match passing {
                    Passing::Value(_) => Operand::Packed(self.packed(id)?),
                    Passing::Reference => Operand::Reference(self.address(id)?),
                };
                return self.exit(Some(result));
            }
            (Some(id), Some(slot), None) => self.initialize(id, &slot)?,
            (Some(id), None, None) => drop(self.evaluate(id)?),
            (None, ..) => {}
        }
        self.exit(None)
    }

    pub(super) fn return_var(&mut self) -> Result<()> {
        let (Some(Passing::Value(repr)), Some(address)) = (&self.abi.result, self.exits.returned_var.clone()) else {
            return self.exit(None);
        };
        let object = Operand::Reference(address);
        // A destructor may still change it.
        let result = if self.exits.postponed.is_some() { object } else { Operand::Packed(self.pack(&object, repr)?) };
        self.exit(Some(result))
    }

    pub(super) fn exit(&mut self, result: Option<Operand>) -> Result<()> {
        let doomed = self.exits.doomed.len();
        let objects = self.exits.postponed.take();
        if objects.is_some() || doomed > 0 && self.exits.destructor_calls >= MAX_REPEATED_CALLS {
            let address = match (result, &self.abi.result) {
                (Some(result), Some(Passing::Value(repr))) => self.spill(&result, repr)?,
                (Some(Operand::Reference(address)), _) => address,
                _ => Constant::Null.into(),
            };
            return self.enter_chain((objects, Goal::Return { doomed }), address);
        }
        self.exits.destructor_calls += doomed;
        (0..doomed).rev().try_for_each(|index| self.destroy_doomed(index))?;
        if self.exits.empty_calls < MAX_EMPTY_CALLS {
            self.exits.empty_calls += self.exits.objects.len();
            for (object, destructor) in self.exits.objects.iter().rev() {
                self.builder.call(lir::Callee::Direct(*destructor), vec![object.clone()], None);
            }
        }
        self.ret(result)
    }

    /// Adds the blocks that are missing. `address` is that of the result.
    fn enter_chain(&mut self, mut link: Link, mut address: Value) -> Result<()> {
        loop {
            if let (None, Goal::Block(block)) = link {
                self.builder.jump(block);
                return Ok(());
            }
            if let Some(&block) = self.exits.chain.get(&link) {
                self.builder.jump(Edge::with(block, address));
                return Ok(());
            }
            let block = self.builder.block("leave");
            self.exits.chain.insert(link, block);
            self.builder.jump(Edge::with(block, address));
            self.builder.switch_to(block);
            address = self.builder.block_parameter(block, Type::Pointer);
            link = match link {
                (Some(objects), goal) => (self.destroy_newest(objects)?, goal),
                (None, Goal::Return { doomed: doomed @ 1.. }) => {
                    self.destroy_doomed(doomed - 1)?;
                    (None, Goal::Return { doomed: doomed - 1 })
                }
                (None, _) => return self.ret(Some(Operand::Reference(address))),
            };
        }
    }

    /// Gives the others.
    fn destroy_newest(&mut self, objects: Objects) -> Result<Option<Objects>> {
        let mut destructions = self.body.destructions(objects);
        destructions.next().map_or(Ok(()), |(_, statements)| self.statements(statements))?;
        Ok(destructions.next().map(|(newest, _)| Objects { newest, count: objects.count - 1 }))
    }

    fn ret(&mut self, result: Option<Operand>) -> Result<()> {
        let value = match (result, &self.abi.result) {
            (Some(result), Some(Passing::Value(repr))) => Some(self.pack(&result, repr)?),
            (Some(Operand::Reference(address)), Some(Passing::Reference)) => Some(address),
            // The entry point has an exit status even where it declares no result.
            _ => self.abi.signature.result.clone().map(|ty| Constant::Zero(ty).into()),
        };
        self.restore_mark();
        self.builder.ret(value);
        Ok(())
    }
}
