#include "notation/glyphs.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <utility>

#include "nqueens/notation.hpp"

namespace nqueens {

int notation::take_glyph(std::string_view& text) noexcept {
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

std::string notation::quote(std::string_view text) {
    return fmt::format("'{}{}'", printable(text.substr(0, 32)), text.size() > 32 ? "..." : "");
}

void notation::spell_in_ascii(std::string& text) {
    if (std::ranges::none_of(text, [](unsigned char byte) { return byte >= 0x80; })) return;
    constexpr std::u32string_view from = U"\u00a0\u2003\u2009\u202f\u3000│┃║：，“”‘’−–—→♛♕👑👸·";
    constexpr std::string_view to = "     |||:,\"\"''--->QQQQ.";
    const std::string utf8 = std::exchange(text, {});
    for (std::string_view rest = utf8; !rest.empty();) {
        const char* first = rest.data();
        const int glyph = take_glyph(rest);
        // Files joined by cat keep their byte-order marks, and emoji have variation selectors.
        if (glyph == 0xfeff || glyph == 0xfe0e || glyph == 0xfe0f || glyph == 0x200b) continue;
        const std::string_view own =
            glyph >> 7 == U'─' >> 7 ? "=" : std::string_view(first, rest.data());
        text += from.find(glyph) != npos ? to.substr(from.find(glyph), 1) : own;
    }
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
