#include <fmt/format.h>

#include "base/utf8.hpp"
#include "notation/forms.hpp"

namespace nqueens {

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const char* first = text.data();
        const int glyph = take_glyph(text);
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

std::string notation::quote(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return "'" + printable(text.substr(0, 32)) + (text.size() > 32 ? "...'" : "'");
}

}  // namespace nqueens
