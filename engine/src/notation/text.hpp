#pragma once

#include <iconv.h>

#include <cstdint>
#include <memory>
#include <streambuf>
#include <string>

#include "nqueens/error.hpp"

namespace nqueens::notation {

/// Step 1: bytes become lines of UTF-8. It holds only a window, as one line may be a gigabyte, and
/// never waits for more input than it is asked for, as that may be a slow pipe.
class Text {
  public:
    /// A longer line comes in pieces. This is well past the widest row of a grid.
    static constexpr std::size_t max_piece = 65536;

    struct Piece {
        std::string text;
        std::uint64_t number = 0;  ///< Of the line, from 1.
        bool goes_on = false;
    };

    Text(std::streambuf& source, std::string name) : source_(source), name_(std::move(name)) {}

    /// Fills in the next line, or piece of one. Returns false at the end.
    bool take(Piece& piece);
    /// The text that has already arrived, and a step past its first line, whose number it gives.
    [[nodiscard]] std::string_view ahead() const {
        const bool is_mid_break = after_return_ && window_[at_] == '\n';
        return std::string_view(window_).substr(at_ + (is_mid_break ? 1 : 0));
    }
    std::uint64_t skip_line(const char* end) {
        at_ = end - window_.data();
        after_return_ = false;
        return line_++;
    }
    /// Whether these two characters stand anywhere in the text that is still to come.
    [[nodiscard]] bool holds(std::string_view wanted);
    [[nodiscard]] Error error(std::uint64_t line, std::string_view cause, Reason reason) const;

  private:
    bool read_more();
    [[nodiscard]] std::string read_bytes();
    [[noreturn]] void give_up(std::string_view cause) const { throw error(line_, cause, {}); }

    std::streambuf& source_;
    std::string name_;
    std::unique_ptr<void, int (*)(iconv_t)> utf16_{nullptr, iconv_close};
    std::string bytes_;  ///< Read, but not yet decoded.
    std::string window_;
    std::size_t at_ = 0;
    std::uint64_t line_ = 1;
    bool started_ = false;
    bool ended_ = false;
    bool after_return_ = false;
};

}  // namespace nqueens::notation
