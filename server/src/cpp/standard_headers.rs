//! The headers of the C++ standard library.

const NAMES: &str = "\
    algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv cfloat charconv chrono \
    cinttypes ciso646 climits clocale cmath codecvt compare complex concepts condition_variable coroutine csetjmp \
    csignal cstdalign cstdarg cstdbool cstddef cstdint cstdio cstdlib cstring ctgmath ctime cuchar cwchar cwctype \
    deque exception execution expected filesystem flat_map flat_set format forward_list fstream functional future \
    initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map mdspan memory \
    memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio regex \
    scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept stop_token streambuf \
    string string_view strstream syncstream system_error thread tuple type_traits typeindex typeinfo unordered_map \
    unordered_set utility valarray variant vector version";

/// `stdio.h` counts as `cstdio`.
pub fn is_standard(name: &str) -> bool {
    let is_it =
        |known: &str| known == name || name.strip_suffix(".h").is_some_and(|it| known.strip_prefix('c') == Some(it));
    NAMES.split(' ').any(is_it)
}
