//! Builtin functions: checking their declarations and folding their calls, both by the registry's entries.

use carbon_builtins::{
    BuiltinId, Evaluation, IBig, Lowering, Mode, Novelty, Operation, PrimitiveType, ScalarFunction, ScalarType, Shape,
    Types, Value, check_float_width, check_int_width,
};

use crate::base::entity::Function;
use crate::base::pool::{FormKind, Head, Val, Vals};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::generics::complete::Holding;
use crate::check::generics::facet::FacetType;
use crate::check::generics::signature::Signature;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

impl Types for Solver<'_> {
    type Ty = Val;

    fn shape(&mut self, ty: Val) -> Shape<Val> {
        let (head, operands) = self.pool.term(ty);
        let width = || self.pool.as_int(operands[0]);
        match *head {
            Head::IntType { signed } => Shape::Int { signed, width: width().and_then(|it| check_int_width(it).ok()) },
            Head::FloatType => Shape::Float(width().and_then(|it| check_float_width(it).ok())),
            Head::IntLiteralType => Shape::IntLiteral,
            Head::FloatLiteralType => Shape::FloatLiteral,
            Head::CharLiteralType => Shape::CharLiteral,
            Head::BoolType => Shape::Bool,
            Head::Type => Shape::Type,
            Head::FormType => Shape::Form,
            Head::Pointer => Shape::Pointer(operands[0]),
            Head::MaybeUnformed => Shape::MaybeUnformed(operands[0]),
            Head::TupleType if operands.is_empty() => Shape::EmptyTuple,
            Head::Array => Shape::Array,
            Head::Class(class) => {
                let name = self.pool.entity_name(class).to_owned();
                Shape::Class { name, fields: self.field_types(ty).unwrap_or_default() }
            }
            Head::StructType => Shape::Struct { fields: self.pool.struct_fields(ty).map(|(_, ty)| ty).collect() },
            _ => Shape::Other,
        }
    }

    fn adapted(&mut self, ty: Val) -> Option<Val> {
        self.adapted_by(ty)
    }

    fn is_held_by_value(&mut self, ty: Val) -> bool {
        self.holding(ty) == Some(Holding::Copy)
    }

    fn elements(&mut self, ty: Val) -> Option<Vec<(Val, u64)>> {
        let ty = carbon_builtins::innermost_type(self, ty);
        Some(match self.pool.term(ty) {
            (Head::Array, &[element, bound]) => vec![(element, self.pool.as_int(bound)?.try_into().ok()?)],
            _ => self.pool.element_types(ty)?.into_iter().map(|element| (element, 1)).collect(),
        })
    }
}

impl Solver<'_> {
    pub(crate) fn scalar_type(&mut self, ty: Val) -> Option<ScalarType> {
        self.memoized(
            |memo| &mut memo.scalars,
            ty,
            ty.is_universal(),
            |solver| carbon_builtins::scalar_type(solver, ty),
        )
    }

    /// The run-time parameters among a list of forms.
    fn builtin_parameters(&self, forms: Val) -> Vec<(Mode, Val)> {
        let parameter = |&form: &Val| match self.pool.term(form) {
            (Head::Form(FormKind::Generic), _) => Vec::new(),
            (Head::Form(FormKind::Tuple), _) => self.builtin_parameters(form),
            (Head::Form(FormKind::Value), &[ty]) => vec![(Mode::Value, ty)],
            (Head::Form(FormKind::Ref), &[ty]) => vec![(Mode::Ref, ty)],
            _ => vec![(Mode::Var, self.pool.type_of_form(form))],
        };
        self.pool.operands(forms).iter().flat_map(parameter).collect()
    }

    /// The builtin that a function is defined as, if the name and the signature are right.
    pub(crate) fn check_builtin(
        &mut self,
        function: &Function,
        name: &str,
        at_name: Span,
        span: Span,
    ) -> Option<BuiltinId> {
        let has_new_builtins = self.features().has_new_builtins;
        let exists = |builtin: &BuiltinId| has_new_builtins || builtin.get().novelty != Novelty::Everything;
        let Some(builtin) = carbon_builtins::find(name).filter(exists) else {
            let suggestion = self.suggestion(name, || carbon_builtins::all().map(|builtin| builtin.get().name));
            report!(self, UnknownBuiltinFunctionName, at_name, "there is no builtin {name:?}").suggest(suggestion);
            return None;
        };
        if builtin.get().is_extension() && !self.file.program(self.db).options(self.db).extension_builtins {
            report!(self, UnknownBuiltinFunctionName, at_name, "the official compiler has no builtin {name:?}")
                .note("to use this extension, put `extension-builtins = true` in carbon-analyzer.toml".to_owned());
            return None;
        }
        let parameters = self.builtin_parameters(function.params());
        let (result, _) = self.result_of(function.result);
        if let Err(mismatch) = builtin.get().signature.check(self, &parameters, result) {
            // The fields of a C++ class are not known in their order.
            let is_known = |ty: Val| !ty.is_error() && cpp::class_of(self.pool, ty).is_none();
            if is_known(result) && parameters.iter().all(|&(_, ty)| is_known(ty)) {
                report!(self, InvalidBuiltinSignature, span, "this signature doesn't suit the builtin {name:?}")
                    .note(mismatch.to_string());
            }
            return None;
        }
        if !has_new_builtins
            && builtin.get().novelty == Novelty::Literals
            && carbon_builtins::is_literal_type(self, result)
        {
            report!(self, InvalidBuiltinSignature, span, "{name:?} on literals needs the nightly dialect");
            return None;
        }
        if let (Lowering::BitCast, &[(_, from)]) = (builtin.get().lowering, &parameters[..])
            && from.is_concrete()
            && result.is_concrete()
        {
            self.check_bit_cast(from, result, span)?;
        }
        Some(builtin)
    }

    pub(crate) fn is_compile_time_only(&mut self, builtin: BuiltinId, signature: &Signature) -> bool {
        let parameters = self.builtin_parameters(signature.params).into_iter().map(|(_, ty)| ty);
        let mut types = parameters.chain([self.result_of(signature.result).0]);
        builtin.get().is_compile_time_only(types.any(|ty| carbon_builtins::is_literal_type(self, ty)))
    }

    /// The value of a call of a builtin or `eval` function on constants. `None` if it is a run-time value.
    pub(crate) fn fold_call(&mut self, function: Val, args: &[Val], ty: Val, span: Span) -> Option<Val> {
        if self.pool.head(function).entity().is_some_and(|entity| entity.is_cpp()) {
            return cpp::fold_call(self, function, args, ty, span);
        }
        let Some(builtin) = self.signature(function, span)?.builtin.map(BuiltinId::get) else {
            return self.fold_eval_call(function, args, ty, span);
        };
        match builtin.evaluation {
            Evaluation::Never => None,
            Evaluation::Operation(operation) => self.fold_operation(operation, function, args, ty, span),
            Evaluation::Scalar(evaluate) if ty.is_concrete() && args.iter().all(|arg| arg.is_concrete()) => {
                let fold = |solver: &mut Self| solver.fold_scalar(evaluate, args, ty, span);
                let &[argument] = args else { return fold(self) };
                let is_universal = [function, argument, ty].into_iter().all(Val::is_universal);
                self.memoized(|memo| &mut memo.conversions, [function, argument, ty], is_universal, fold)
            }
            Evaluation::Scalar(_) => builtin.stays_symbolic.then(|| self.symbolic_call(function, args, ty)),
        }
    }

    pub(super) fn symbolic_call(&self, function: Val, args: &[Val], ty: Val) -> Val {
        self.pool.make(Head::Call, &std::iter::once(function).chain(args.iter().copied()).collect::<Vals>(), ty)
    }

    fn fold_operation(
        &mut self,
        operation: Operation,
        function: Val,
        args: &[Val],
        ty: Val,
        span: Span,
    ) -> Option<Val> {
        Some(match operation {
            Operation::BitCast => self.fold_bit_cast(*args.first()?, ty, span)?,
            Operation::Unit => Val::UNIT,
            Operation::Identity => *args.first()?,
            Operation::MakeType(PrimitiveType::Bool) => Val::BOOL,
            Operation::MakeType(PrimitiveType::IntLiteral) => Val::INT_LITERAL,
            Operation::MakeType(PrimitiveType::FloatLiteral) => Val::FLOAT_LITERAL,
            Operation::MakeType(PrimitiveType::CharLiteral) => Val::CHAR_LITERAL,
            Operation::MakeType(PrimitiveType::Form) => Val::FORM,
            Operation::MakeType(PrimitiveType::MaybeUnformed) => self.pool.of(Head::MaybeUnformed, args),
            Operation::MakeType(PrimitiveType::Spirv) => self.pool.of(Head::SpirvType, args),
            Operation::MakeType(PrimitiveType::Array) => self.array_type(args[0], args[1], span),
            Operation::MakeType(PrimitiveType::Int { signed }) => {
                self.number_type(Head::IntType { signed }, args[0], span)
            }
            Operation::MakeType(PrimitiveType::Float) => self.number_type(Head::FloatType, args[0], span),
            Operation::CombineFacetTypes => {
                let mut combined = Some(FacetType::default());
                for &operand in args {
                    if self.pool.is_facet_type(operand) {
                        combined = combined.map(|parts| parts.unite(FacetType::of(self.pool, operand)));
                    } else if matches!(self.pool.head(operand), Head::Call) {
                        return Some(self.symbolic_call(function, args, Val::TYPE));
                    } else {
                        report!(
                            self,
                            FacetTypeRequiredForTypeAndOperator,
                            span,
                            "`&` combines facet types, and `{}` is not one",
                            self.show(operand)
                        );
                        combined = None;
                    }
                }
                combined.map_or(Val::ERROR, |parts| self.facet_type(parts, span))
            }
        })
    }

    /// A primitive integer or float type.
    pub(crate) fn number_type(&mut self, head: Head, width: Val, span: Span) -> Val {
        let fault = self.pool.as_int(width).and_then(|width| match head {
            Head::FloatType => check_float_width(width).err(),
            _ => check_int_width(width).err(),
        });
        match fault {
            Some(fault) => {
                self.report_fault(fault, span);
                Val::ERROR
            }
            None => self.pool.of(head, &[width]),
        }
    }

    fn fold_scalar(&mut self, evaluate: ScalarFunction, args: &[Val], ty: Val, span: Span) -> Option<Val> {
        let operands: smallvec::SmallVec<[Value; 2]> =
            args.iter().map(|&arg| self.operand(arg)).collect::<Option<_>>()?;
        let outcome = evaluate.call(&operands, self.scalar_type(ty)?);
        for fault in outcome.faults {
            self.report_fault(fault, span);
        }
        let head = match outcome.value {
            None => return (!outcome.stays_run_time).then_some(Val::ERROR),
            Some(value) => value.into(),
        };
        Some(self.pool.make(head, &[], ty))
    }

    /// A constant as the registry takes it.
    pub(crate) fn operand(&mut self, constant: Val) -> Option<Value> {
        self.pool.head(constant).to_operand(self.scalar_type(self.pool.type_of(constant)))
    }

    /// The primitive array type.
    pub(crate) fn array_type(&mut self, element: Val, bound: Val, span: Span) -> Val {
        match self.pool.as_int(bound) {
            Some(length) if *length < IBig::ZERO => {
                report!(self, ArrayBoundNegative, span, "an array can't have {} elements", self.show(bound));
            }
            Some(length) if u64::try_from(length).is_err() => {
                report!(self, ArrayBoundTooLarge, span, "the array bound {} doesn't fit in 64 bits", self.show(bound));
            }
            _ => return self.pool.of(Head::Array, &[element, bound]),
        }
        Val::ERROR
    }
}
