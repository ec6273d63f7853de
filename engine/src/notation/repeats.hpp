#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "nqueens/board.hpp"

namespace nqueens::notation {

/// A short cut through long listings. A line that differs from the last board's only in its serial
/// number and in its columns needs no second look, which would cost three times as
/// much.
class Repeats {
  public:
    /// `line` was read as `size` columns. In JSON, other numbers may follow them.
    void learn(std::string_view line, int size, bool is_json);
    void forget() { size_ = 0; }

    /// If `text` starts with such a line, takes it off.
    [[nodiscard]] std::optional<Columns> take(std::string_view& text) const;

  private:
    int size_ = 0;
    /// What stands before the serial number, between it and the columns, and after those.
    std::string start_, label_, end_;
};

}  // namespace nqueens::notation
