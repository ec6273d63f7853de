#pragma once

#include <optional>
#include <string>

#include "notation/forms.hpp"
#include "notation/grid_row.hpp"
#include "notation/tokens.hpp"

namespace nqueens::notation {

/// Boards in brackets, as JSON, Python and NumPy print them: objects, lists of columns, lists of
/// rows, and lists of all those. A JSON library reads neither the last two languages nor one board
/// at a time from a list that is still being written.
class ListReader {
  public:
    ListReader(Text& text, const ColumnRules& rules) : text_(text), tokens_(text), rules_(rules) {}

    /// Whether the last board was in a list that is still open.
    [[nodiscard]] bool is_inside() const { return !closers_.empty(); }

    /// The next board, or nothing if the outermost list closes first.
    [[nodiscard]] std::optional<BoardRecord> next();

  private:
    bool open_list();
    bool close_list();
    [[nodiscard]] bool at_string();
    [[nodiscard]] Columns read_numbers();
    [[nodiscard]] std::vector<GridRow> read_strings();
    [[nodiscard]] GridRow read_row();
    [[nodiscard]] AnyBoard read_flat_list();
    [[nodiscard]] Board read_matrix(GridRow first);
    [[nodiscard]] Columns read_object();

    Text& text_;
    Tokens tokens_;
    const ColumnRules& rules_;
    std::string closers_;
};

}  // namespace nqueens::notation
