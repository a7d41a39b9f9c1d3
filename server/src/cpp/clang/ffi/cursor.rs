//! Declarations, expressions and types. libclang gives an invalid one for a question that doesn't apply.

use std::marker::PhantomData;

use clang_sys::*;

use super::{Location, TranslationUnit, c_string, text};

#[derive(Clone, Copy)]
pub struct Cursor<'tu>(pub(super) CXCursor, pub(super) PhantomData<&'tu TranslationUnit>);

#[derive(Clone, Copy)]
pub struct Ty<'tu>(CXType, PhantomData<&'tu TranslationUnit>);

pub enum Value {
    Int(i128),
    Float(f64),
}

/// Declares methods that pass `self` to one function of libclang, and convert its result.
macro_rules! getters {
    ($($name:ident -> $result:ty = $function:ident, $convert:expr;)*) => {
        $(pub fn $name(self) -> $result {
            $convert(unsafe { $function(self.0) })
        })*
    };
}

fn cursor<'tu>(raw: CXCursor) -> Cursor<'tu> {
    Cursor(raw, PhantomData)
}

fn ty<'tu>(raw: CXType) -> Ty<'tu> {
    Ty(raw, PhantomData)
}

fn flag<T: Default + PartialEq>(raw: T) -> bool {
    raw != T::default()
}

/// A negative number stands for an error.
fn amount(raw: i64) -> Option<u64> {
    raw.try_into().ok()
}

extern "C" fn collect(found: CXCursor, list: CXClientData) -> CXVisitorResult {
    unsafe { (*list.cast::<Vec<Cursor>>()).push(cursor(found)) };
    CXVisit_Continue
}

impl<'tu> Cursor<'tu> {
    getters! {
        name -> String = clang_getCursorSpelling, text;
        unified_symbol -> String = clang_getCursorUSR, text;
        symbol -> String = clang_Cursor_getMangling, text;
        comment -> String = clang_Cursor_getRawCommentText, text;
        included_file -> String = clang_getIncludedFile, |file| text(unsafe { clang_getFileName(file) });
        location -> Location = clang_getCursorLocation, Location::of;
        ty -> Ty<'tu> = clang_getCursorType, ty;
        aliased_type -> Ty<'tu> = clang_getTypedefDeclUnderlyingType, ty;
        underlying_type -> Ty<'tu> = clang_getEnumDeclIntegerType, ty;
        parent -> Cursor<'tu> = clang_getCursorSemanticParent, cursor;
        referenced -> Cursor<'tu> = clang_getCursorReferenced, cursor;
        definition -> Cursor<'tu> = clang_getCursorDefinition, cursor;
        template -> Cursor<'tu> = clang_getSpecializedCursorTemplate, cursor;
        is_invalid -> bool = clang_isInvalidDeclaration, flag;
        is_inline -> bool = clang_Cursor_isFunctionInlined, flag;
        is_inline_namespace -> bool = clang_Cursor_isInlineNamespace, flag;
        is_anonymous -> bool = clang_Cursor_isAnonymous, flag;
        is_bit_field -> bool = clang_Cursor_isBitField, flag;
        is_static_method -> bool = clang_CXXMethod_isStatic, flag;
        is_const_method -> bool = clang_CXXMethod_isConst, flag;
        is_virtual_method -> bool = clang_CXXMethod_isVirtual, flag;
        is_virtual_base -> bool = clang_isVirtualBase, flag;
        is_copy_constructor -> bool = clang_CXXConstructor_isCopyConstructor, flag;
        is_move_constructor -> bool = clang_CXXConstructor_isMoveConstructor, flag;
        is_external -> bool = clang_getCursorLinkage, |linkage| linkage == CXLinkage_External;
        can_throw -> bool = clang_getCursorExceptionSpecificationType,
            |kind| kind == CXCursor_ExceptionSpecificationKind_None;
        signed_value -> i128 = clang_getEnumConstantDeclValue, i128::from;
        unsigned_value -> i128 = clang_getEnumConstantDeclUnsignedValue, i128::from;
        start -> Location = clang_getCursorExtent, |range| Location::of(unsafe { clang_getRangeStart(range) });
    }

    pub fn kind(self) -> CXCursorKind {
        self.0.kind
    }

    pub fn exists(self) -> bool {
        unsafe { clang_isInvalid(self.kind()) == 0 }
    }

    pub fn is_expression(self) -> bool {
        unsafe { clang_isExpression(self.kind()) != 0 }
    }

    pub fn children(self) -> Vec<Cursor<'tu>> {
        extern "C" fn visit(child: CXCursor, _parent: CXCursor, list: CXClientData) -> CXChildVisitResult {
            collect(child, list);
            CXChildVisit_Continue
        }
        let mut list = Vec::<Cursor>::new();
        unsafe { clang_visitChildren(self.0, visit, (&raw mut list).cast()) };
        list
    }

    /// The parameters of a function, or the arguments of a call.
    pub fn arguments(self) -> Vec<Cursor<'tu>> {
        let count = unsafe { clang_Cursor_getNumArguments(self.0) }.max(0) as u32;
        (0..count).map(|index| cursor(unsafe { clang_Cursor_getArgument(self.0, index) })).collect()
    }

    /// What a using-declaration has found.
    pub fn overloads(self) -> Vec<Cursor<'tu>> {
        let set = self.referenced().0;
        let count = unsafe { clang_getNumOverloadedDecls(set) };
        (0..count).map(|index| cursor(unsafe { clang_getOverloadedDecl(set, index) })).collect()
    }

    /// In bits.
    pub fn offset_of_base(self, base: Cursor<'tu>) -> Option<u64> {
        amount(unsafe { clang_getOffsetOfBase(self.0, base.0) })
    }

    /// The declaration without its body and attributes.
    pub fn printed(self) -> String {
        unsafe {
            let policy = clang_getCursorPrintingPolicy(self.0);
            clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
            clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
            let printed = text(clang_getCursorPrettyPrinted(self.0, policy));
            clang_PrintingPolicy_dispose(policy);
            printed
        }
    }

    /// The value of a variable. An integer is cut to 64 bits.
    pub fn value(self) -> Option<Value> {
        unsafe {
            let result = clang_Cursor_Evaluate(self.0);
            if result.is_null() {
                return None;
            }
            let value = match clang_EvalResult_getKind(result) {
                CXEval_Int if flag(clang_EvalResult_isUnsignedInt(result)) => {
                    Some(Value::Int(clang_EvalResult_getAsUnsigned(result).into()))
                }
                CXEval_Int => Some(Value::Int(clang_EvalResult_getAsLongLong(result).into())),
                CXEval_Float => Some(Value::Float(clang_EvalResult_getAsDouble(result))),
                _ => None,
            };
            clang_EvalResult_dispose(result);
            value
        }
    }
}

impl<'tu> Ty<'tu> {
    getters! {
        spelling -> String = clang_getTypeSpelling, text;
        canonical -> Ty<'tu> = clang_getCanonicalType, ty;
        unqualified -> Ty<'tu> = clang_getUnqualifiedType, ty;
        pointee -> Ty<'tu> = clang_getPointeeType, ty;
        element -> Ty<'tu> = clang_getArrayElementType, ty;
        result -> Ty<'tu> = clang_getResultType, ty;
        named -> Ty<'tu> = clang_Type_getNamedType, ty;
        modified -> Ty<'tu> = clang_Type_getModifiedType, ty;
        declaration -> Cursor<'tu> = clang_getTypeDeclaration, cursor;
        size -> Option<u64> = clang_Type_getSizeOf, amount;
        align -> Option<u64> = clang_Type_getAlignOf, amount;
        length -> Option<u64> = clang_getArraySize, amount;
        reference_qualifier -> CXRefQualifierKind = clang_Type_getCXXRefQualifier, std::convert::identity;
        is_const -> bool = clang_isConstQualifiedType, flag;
        is_volatile -> bool = clang_isVolatileQualifiedType, flag;
        is_variadic -> bool = clang_isFunctionTypeVariadic, flag;
        is_plain_data -> bool = clang_isPODType, flag;
        is_nonnull -> bool = clang_Type_getNullability, |kind| kind == CXTypeNullability_NonNull;
    }

    pub fn kind(self) -> CXTypeKind {
        self.0.kind
    }

    pub fn exists(self) -> bool {
        self.kind() != CXType_Invalid
    }

    pub fn parameters(self) -> Vec<Ty<'tu>> {
        let count = unsafe { clang_getNumArgTypes(self.0) }.max(0) as u32;
        (0..count).map(|index| ty(unsafe { clang_getArgType(self.0, index) })).collect()
    }

    /// One that is no type doesn't exist.
    pub fn template_arguments(self) -> Vec<Ty<'tu>> {
        let count = unsafe { clang_Type_getNumTemplateArguments(self.0) }.max(0) as u32;
        (0..count).map(|index| ty(unsafe { clang_Type_getTemplateArgumentAsType(self.0, index) })).collect()
    }

    /// The specifiers of its direct bases.
    pub fn bases(self) -> Vec<Cursor<'tu>> {
        let mut list = Vec::<Cursor>::new();
        unsafe { clang_visitCXXBaseClasses(self.0, collect, (&raw mut list).cast()) };
        list
    }

    /// In bits.
    pub fn offset_of(self, field: &str) -> Option<u64> {
        amount(unsafe { clang_Type_getOffsetOf(self.0, c_string(field).as_ptr()) })
    }
}
