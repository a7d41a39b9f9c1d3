namespace Carbon {}

// A Carbon class has a vtable of its own kind, which C++ can neither use nor extend in code.
#ifdef __CARBON_CODE
#define __CARBON_IF_CODE(...) __VA_ARGS__
#define __CARBON_IF_CHECKING(...)
#else
#define __CARBON_IF_CODE(...)
#define __CARBON_IF_CHECKING(...) __VA_ARGS__
#endif

namespace __carbon {
// Any type can be followed by `*`, `&` or `const`, and then by a name.
template <class T, decltype(sizeof 0) N> using Array = T[N];
template <class T> using Same = T;

// Each is the first type of its width.
using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using i32 = int;
using u32 = unsigned int;
#if __SIZEOF_LONG__ == 8
using i64 = long;
using u64 = unsigned long;
#else
using i64 = long long;
using u64 = unsigned long long;
#endif
#ifdef __SIZEOF_INT128__
using i128 = __int128;
using u128 = unsigned __int128;
#endif
using f32 = float;
using f64 = double;
#ifdef __FLT16_MAX__
using f16 = _Float16;
#endif
#ifdef __SIZEOF_FLOAT128__
using f128 = __float128;
#elif __LDBL_MANT_DIG__ == 113
using f128 = long double;
#endif

// An object of Carbon's `str`.
struct Str {
  const char* data;
  u64 size;
};

template <class T> struct List {
  const T* data;
  decltype(sizeof 0) size;
};

// Where a result is to be made.
struct Slot {
  void* address;
};

// Room for the result of a Carbon function.
template <class T> union Result {
  Result() {}
  ~Result() {}
  T value;
};
}  // namespace __carbon

__attribute__((always_inline, nodebug)) inline void* operator new(decltype(sizeof 0), __carbon::Slot slot) {
  return slot.address;
}
