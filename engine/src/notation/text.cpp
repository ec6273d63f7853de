#include "notation/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "notation/utf16.hpp"
#include "nqueens/error.hpp"

namespace nqueens::notation {
namespace {

constexpr std::streamsize max_read_bytes = 65536;

constexpr bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7f; }

std::string escaped(std::string_view text, bool keep_utf8) {
    std::string safe;
    for (const unsigned char byte : text) {
        if (is_control(byte) || (byte >= 0x80 && !keep_utf8)) {
            safe += fmt::format("\\x{:02x}", byte);
        } else {
            safe += static_cast<char>(byte);
        }
    }
    return safe;
}

}  // namespace

std::string_view trimmed(std::string_view text) noexcept {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view take_field(std::string_view& text) noexcept {
    std::size_t first = 0;
    while (first < text.size() && is_separator(text[first])) ++first;
    std::size_t last = first;
    while (last < text.size() && !is_separator(text[last])) ++last;
    const std::string_view field = text.substr(first, last - first);
    text.remove_prefix(last);
    return field;
}

std::string_view without_comment(std::string_view line) noexcept {
    if (line.starts_with("```")) return {};
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        const bool opens =
            c == '#' || c == '%' || c == '$' || (c == '/' && line.substr(i).starts_with("//"));
        if (opens && (i == 0 || is_space(line[i - 1]))) return line.substr(0, i);
    }
    return line;
}

std::string quote(std::string_view text) {
    constexpr std::size_t most = 24;
    return fmt::format("'{}{}'", escaped(text.substr(0, most), false),
                       text.size() > most ? "..." : "");
}

Text::Text(std::streambuf& source, std::string_view name)
    : source_(source), name_(escaped(name, true)) {}

Text::~Text() = default;

std::string_view Text::line() {
    std::size_t length = 0;
    do {
        const std::string_view rest = std::string_view(window_).substr(at_, max_line_bytes);
        length = std::min(rest.find('\n', length), rest.size());
        if (length < rest.size()) break;
    } while (length < max_line_bytes && read_more());
    return std::string_view(window_).substr(at_, length);
}

void Text::skip_line() {
    while (peek() != '\n' && peek() != end) skip(line().size());
    if (peek() == '\n') advance();
}

bool Text::at_line_end() {
    const int c = peek();
    return c == end || c == '\n' || c == '#' || c == '%' || c == '$' ||
           ((c == '/' || c == '`') && without_comment(line()).empty());
}

void Text::fail_at(std::uint64_t line, std::string_view cause) const {
    throw Error(ErrorCode::bad_input, fmt::format("{}:{}: {}", name_, line, cause));
}

void Text::fail_ahead(std::string_view cause) const {
    fail_at(line_number_ + std::count(window_.begin() + at_, window_.end(), '\n'), cause);
}

bool Text::read_more() {
    window_.erase(0, at_);
    at_ = 0;
    const std::size_t before = window_.size();
    while (window_.size() == before && !ended_) {
        const std::string bytes = started_ ? read_bytes() : read_first_bytes();
        append(utf16_ ? utf16_->decode(bytes) : bytes);
        if (utf16_ && utf16_->is_broken()) fail_ahead("the UTF-16 is damaged; save it as UTF-8");
    }
    return window_.size() > before;
}

std::string Text::read_bytes() try {
    ended_ = ended_ || source_.sgetc() == std::streambuf::traits_type::eof();
    if (ended_) return {};
    std::string bytes(std::clamp<std::streamsize>(source_.in_avail(), 1, max_read_bytes), '\0');
    bytes.resize(source_.sgetn(bytes.data(), std::ssize(bytes)));
    return bytes;
} catch (const std::system_error& error) {
    throw Error(ErrorCode::system,
                fmt::format("cannot read {}: {}", name_, error.code().message()));
}

std::string Text::read_first_bytes() {
    started_ = true;
    std::string bytes = read_bytes();
    if (bytes.size() == 1) bytes += read_bytes();
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        utf16_ = std::make_unique<Utf16Decoder>(bytes.front() == '\xff');
    }
    return bytes;
}

void Text::append(std::string_view utf8) {
    for (const char c : utf8) {
        const bool ends_return = c == '\n' && after_return_;
        after_return_ = c == '\r';
        if (!is_control(c) || c == '\t') {
            window_ += c;
        } else if (c == '\n' || c == '\r' || c == '\f') {
            if (!ends_return) window_ += '\n';
        } else {
            fail_ahead(fmt::format("byte {} is binary data; give a board as text, in UTF-8",
                                   quote({&c, 1})));
        }
    }
}

}  // namespace nqueens::notation
