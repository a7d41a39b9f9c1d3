//! Gives a view's function the callees that it may inline. Simplifying them is most of LLVM's work, and is remembered.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Mutex;

use carbon_lir::WorkerError;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::{Linkage, Module};

use crate::compile::failed;
use crate::ffi;
use crate::optimizer::definitions;

/// Enough for the functions between which a user goes back and forth, each in a few configurations.
const MAX_REMEMBERED: usize = 64;

/// The bitcode of simplified callees, by the hash of what they were made from. The last used comes last.
#[derive(Default)]
pub struct Callees {
    hasher: RandomState,
    bitcode: Mutex<Vec<(u64, Vec<u8>)>>,
}

impl Callees {
    /// `simplify` makes the callees from `inputs` and nothing else.
    pub fn add_to<'ctx>(
        &self,
        module: &Module<'ctx>,
        inputs: impl Hash,
        simplify: impl FnOnce() -> Result<Module<'ctx>, WorkerError>,
    ) -> Result<(), WorkerError> {
        let key = self.hasher.hash_one(inputs);
        let mut remembered = self.bitcode.lock().unwrap();
        let bitcode = match remembered.iter().position(|&(known, _)| known == key) {
            Some(index) => remembered.remove(index).1,
            None => {
                let callees = simplify()?;
                definitions(&callees).for_each(|function| function.set_linkage(Linkage::AvailableExternally));
                callees.write_bitcode_to_memory().as_slice().to_vec()
            }
        };
        // Even new callees are read back, so that the code is the same whether they were remembered or not.
        let buffer = MemoryBuffer::create_from_memory_range_copy(&bitcode, "callees");
        if remembered.len() == MAX_REMEMBERED {
            remembered.remove(0);
        }
        remembered.push((key, bitcode));
        let callees = Module::parse_bitcode_from_buffer(&buffer, module.get_context()).map_err(failed)?;
        ffi::link(module, callees)
    }
}
