#include "ledger/reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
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

Lines::Lines(const std::filesystem::path& path, const Descriptor* open, std::size_t longest)
    : path_(path), file_(open != nullptr ? *open : own_), longest_(longest) {
    if (open != nullptr) return;
    require_regular_file(path);
    own_ = Descriptor(path, O_RDONLY);
    if (!own_.is_open()) fail_with_errno("read", path);
}

bool Lines::read_block() {
    // What is added after the end was seen would start in the middle of a line.
    if (is_at_end_) return false;
    const ssize_t got = pread(file_.get(), block_.data(), block_.size(), static_cast<off_t>(end_));
    if (got < 0) fail_with_errno("read", path_);
    rest_of_block_ = std::string_view(block_).substr(0, got);
    is_at_end_ = got == 0;
    return !is_at_end_;
}

bool Lines::next() {
    if (std::exchange(is_unread_, false)) return true;
    const bool is_header = number_ == 0;
    const std::size_t longest = is_header ? longest_line : longest_;
    do {
        start_ = end_;
        line_.clear();
        has_line_end_ = false;
        while (!has_line_end_ && (!rest_of_block_.empty() || read_block())) {
            const std::size_t length = std::min(rest_of_block_.find('\n'), rest_of_block_.size());
            has_line_end_ = length < rest_of_block_.size();
            line_ += rest_of_block_.substr(0, std::min(length, longest - line_.size()));
            const std::size_t taken = length + (has_line_end_ ? 1 : 0);
            rest_of_block_.remove_prefix(taken);
            end_ += taken;
            if (line_.size() == longest && is_header) break;  // This file is not ours.
        }
        if (end_ == start_) return false;
        ++number_;
        text_ = line_;
        if (start_ == 0 && text_.starts_with(byte_order_mark)) {
            text_.remove_prefix(byte_order_mark.size());
        }
        // A line that was too long to keep is not sound, however it starts.
        if (line_.size() < longest) text_ = trimmed(text_);
    } while (text_.empty());
    return true;
}

bool Lines::is_torn(std::string_view opening) {
    // An editor or a copy may have given the torn line an end since.
    if (has_line_end_ && !is_cut_record(text_, opening)) return false;
    is_unread_ = next();
    return !is_unread_;
}

Reader::Reader(const std::filesystem::path& path, const Descriptor* open)
    : lines_(path, open, longest_line) {
    if (!lines_.next()) return;
    header_ = parse_header(lines_.text(), path.string());
    fingerprint_ = header_->fingerprint();
}

std::optional<Reader::Line> Reader::next() {
    if (!header_ || !lines_.next()) return std::nullopt;
    Line line{Kind::damaged, lines_.number(), lines_.offset()};
    const std::optional<UnitResult> record = parse_record(fingerprint_, lines_.text());
    if (record && record->unit < header_->units) {
        line.kind = Kind::record;
        line.record = *record;
    } else if (lines_.is_torn(before_unit)) {
        line.kind = Kind::torn;
    }
    return line;
}

}  // namespace nqueens::ledger
