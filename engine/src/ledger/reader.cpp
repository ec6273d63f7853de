#include "ledger/reader.hpp"

#include <limits>
#include <utility>

#include "ledger/record.hpp"

namespace nqueens::ledger {
namespace {

/// Twice the header of the largest board with a queen and a block on every square.
constexpr std::size_t longest_line = 1 << 17;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

}  // namespace

Reader::Reader(std::istream& input, std::string source)
    : input_(input), source_(std::move(source)), buffer_(longest_line) {
    if (!read_line()) return;
    header_ = parse_header(text_, source_);
    fingerprint_ = header_->fingerprint();
}

bool Reader::read_line() {
    if (std::exchange(is_unread_, false)) return true;
    do {
        start_ = end_;
        input_.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
        if (input_.bad()) throw Error(ErrorCode::system, "cannot read " + source_);
        if (input_.gcount() == 0) return false;
        ++number_;
        end_ += input_.gcount();
        text_ = {buffer_.data(),
                 static_cast<std::size_t>(input_.gcount() - (input_.good() ? 1 : 0))};
        // Too long to be sound, whatever follows; and with no header, not worth reading on.
        const bool is_too_long = input_.fail();
        if (is_too_long && header_) {
            input_.clear();
            end_ += input_.ignore(std::numeric_limits<std::streamsize>::max(), '\n').gcount();
        }
        has_line_end_ = !input_.eof();
        if (start_ == 0 && text_.starts_with(byte_order_mark)) {
            text_.remove_prefix(byte_order_mark.size());
        }
        if (!is_too_long) text_ = trimmed(text_);
    } while (text_.empty());
    return true;
}

std::optional<Reader::Line> Reader::next() {
    if (!header_ || !read_line()) return std::nullopt;
    Line line{Kind::damaged, number_, start_};
    const std::optional<UnitResult> record = parse_record(fingerprint_, text_);
    if (record && record->unit < header_->units) {
        line.kind = Kind::record;
        line.record = *record;
    } else if (!has_line_end_ || is_cut_record(text_)) {
        // An editor or a copy may have given the torn line an end since.
        is_unread_ = read_line();
        if (!is_unread_) line.kind = Kind::torn;
    }
    return line;
}

}  // namespace nqueens::ledger
