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

Reader::Reader(const std::filesystem::path& path, const Descriptor* open)
    : path_(path), file_(open != nullptr ? *open : own_), block_(std::size_t{1} << 16, ' ') {
    if (open == nullptr) {
        require_regular_file(path);
        own_ = Descriptor(path, O_RDONLY);
        if (!own_.is_open()) fail_with_errno("read", path);
    }
    if (!read_line()) return;
    header_ = parse_header(text_, path.string());
    fingerprint_ = header_->fingerprint();
}

bool Reader::read_block() {
    // What is added after the end was seen would start in the middle of a line.
    if (is_at_end_) return false;
    const ssize_t got = pread(file_.get(), block_.data(), block_.size(), static_cast<off_t>(end_));
    if (got < 0) fail_with_errno("read", path_);
    rest_of_block_ = std::string_view(block_).substr(0, got);
    is_at_end_ = got == 0;
    return !is_at_end_;
}

bool Reader::read_line() {
    if (std::exchange(is_unread_, false)) return true;
    do {
        start_ = end_;
        line_.clear();
        has_line_end_ = false;
        while (!has_line_end_ && (!rest_of_block_.empty() || read_block())) {
            const std::size_t length = std::min(rest_of_block_.find('\n'), rest_of_block_.size());
            has_line_end_ = length < rest_of_block_.size();
            line_ += rest_of_block_.substr(0, std::min(length, longest_line - line_.size()));
            const std::size_t taken = length + (has_line_end_ ? 1 : 0);
            rest_of_block_.remove_prefix(taken);
            end_ += taken;
            if (line_.size() == longest_line && !header_) break;  // This is no ledger.
        }
        if (end_ == start_) return false;
        ++number_;
        text_ = line_;
        if (start_ == 0 && text_.starts_with(byte_order_mark)) {
            text_.remove_prefix(byte_order_mark.size());
        }
        // A line that was too long to keep is not sound, however it starts.
        if (line_.size() < longest_line) text_ = trimmed(text_);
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
