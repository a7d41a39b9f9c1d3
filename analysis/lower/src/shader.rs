//! What SPIR-V's own types stand for, and the entry points that take them.

use carbon_lir::{Binding, FloatKind, FunctionId, Port, Shader, ShaderMemory, Stage, Target, Type, Vector};
use carbon_semantics::pool::{EntityId, Val, View};
use carbon_semantics::{Db, File, FileRange, functions};

use crate::lowerer::{Lowerer, Purpose};
use crate::repr::{Member, Repr};
use crate::{LowerError, Result};

const MAX_COMPONENTS: usize = 4;

/// What a type that `spirv.make_type` has made stands for.
pub(crate) enum Opaque {
    Stage(Stage),
    Memory(ShaderMemory),
    Input(Port, Vector),
    Output(Port, Vector),
    Image(Binding, Vector),
}

/// The functions of a file that have a parameter for a stage, but for those that only a shader could call.
pub fn shader_entry_points(db: &dyn Db, file: File) -> Vec<EntityId> {
    let mut lowerer = Lowerer::new(db, file, &Target::default(), Purpose::View);
    let (mut entry_points, mut helpers) = (Vec::new(), Vec::new());
    for &function in functions(db, file) {
        let types = lowerer.parameter_types(db.pool().function(function, &[])).unwrap_or_default();
        let parameters: Vec<_> = types.into_iter().map(|ty| lowerer.opaque(ty)).collect();
        // One that is invalid counts too, so that its error is shown.
        if parameters.iter().any(|it| matches!(it, Ok(Some((Opaque::Stage(_), _))) | Err(_))) {
            let has_result = lowerer.declaration(function).is_ok_and(|it| it.result.is_some());
            let is_helper = has_result || parameters.iter().any(|it| matches!(it, Ok(None)));
            if is_helper { &mut helpers } else { &mut entry_points }.push(function);
        }
    }
    // Then a helper was meant to be one, and its error says why it is not.
    if entry_points.is_empty() { helpers } else { entry_points }
}

/// The numbers that an object consists of, unless they are more than a vector has.
pub(crate) fn components(repr: &std::rc::Rc<Repr>) -> Option<Vec<Member>> {
    let parts: Vec<Member> = match (&repr.layout.ty, &repr.element) {
        (Type::Int(_) | Type::Float(_), _) => return Some(vec![Member { offset: 0, repr: repr.clone() }]),
        (&Type::Array { length, .. }, Some(_)) if length <= MAX_COMPONENTS as u64 => {
            (0..length as usize).map(|index| repr.part(index).ok()).collect::<Option<_>>()?
        }
        (Type::Struct(_), None) if !repr.is_dynamic => repr.members.clone(),
        _ => return None,
    };
    let mut all = Vec::new();
    for part in parts {
        all.extend(components(&part.repr)?.into_iter().map(|it| Member { offset: part.offset + it.offset, ..it }));
    }
    (all.len() <= MAX_COMPONENTS).then_some(all)
}

/// Anything narrower could only be written by rewriting its neighbours, which another invocation may own.
fn is_of_words(repr: &Repr) -> bool {
    match (&repr.layout.ty, &repr.element) {
        (_, Some(element)) => is_of_words(element),
        (Type::Int(32 | 64) | Type::Float(FloatKind::F32 | FloatKind::F64), _) => true,
        _ => !repr.is_dynamic && !repr.members.is_empty() && repr.members.iter().all(|it| is_of_words(&it.repr)),
    }
}

impl Lowerer<'_> {
    /// What the type stands for, with its element type. `None` if it is not one of SPIR-V's own.
    pub fn opaque(&mut self, ty: Val) -> Result<Option<(Opaque, Val)>> {
        let pool = self.pool;
        let primitive = carbon_builtins::innermost_type(self.instantiator.types(), ty);
        let View::SpirvType { kind, element, numbers } = pool.view(primitive) else { return Ok(None) };
        let invalid = |problem: &str| LowerError::new(format!("`{}` {problem}", pool.show(ty)));
        let (View::String(kind), true) = (pool.view(kind), ty.is_concrete()) else { return Ok(None) };
        let [Some(x), Some(y), Some(z)] = numbers.map(|it| pool.as_int(it).and_then(|it| u32::try_from(it).ok()))
        else {
            return Err(invalid("has a number that is negative, or too large for 32 bits"));
        };
        let binding = Binding { set: x, binding: y };
        let repr = self.repr(element)?;
        let size = repr.layout.size;
        let memory = |memory| match is_of_words(&repr) && size > 0 {
            true => Ok(Opaque::Memory(memory)),
            false => Err(invalid("can only hold numbers of 32 or 64 bits, and aggregates of them")),
        };
        let vector = || {
            let parts = components(&repr).unwrap_or_default();
            let first = parts.first().map(|it| &it.repr).filter(|first| first.layout.size == 4);
            let is_alike = |a: &Repr, b: &Repr| a.layout.ty == b.layout.ty && a.is_signed == b.is_signed;
            let first = first.filter(|first| is_of_words(first) && parts.iter().all(|it| is_alike(&it.repr, first)));
            let first = first.ok_or_else(|| invalid("needs one to four numbers of one type: `f32`, `i32` or `u32`"))?;
            Ok(Vector { scalar: first.layout.ty.clone(), is_signed: first.is_signed, count: parts.len() as u32 })
        };
        let opaque = match kind {
            b"compute" if [x, y, z].contains(&0) => return Err(invalid("has a workgroup without invocations")),
            b"compute" => Opaque::Stage(Stage::Compute([x, y, z])),
            b"vertex" => Opaque::Stage(Stage::Vertex),
            b"fragment" => Opaque::Stage(Stage::Fragment),
            b"mesh" | b"task" => {
                return Err(invalid("is a stage of mesh shaders, which LLVM can't compile; use a vertex shader"));
            }
            b"buffer" => memory(ShaderMemory::Buffer(binding))?,
            b"push-constants" => memory(ShaderMemory::PushConstants { size })?,
            b"workgroup" => memory(ShaderMemory::Workgroup { number: x, size })?,
            b"image" if [2, 3].contains(&vector()?.count) => {
                return Err(invalid("needs one or four numbers in a texel"));
            }
            b"image" => Opaque::Image(binding, vector()?),
            b"input" => Opaque::Input(Port::Location(x), vector()?),
            b"output" => Opaque::Output(Port::Location(x), vector()?),
            b"built-in-input" => Opaque::Input(Port::BuiltIn(x), vector()?),
            b"built-in-output" => Opaque::Output(Port::BuiltIn(x), vector()?),
            _ => return Err(invalid("is of no kind that `spirv.make_type` knows")),
        };
        Ok(Some((opaque, element)))
    }

    fn parameter_types(&mut self, function: Val) -> Result<Vec<Val>> {
        let pool = self.pool;
        let entity = self.entity_of(function)?;
        let forms = self.declaration(entity)?.header.explicit.map_or(&[][..], |list| pool.items(list));
        let types = forms.iter().map(|&form| pool.type_of_form(form));
        types
            .map(|ty| if pool.args(function).is_empty() { Ok(ty) } else { self.substitute(ty, pool.args(function)) })
            .collect()
    }

    /// `function` is the first of the module.
    pub fn make_entry_point(&mut self, function: Val) -> Result<()> {
        let entity = self.entity_of(function)?;
        let place = self.header_range(self.file, entity).map(|range| FileRange { file: self.file, range });
        let stage = self.stage_of(function).map_err(|error| LowerError::at(place, error.message))?;
        self.module.shader = Some(Shader { function: FunctionId(0), stage });
        Ok(())
    }

    fn stage_of(&mut self, function: Val) -> Result<Stage> {
        let mut stages = Vec::new();
        for ty in self.parameter_types(function)? {
            if let Some((Opaque::Stage(stage), _)) = self.opaque(ty)? {
                stages.push(stage);
            }
        }
        let signature = &self.module.functions[0].signature;
        let problem = match (&stages[..], self.target.stage()) {
            ([], _) => "a shader's entry point has a parameter for its stage, such as `Core.Spirv.Compute(64, 1, 1)`",
            ([_, _, ..], _) => "an entry point has only one stage",
            _ if signature.result.is_some() || signature.return_slot.is_some() => {
                "an entry point has no result; use an output or a buffer"
            }
            _ if signature.parameters.iter().any(|ty| *ty != Type::EMPTY) => {
                "an entry point can only take the types of `Core.Spirv`, by value; use an input or push constants"
            }
            ([stage], Some(named)) if stage.llvm_name() != named => "the target's triple names another stage",
            (&[stage], _) => return Ok(stage),
        };
        Err(LowerError::new(problem))
    }
}
