#pragma once

// Characters of UTF-8 text, and how messages show them.

#include <string>
#include <string_view>

namespace nqueens::notation {

/// Takes the first character off `text`, which must have one. A byte that is not UTF-8 comes back
/// as a lone surrogate, which no true character is.
[[nodiscard]] int take_glyph(std::string_view& text) noexcept;

}  // namespace nqueens::notation
