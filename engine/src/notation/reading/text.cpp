// Bytes become lines of UTF-8.

#include <system_error>

#include "notation/reading/input.hpp"

namespace nqueens::reading {

/// A longer line comes in pieces. This is well past the widest row of a grid.
constexpr std::size_t max_piece = 65536;

bool Input::take_piece() {
    const auto has = [this](std::size_t i) { return at_ + i < window_.size() || read_more(); };
    const auto is_text = [](unsigned char c) { return c >= ' ' || c == '\t'; };
    if (std::exchange(is_after_return_, false) && has(0) && window_[at_] == '\n') ++at_;
    if (!has(0)) return is_long = false;
    number += is_long ? 0 : 1;
    std::size_t length = 0;
    while (length < max_piece && has(length) && is_text(window_[at_ + length])) {
        const std::string_view unread = std::string_view(window_).substr(at_, max_piece);
        length = std::find_if_not(unread.begin() + length, unread.end(), is_text) - unread.begin();
    }
    line.assign(window_, at_, length);
    is_long = length == max_piece;
    is_unended = !is_long && !has(length);
    // A piece ends between two tokens.
    if (is_long) line.resize(std::min(line.find_last_of(" \t,;|)"), length - 1) + 1);
    at_ += line.size();
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);  // Files joined by cat have one each.
    rest = line;
    if (is_long || is_unended) return true;
    const char end = window_[at_++];
    if (end == '\x1b') give_up("the text has a terminal's escape codes; turn its colours off");
    if (end != '\n' && end != '\r' && end != '\f')
        give_up("byte " + quote({&end, 1}) + " is binary data; give a board as text, in UTF-8");
    is_after_return_ = end == '\r';
    return true;
}

bool Input::read_more() try {
    window_.erase(0, std::exchange(at_, 0));
    for (const std::size_t before = window_.size(); window_.size() == before;) {
        // More than a character's worth is left over only if iconv has halted there.
        if (bytes_.size() > (is_drained_ ? 0 : 3)) give_up("the UTF-16 is damaged; save as UTF-8");
        if (is_drained_) return false;
        has_ended = true;  // It stays so if the source throws.
        is_drained_ = source_.sgetc() == std::streambuf::traits_type::eof();
        std::string more(std::clamp<std::streamsize>(source_.in_avail(), 1, max_piece), '\0');
        if (!is_drained_) bytes_.append(more, 0, source_.sgetn(more.data(), std::ssize(more)));
        has_ended = false;
        if (!has_started_ && !is_drained_ && (bytes_ == "\xff" || bytes_ == "\xfe")) continue;
        const bool is_marked = bytes_.starts_with("\xff\xfe") || bytes_.starts_with("\xfe\xff");
        if (!std::exchange(has_started_, true) && is_marked) {
            iconv_t decoder = iconv_open("UTF-8", "UTF-16");
            if (reinterpret_cast<std::intptr_t>(decoder) == -1) give_up("save this as UTF-8");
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
} catch (const std::system_error& error) {
    throw_error(ErrorCode::system, "cannot read {}: {}", options.name, error.code().message());
}

}  // namespace nqueens::reading
