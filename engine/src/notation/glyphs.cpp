#include "notation/glyphs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "nqueens/notation.hpp"

namespace nqueens {

int notation::take_glyph(std::string_view& text) noexcept {
    constexpr std::array least{0, 0x80, 0x80, 0x800, 0x10000};
    const auto first = static_cast<unsigned char>(text.front());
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

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const char* first = text.data();
        const int glyph = notation::take_glyph(text);
        const auto in = [glyph](int least, int most) { return glyph >= least && glyph <= most; };
        const bool is_unsafe = in(0, 0x1f) || in(0x7f, 0x9f) || glyph == 0x61c ||
                               in(0x200e, 0x200f) || in(0x2028, 0x202e) || in(0x2066, 0x2069) ||
                               in(0xd800, 0xdfff);
        for (const unsigned char byte : std::string_view(first, text.data())) {
            safe += is_unsafe ? fmt::format("\\x{:02x}", byte) : std::string(1, byte);
        }
    }
    return safe;
}

std::string_view to_string(BoardForm form) noexcept {
    constexpr std::array names{"columns",   "numbered", "pairs",  "grid", "json",
                               "algebraic", "fen",      "csplib", "asp",  "dimacs"};
    static_assert(names.size() == all_board_forms.size());
    return names[static_cast<int>(form)];
}

}  // namespace nqueens
