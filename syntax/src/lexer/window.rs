//! Sixteen bytes of the text, looked at all at once. A loop over them would mispredict the end of each word.

use wide::u8x16;

#[derive(Clone, Copy)]
pub(super) struct Window([u8; Window::LEN]);

/// By `len`, the bits of the first so many bytes.
static MASKS: [u128; Window::LEN + 1] = {
    let mut masks = [u128::MAX; Window::LEN + 1];
    let mut len = 0;
    while len < Window::LEN {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};

impl Window {
    pub const LEN: usize = 16;

    /// It has zeros past the end of the text.
    #[inline(always)]
    pub fn at(text: &[u8], offset: usize) -> Window {
        text[offset..].first_chunk().map_or_else(|| Window::padded(&text[offset..]), |&bytes| Window(bytes))
    }

    #[cold]
    fn padded(rest: &[u8]) -> Window {
        let mut bytes = [0; Window::LEN];
        bytes[..rest.len()].copy_from_slice(rest);
        Window(bytes)
    }

    /// How many letters, digits and underscores it begins with.
    #[inline(always)]
    pub fn word_len(self) -> usize {
        let bytes = u8x16::from_array(self.0);
        let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
        (letters | within(bytes, b'0', b'9') | bytes.simd_eq(u8x16::splat(b'_'))).to_bitmask().trailing_ones() as usize
    }

    /// How many letters, digits, blanks and common symbols it begins with. No brace, quote, `/` or `!` is among those.
    #[inline(always)]
    pub fn plain_len(self) -> usize {
        let bytes = u8x16::from_array(self.0);
        let is = |byte| bytes.simd_eq(u8x16::splat(byte));
        let allowed = within(bytes, b'%', b'z') | is(b' ') | is(b'|') | is(b'\n');
        (allowed & !(is(b'\'') | is(b'/') | is(b'`'))).to_bitmask().trailing_ones() as usize
    }

    /// How many bytes come before the first of these pairs. `next` is the window one byte on.
    #[inline(always)]
    pub fn len_before<const N: usize>(self, pairs: &[[u8; 2]; N], next: Window) -> usize {
        let [firsts, seconds] = [self, next].map(|window| u8x16::from_array(window.0));
        let at =
            |&[first, second]: &[u8; 2]| firsts.simd_eq(u8x16::splat(first)) & seconds.simd_eq(u8x16::splat(second));
        pairs.iter().map(at).fold(u8x16::splat(0), |all, one| all | one).to_bitmask().trailing_zeros() as usize
    }

    /// How many spaces and newlines it begins with, and whether one is a newline.
    #[inline(always)]
    pub fn blanks(self) -> (usize, bool) {
        let [spaces, newlines] = [b' ', b'\n'].map(|byte| u8x16::from_array(self.0).simd_eq(u8x16::splat(byte)));
        let len = (spaces | newlines).to_bitmask().trailing_ones();
        (len as usize, newlines.to_bitmask().trailing_zeros() < len)
    }

    /// Its first bytes, as a little-endian number.
    #[inline(always)]
    pub fn first(self, len: usize) -> u128 {
        u128::from_le_bytes(self.0) & MASKS[len]
    }
}

#[inline(always)]
fn within(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    let distance = bytes - u8x16::splat(first);
    distance.min(u8x16::splat(last - first)).simd_eq(distance)
}
