#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <utility>

namespace nqueens {

/// Takes the first character off `text`, which must have one. A byte that is not UTF-8 comes back
/// as a lone surrogate, which no true character is.
[[nodiscard, gnu::always_inline]] inline int take_glyph(std::string_view& text) noexcept {
    constexpr std::array least{0, 0x80, 0x80, 0x800, 0x10000};
    const auto first = static_cast<unsigned char>(text.front());
    if (first < 0x80) return std::exchange(text, text.substr(1))[0];
    const std::size_t length = std::min(std::countl_one(first), 4);
    int glyph = first & (0x7f >> length);
    std::size_t used = 1;
    for (; used < std::min(length, text.size()) && (text[used] & 0xc0) == 0x80; ++used) {
        glyph = glyph << 6 | (text[used] & 0x3f);
    }
    const bool is_sound = used >= length && glyph >= least[length] && first < 0xf5;
    text.remove_prefix(is_sound ? used : 1);
    return is_sound ? glyph : 0xdc00 + first;
}

}  // namespace nqueens
