// The types behind literals and type keywords, and a few that the language relies on.

package Core library "prelude/types";

//# nightly
export import library "prelude/types/array";
//# both
export import library "prelude/types/bool";
export import library "prelude/types/char";
export import library "prelude/types/char_literal";
export import library "prelude/types/cpp/int";
export import library "prelude/types/cpp/nullptr";
export import library "prelude/types/cpp/void";
export import library "prelude/types/float";
export import library "prelude/types/float_literal";
export import library "prelude/types/int";
export import library "prelude/types/int_literal";
export import library "prelude/types/maybe_unformed";
export import library "prelude/types/optional";
//# nightly
export import library "prelude/types/slice";
//# both
export import library "prelude/types/string";
export import library "prelude/types/uint";
