//! Global objects, and the list of constructors.

use carbon_lir::{Constant, Contents, Field, FunctionId, Global};
use inkwell::module::Linkage;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValueEnum, GlobalValue, PointerValue};

use super::constant::array;
use super::types::alignment;
use super::{Invalid, ModuleTranslator, Result, link_as};
use crate::ffi;

/// A part of the packed struct that puts a global's fields at their offsets.
enum Piece<'a> {
    Padding(u64),
    Constant(&'a Constant),
    /// An integer that LLVM would pad, or store in fewer bits than a load reads.
    Bytes(Vec<u8>),
}

impl<'ctx> ModuleTranslator<'_, 'ctx> {
    /// Contents may refer to any global, so all are declared before any is defined.
    pub(super) fn declare_global(&self, global: &Global) -> Result<GlobalValue<'ctx>> {
        let ty = match &global.contents {
            Contents::External | Contents::Zeroed => self.object_type(&global.layout)?,
            Contents::Fields(fields) => {
                let pieces = self.pieces(fields, global.layout.size)?;
                let types = pieces.iter().map(|piece| self.piece_type(piece)).collect::<Result<Vec<_>>>()?;
                self.context.struct_type(&types, true).into()
            }
            Contents::Bytes(bytes) => self.bytes_type(bytes.len() as u64),
            Contents::Vtable(entries) => ffi::array_type(self.context.i32_type().into(), entries.len() as u64).into(),
        };
        let declared = self.module.add_global(ty, Some(self.global_space()), &global.symbol);
        link_as(declared, &global.symbol, (global.contents != Contents::External).then_some(global.linkage))?;
        declared.set_constant(global.is_constant);
        declared.set_alignment(alignment(global.layout.align)?);
        declared.set_unnamed_addr(
            global.is_constant && matches!(global.contents, Contents::Bytes(_) | Contents::Vtable(_)),
        );
        Ok(declared)
    }

    pub(super) fn define_global(&self, global: &Global, declared: GlobalValue<'ctx>) -> Result<()> {
        let initializer = match &global.contents {
            Contents::External => return Ok(()),
            Contents::Zeroed => self.object_type(&global.layout)?.const_zero(),
            Contents::Fields(fields) => {
                let pieces = self.pieces(fields, global.layout.size)?;
                let values = pieces.iter().map(|piece| self.piece_value(piece)).collect::<Result<Vec<_>>>()?;
                self.context.const_struct(&values, true).into()
            }
            Contents::Bytes(bytes) => self.context.const_string(bytes, false).into(),
            Contents::Vtable(entries) => self.vtable(entries, declared.as_pointer_value())?,
        };
        declared.set_initializer(&initializer);
        Ok(())
    }

    fn pieces<'a>(&self, fields: &'a [Field], size: u64) -> Result<Vec<Piece<'a>>> {
        let mut pieces = Vec::new();
        let mut end = 0;
        for Field { offset, value } in fields {
            let gap = offset.checked_sub(end).ok_or_else(|| Invalid(format!("fields overlap at offset {offset}")))?;
            pieces.extend((gap > 0).then_some(Piece::Padding(gap)));
            let llvm_size = self.target_data.get_abi_size(&self.ty(&value.ty())?);
            let piece = match value {
                Constant::Int { bits, words } if u64::from(*bits) != 8 * llvm_size => Piece::Bytes(bytes(*bits, words)),
                Constant::Zero(carbon_lir::Type::Int(bits)) | Constant::Poison(carbon_lir::Type::Int(bits)) => {
                    Piece::Padding(bits.div_ceil(8).into())
                }
                _ => Piece::Constant(value),
            };
            end = offset.saturating_add(self.target_data.get_abi_size(&self.piece_type(&piece)?));
            pieces.push(piece);
        }
        pieces.extend((size > end).then(|| Piece::Padding(size - end)));
        Ok(pieces)
    }

    fn piece_type(&self, piece: &Piece) -> Result<BasicTypeEnum<'ctx>> {
        match piece {
            Piece::Padding(length) => Ok(self.bytes_type(*length)),
            Piece::Constant(constant) => self.ty(&constant.ty()),
            Piece::Bytes(bytes) => Ok(self.bytes_type(bytes.len() as u64)),
        }
    }

    fn piece_value(&self, piece: &Piece) -> Result<BasicValueEnum<'ctx>> {
        match piece {
            Piece::Padding(length) => Ok(self.bytes_type(*length).const_zero()),
            Piece::Constant(constant) => self.constant(constant),
            Piece::Bytes(bytes) => Ok(self.context.const_string(bytes, false).into()),
        }
    }

    fn vtable(&self, entries: &[Option<FunctionId>], table: PointerValue<'ctx>) -> Result<BasicValueEnum<'ctx>> {
        let entry_type = self.context.i32_type();
        let size_type = self.size_type();
        let offset = |entry: &Option<FunctionId>| {
            let Some(function) = entry else { return Ok(entry_type.const_zero().into()) };
            let address = self.function(*function)?.as_global_value().as_pointer_value();
            let distance = address.const_to_int(size_type).const_sub(table.const_to_int(size_type));
            Ok(distance.const_truncate_or_bit_cast(entry_type).into())
        };
        array(entry_type.into(), &entries.iter().map(offset).collect::<Result<Vec<_>>>()?)
    }

    pub(super) fn list_constructors(&self, init_array: bool) -> Result<()> {
        let addresses = self.source.constructors.iter().map(|&function| self.constant(&Constant::Function(function)));
        let addresses = addresses.collect::<Result<Vec<_>>>()?;
        if addresses.is_empty() {
            return Ok(());
        }
        if init_array {
            let list = self.add_list("constructors", Linkage::Internal, &addresses)?;
            list.set_section(Some(".init_array"));
            list.set_alignment(self.target_data.get_pointer_byte_size(None));
            // `llvm.used` would mark the file as GNU's, and lldb runs such a program as soon as it connects.
            let kept = self.add_list("llvm.compiler.used", Linkage::Appending, &[list.as_pointer_value().into()])?;
            kept.set_section(Some("llvm.metadata"));
        } else {
            let priority = self.context.i32_type().const_zero();
            let no_data = self.pointer_type().const_null();
            let entry = |address| self.context.const_struct(&[priority.into(), address, no_data.into()], false).into();
            let entries: Vec<_> = addresses.into_iter().map(entry).collect();
            self.add_list("llvm.global_ctors", Linkage::Appending, &entries)?;
        }
        Ok(())
    }

    /// `items` is not empty.
    fn add_list(&self, name: &str, linkage: Linkage, items: &[BasicValueEnum<'ctx>]) -> Result<GlobalValue<'ctx>> {
        let items = array(items[0].get_type(), items)?;
        let list = self.module.add_global(items.get_type(), None, name);
        list.set_linkage(linkage);
        list.set_initializer(&items);
        Ok(list)
    }
}

/// An integer as a store writes it. Every target is little-endian.
fn bytes(bits: u32, words: &[u64]) -> Vec<u8> {
    let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    bytes.resize(bits.div_ceil(8) as usize, 0);
    if let Some(top) = bytes.last_mut() {
        *top &= u8::MAX >> (bits.wrapping_neg() % 8);
    }
    bytes
}
