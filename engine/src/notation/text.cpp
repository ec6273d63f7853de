#include "notation/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "notation/glyphs.hpp"

namespace nqueens::notation {

bool Text::take(Piece& piece) {
    if (is_held_) {
        std::swap(piece, held_);
        return std::exchange(is_held_, false);
    }
    const auto has = [this](std::size_t i) { return at_ + i < window_.size() || read_more(); };
    const auto is_text = [](unsigned char c) { return (c >= ' ' && c != 0x7f) || c == '\t'; };
    if (std::exchange(after_return_, false) && has(0) && window_[at_] == '\n') ++at_;
    piece.number = line_;
    if (!has(0)) return false;
    std::size_t length = 0;
    while (length < max_piece && has(length) && is_text(window_[at_ + length])) {
        const std::string_view rest = std::string_view(window_).substr(at_, max_piece);
        length = std::find_if_not(rest.begin() + length, rest.end(), is_text) - rest.begin();
    }
    piece.goes_on = length == max_piece;
    piece.text.assign(window_, at_, length);
    if (piece.goes_on) {
        // A cut after a comma spares even the quoted rows, which may hold blanks.
        std::size_t cut = piece.text.rfind(',');
        if (cut == npos) cut = piece.text.find_last_of(" \t;)");
        if (cut != npos) piece.text.resize(cut + 1);
    }
    at_ += piece.text.size();
    if (piece.goes_on || !has(0)) return true;
    const char end = window_[at_++];
    if (end == '\x1b') give_up("the text has a terminal's escape codes; turn its colours off");
    if (end != '\n' && end != '\r' && end != '\f') {
        give_up("byte " + quote({&end, 1}) + " is binary data; give a board as text, in UTF-8");
    }
    after_return_ = end == '\r';
    ++line_;
    return true;
}

bool Text::holds(std::string_view wanted, std::string_view before) {
    for (std::size_t seen = 0; absent_.find(wanted) == npos; ++seen) {
        if (seen > 1024 * max_piece) give_up("a comment above is not closed within 64 MiB");
        while (at_ + seen + 2 > window_.size() && read_more()) {
        }
        const std::string_view two = std::string_view(window_).substr(at_ + seen, 2);
        if (two.size() < 2)
            absent_ += wanted;
        else if (two == wanted || two == before)
            return two == wanted;
    }
    return false;
}

Error Text::error(std::uint64_t line, std::string_view cause, Reason reason) const {
    return {ErrorCode::bad_input, fmt::format("{}:{}: {}", name_, line, cause), reason};
}

bool Text::read_more() {
    window_.erase(0, std::exchange(at_, 0));
    for (const std::size_t before = window_.size(); window_.size() == before;) {
        // More than a character's worth is left over only if iconv has halted there.
        if (bytes_.size() > (ended_ ? 0 : 3)) give_up("the UTF-16 is damaged; save it as UTF-8");
        if (ended_) return false;
        bytes_ += read_bytes();
        if (!started_ && bytes_.size() == 1) bytes_ += read_bytes();
        const bool is_marked = bytes_.starts_with("\xff\xfe") || bytes_.starts_with("\xfe\xff");
        if (!std::exchange(started_, true) && is_marked) {
            iconv_t decoder = iconv_open("UTF-8", "UTF-16");
            if (reinterpret_cast<std::intptr_t>(decoder) == -1) give_up("save the text as UTF-8");
            utf16_.reset(decoder);
        }
        std::string utf8 = utf16_ ? std::string(2 * bytes_.size(), 0) : std::exchange(bytes_, {});
        std::array ends{bytes_.data(), utf8.data()};
        std::array left{bytes_.size(), utf16_ ? utf8.size() : 0};
        if (utf16_) iconv(utf16_.get(), &ends[0], &left[0], &ends[1], &left[1]);
        bytes_.erase(0, bytes_.size() - left[0]);
        window_.append(utf8, 0, utf8.size() - left[1]);
    }
    return true;
}

std::string Text::read_bytes() try {
    ended_ = ended_ || source_.sgetc() == std::streambuf::traits_type::eof();
    if (ended_) return {};
    std::string bytes(std::clamp<std::streamsize>(source_.in_avail(), 1, max_piece), '\0');
    bytes.resize(source_.sgetn(bytes.data(), std::ssize(bytes)));
    return bytes;
} catch (const std::system_error& error) {
    throw Error(ErrorCode::system,
                fmt::format("cannot read {}: {}", name_, error.code().message()));
}

}  // namespace nqueens::notation
