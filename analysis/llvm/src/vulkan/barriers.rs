//! Corrects the barriers of a finished module. LLVM 22 gives them an order that Vulkan forbids, and no memory to apply it to.
//!
//! The semantics are the last operand, a constant that other instructions may use too. So they get a new one beside it.

/// `AcquireRelease` and `WorkgroupMemory`.
const SEMANTICS: u32 = 0x108;
const HEADER_WORDS: usize = 5;
/// The word of the header that is above all ids.
const BOUND: usize = 3;
/// The first words of these instructions, with their lengths and their opcodes.
const OP_CONSTANT: u32 = 4 << 16 | 43;
const OP_CONTROL_BARRIER: u32 = 4 << 16 | 224;

pub fn correct_in_binary(module: Vec<u8>) -> Vec<u8> {
    let mut words: Vec<u32> = module.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let next = |&start: &usize| Some(start + (words.get(start)? >> 16).max(1) as usize);
    let starts: Vec<_> =
        std::iter::successors(Some(HEADER_WORDS), next).filter(|start| start + 4 <= words.len()).collect();
    let barriers: Vec<_> = starts.iter().filter(|&&start| words[start] == OP_CONTROL_BARRIER).collect();
    let is_old = |&&start: &&usize| {
        words[start] == OP_CONSTANT && barriers.first().is_some_and(|&first| words[start + 2] == words[first + 3])
    };
    let Some(&old) = starts.iter().find(is_old) else { return module };
    let (ty, new) = (words[old + 1], words[BOUND]);
    words[BOUND] += 1;
    barriers.into_iter().for_each(|start| words[start + 3] = new);
    words.splice(old..old, [OP_CONSTANT, ty, new, SEMANTICS]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

pub fn correct_in_text(module: &str) -> String {
    fn barrier(line: &str) -> Option<(&str, &str)> {
        line.trim().rsplit_once(' ').filter(|(start, _)| start.starts_with("OpControlBarrier "))
    }
    let old = module.lines().find_map(barrier).map(|(_, id)| id);
    let correct = |line: &str| match (barrier(line), &line.split_whitespace().collect::<Vec<_>>()[..]) {
        (Some((start, _)), _) => format!("{start} %semantics\n"),
        (_, &[id, "=", "OpConstant", ty, _]) if Some(id) == old => {
            format!("%semantics = OpConstant {ty} {SEMANTICS}\n{line}\n")
        }
        _ => format!("{line}\n"),
    };
    module.lines().map(correct).collect()
}
