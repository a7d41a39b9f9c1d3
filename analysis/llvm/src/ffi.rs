//! Safe forms of the calls that inkwell lacks or marks unsafe.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_void};

use carbon_lir::WorkerError;
use inkwell::basic_block::BasicBlock;
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::debug_info::{DIDerivedType, DIExpression, DILocalVariable, DILocation, DIType, DebugInfoBuilder};
use inkwell::llvm_sys::LLVMDiagnosticSeverity;
use inkwell::llvm_sys::LLVMOpcode;
use inkwell::llvm_sys::core as llvm;
use inkwell::llvm_sys::debuginfo;
use inkwell::llvm_sys::disassembler as disasm;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::module::Module;
use inkwell::types::{ArrayType, AsTypeRef, BasicTypeEnum, FloatType};
use inkwell::values::{ArrayValue, AsValueRef, BasicValueEnum, FloatValue, GlobalValue, IntValue, PointerValue};

use crate::compile::failed;

/// Sets some of LLVM's command-line options for the whole process.
pub fn set_options(options: &[&str]) {
    let strings: Vec<_> = ["llvm"].iter().chain(options).filter_map(|&it| CString::new(it).ok()).collect();
    let arguments: Vec<_> = strings.iter().map(|it| it.as_ptr()).collect();
    let count = arguments.len() as i32;
    // SAFETY: the count is that of the arguments, and every string outlives the call.
    unsafe { inkwell::llvm_sys::support::LLVMParseCommandLineOptions(count, arguments.as_ptr(), c"".as_ptr()) };
}

/// Inkwell offers this back end only along with all others, which a static link would then have to carry.
pub fn initialize_spirv() {
    unsafe extern "C" {
        safe fn LLVMInitializeSPIRVTargetInfo();
        safe fn LLVMInitializeSPIRVTarget();
        safe fn LLVMInitializeSPIRVTargetMC();
        safe fn LLVMInitializeSPIRVAsmPrinter();
    }
    LLVMInitializeSPIRVTargetInfo();
    LLVMInitializeSPIRVTarget();
    LLVMInitializeSPIRVTargetMC();
    LLVMInitializeSPIRVAsmPrinter();
}

/// Inkwell's own takes only 32-bit lengths.
pub fn array_type(element: BasicTypeEnum<'_>, length: u64) -> ArrayType<'_> {
    // SAFETY: every basic type is a valid element, and the result is an array type.
    unsafe { ArrayType::new(llvm::LLVMArrayType2(element.as_type_ref(), length)) }
}

/// `None` unless every item is a constant of type `element`.
pub fn const_array<'ctx>(element: BasicTypeEnum<'ctx>, items: &[BasicValueEnum<'ctx>]) -> Option<ArrayValue<'ctx>> {
    // SAFETY: the items are live values, and are checked before the array is made.
    unsafe {
        let fits = |item: &BasicValueEnum| item.get_type() == element && llvm::LLVMIsConstant(item.as_value_ref()) != 0;
        items.iter().all(fits).then(|| ArrayValue::new_const_array(&element, items))
    }
}

pub fn poison(ty: BasicTypeEnum<'_>) -> BasicValueEnum<'_> {
    // SAFETY: every basic type has a poison value, which is a basic value.
    unsafe { BasicValueEnum::new(llvm::LLVMGetPoison(ty.as_type_ref())) }
}

/// The float that the constant `encoding` encodes.
pub fn const_float_from_bits<'ctx>(encoding: IntValue<'ctx>, ty: FloatType<'ctx>) -> FloatValue<'ctx> {
    assert!(encoding.is_const() && encoding.get_type().get_bit_width() == ty.get_bit_width());
    // SAFETY: a constant may be cast to a type of the same width, which the result then has.
    unsafe { FloatValue::new(llvm::LLVMConstBitCast(encoding.as_value_ref(), ty.as_type_ref())) }
}

/// `getelementptr inbounds` with a single index.
pub fn step<'ctx>(
    builder: &Builder<'ctx>,
    element: BasicTypeEnum<'ctx>,
    base: PointerValue<'ctx>,
    index: IntValue<'ctx>,
    name: &str,
) -> Result<PointerValue<'ctx>, BuilderError> {
    // SAFETY: a single index never selects a member, so it suits any element type.
    unsafe { builder.build_in_bounds_gep(element, base, &[index], name) }
}

/// The constant address `offset` bytes after the constant `base`.
pub fn const_offset<'ctx>(context: &'ctx Context, base: PointerValue<'ctx>, offset: u64) -> PointerValue<'ctx> {
    assert!(base.is_const());
    // SAFETY: as in `step`, and both operands are constants.
    unsafe { base.const_in_bounds_gep(context.i8_type(), &[context.i64_type().const_int(offset, false)]) }
}

pub struct Disassembler(disasm::LLVMDisasmContextRef);

impl Disassembler {
    pub fn new(triple: &str, features: &str) -> Option<Disassembler> {
        let triple = CString::new(triple).ok()?;
        let features = CString::new(features).ok()?;
        let cpu = c"".as_ptr();
        let no_data = std::ptr::null_mut();
        // SAFETY: the strings outlive the call, and without callbacks their data is never read.
        let context = unsafe {
            disasm::LLVMCreateDisasmCPUFeatures(triple.as_ptr(), cpu, features.as_ptr(), no_data, 0, None, None)
        };
        (!context.is_null()).then(|| Disassembler(context))
    }

    /// `None` unless the bytes are one instruction.
    pub fn mnemonic(&self, bytes: &[u8]) -> Option<String> {
        let mut text = [0_u8; 64];
        let input = bytes.as_ptr().cast_mut();
        let output = text.as_mut_ptr().cast();
        // SAFETY: each buffer has the size that is given with it, and LLVM only reads the first.
        let length = unsafe { disasm::LLVMDisasmInstruction(self.0, input, bytes.len() as u64, 0, output, text.len()) };
        if length != bytes.len() {
            return None;
        }
        let text = CStr::from_bytes_until_nul(&text).ok()?;
        text.to_str().ok()?.split_whitespace().next().map(str::to_owned)
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        // SAFETY: the context is live, and nothing else has it.
        unsafe { disasm::LLVMDisasmDispose(self.0) }
    }
}

thread_local! {
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static REMARKS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// A context whose diagnostics go to [`take_errors`] and [`take_remarks`]. By default LLVM prints errors and exits.
pub fn new_context() -> Context {
    let context = Context::create();
    REMARKS.take();
    // SAFETY: the context is live, and the handler ignores its data pointer.
    unsafe { llvm::LLVMContextSetDiagnosticHandler(context.raw(), Some(record), std::ptr::null_mut()) };
    context
}

/// The errors that this thread's contexts have reported since the last call.
pub fn take_errors() -> Vec<String> {
    ERRORS.take()
}

/// All else that this thread's last context has reported since the last call.
pub fn take_remarks() -> Vec<String> {
    REMARKS.take()
}

/// Inkwell's own leaves the context with a handler that writes to a variable which is gone by then.
pub fn link<'ctx>(module: &Module<'ctx>, other: Module<'ctx>) -> Result<(), WorkerError> {
    let linked = module.link_in_module(other).map_err(failed);
    // SAFETY: as in `new_context`.
    unsafe { llvm::LLVMContextSetDiagnosticHandler(module.get_context().raw(), Some(record), std::ptr::null_mut()) };
    linked
}

extern "C" fn record(diagnostic: LLVMDiagnosticInfoRef, _: *mut c_void) {
    // SAFETY: LLVM passes a live diagnostic, whose description is a C string that the caller frees.
    unsafe {
        let is_error = llvm::LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError;
        let description = llvm::LLVMGetDiagInfoDescription(diagnostic);
        let text = CStr::from_ptr(description).to_string_lossy().into_owned();
        llvm::LLVMDisposeMessage(description);
        if is_error { &ERRORS } else { &REMARKS }.with_borrow_mut(|list| list.push(text));
    }
}

/// Takes a definition out of its group, in which a mere declaration can't be.
pub fn remove_comdat(global: GlobalValue<'_>) {
    // SAFETY: the value is a live function or variable, and null stands for no group.
    unsafe { inkwell::llvm_sys::comdat::LLVMSetComdat(global.as_value_ref(), std::ptr::null_mut()) }
}

/// Deletes `llvm.global_ctors`, and gives its functions in the order in which they run.
pub fn take_constructors(list: GlobalValue<'_>) -> Vec<PointerValue<'_>> {
    // SAFETY: the verifier demands that each item be a priority, a function and a key. Nothing refers to the list.
    unsafe {
        let items = llvm::LLVMGetInitializer(list.as_value_ref());
        let item = |index| [0, 1].map(|field| llvm::LLVMGetOperand(llvm::LLVMGetOperand(items, index), field));
        let mut items: Vec<_> = (0..llvm::LLVMGetNumOperands(items) as u32).map(item).collect();
        items.sort_by_key(|&[priority, _]| llvm::LLVMConstIntGetZExtValue(priority));
        list.delete();
        items.into_iter().map(|[_, function]| PointerValue::new(function)).collect()
    }
}

/// Adds a variable to `llvm.used`, so that no pass removes it.
pub fn keep<'ctx>(module: &Module<'ctx>, variable: GlobalValue<'ctx>) {
    let mut items = vec![variable.as_pointer_value()];
    if let Some(old) = module.get_global("llvm.used") {
        // SAFETY: the verifier demands that each item be a pointer. Nothing refers to the list.
        unsafe {
            let list = llvm::LLVMGetInitializer(old.as_value_ref());
            let count = llvm::LLVMGetNumOperands(list) as u32;
            items.extend((0..count).map(|index| PointerValue::new(llvm::LLVMGetOperand(list, index))));
            old.delete();
        }
    }
    let items = items[0].get_type().const_array(&items);
    let list = module.add_global(items.get_type(), None, "llvm.used");
    list.set_linkage(inkwell::module::Linkage::Appending);
    list.set_section(Some("llvm.metadata"));
    list.set_initializer(&items);
}

/// `getelementptr` of an element of the array at `base`, which may be wrapped in `depth` structs of one field.
pub fn element<'ctx>(
    builder: &Builder<'ctx>,
    (ty, depth): (BasicTypeEnum<'ctx>, usize),
    base: PointerValue<'ctx>,
    index: IntValue<'ctx>,
) -> Result<PointerValue<'ctx>, BuilderError> {
    let mut indexes = vec![index.get_type().const_zero(); depth + 1];
    indexes.push(index);
    // SAFETY: the caller gives the depth of the array, so each index selects a member.
    unsafe { builder.build_gep(ty, base, &indexes, "") }
}

/// The base, element type and index of a `getelementptr` with a single index, be it an instruction or a constant.
pub fn as_step(address: PointerValue<'_>) -> Option<(PointerValue<'_>, BasicTypeEnum<'_>, IntValue<'_>)> {
    let value = address.as_value_ref();
    // SAFETY: the value is live, and is asked for its parts only once it is known to have them.
    unsafe {
        let is_constant_step = !llvm::LLVMIsAConstantExpr(value).is_null()
            && llvm::LLVMGetConstOpcode(value) == LLVMOpcode::LLVMGetElementPtr;
        let is_step = is_constant_step || !llvm::LLVMIsAGetElementPtrInst(value).is_null();
        (is_step && llvm::LLVMGetNumOperands(value) == 2).then(|| {
            let element = BasicTypeEnum::new(llvm::LLVMGetGEPSourceElementType(value));
            (PointerValue::new(llvm::LLVMGetOperand(value, 0)), element, IntValue::new(llvm::LLVMGetOperand(value, 1)))
        })
    }
}

/// Says that a variable is at `address`, from the end of `block` on. Inkwell takes the record for an instruction.
pub fn declare_variable<'ctx>(
    builder: &DebugInfoBuilder<'ctx>,
    (variable, expression): (DILocalVariable<'ctx>, DIExpression<'ctx>),
    address: PointerValue<'ctx>,
    location: DILocation<'ctx>,
    block: BasicBlock<'ctx>,
) {
    // SAFETY: all are live and of the kinds that their types say.
    unsafe {
        debuginfo::LLVMDIBuilderInsertDeclareRecordAtEnd(
            builder.as_mut_ptr(),
            address.as_value_ref(),
            variable.as_mut_ptr(),
            expression.as_mut_ptr(),
            location.as_mut_ptr(),
            block.as_mut_ptr(),
        );
    }
}

/// Stands for a type that is still being described.
pub struct ForwardType<'ctx>(DIDerivedType<'ctx>);

impl<'ctx> ForwardType<'ctx> {
    pub fn new(builder: &DebugInfoBuilder<'ctx>, context: &'ctx Context) -> Self {
        // SAFETY: the verifier refuses a module in which it has not been resolved.
        Self(unsafe { builder.create_placeholder_derived_type(context) })
    }

    pub fn as_type(&self) -> DIType<'ctx> {
        self.0.as_type()
    }

    pub fn resolve(self, ty: DIType<'ctx>) {
        // SAFETY: the node is temporary, and is consumed along with its only owner.
        unsafe { debuginfo::LLVMMetadataReplaceAllUsesWith(self.0.as_mut_ptr(), ty.as_mut_ptr()) }
    }
}
