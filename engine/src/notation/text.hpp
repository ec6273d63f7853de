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
    /// The same, but the piece stays to be taken or skipped.
    [[nodiscard]] const Piece* peek() {
        is_held_ = is_held_ || take(held_);
        return is_held_ ? &held_ : nullptr;
    }
    void skip() { is_held_ = false; }
    /// Whether these two characters stand in the text that is still to come, before those two.
    [[nodiscard]] bool holds(std::string_view wanted, std::string_view before);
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
    std::string absent_;  ///< What has been looked for in vain.
    std::size_t at_ = 0;
    std::uint64_t line_ = 1;
    Piece held_;
    bool is_held_ = false, started_ = false, ended_ = false, after_return_ = false;
};

}  // namespace nqueens::notation
