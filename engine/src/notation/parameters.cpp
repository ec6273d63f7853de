// CSPLib's parameter files: `letting n = 8`, then `init` (queens, from 0), `blocks` (from 1), or
// `numdiags` and `diags` (forbidden diagonals).

#include <fmt/format.h>

#include <set>

#include "notation/draft.hpp"
#include "notation/tokens.hpp"

namespace nqueens::notation {
namespace {

class Parameters {
  public:
    Parameters(Text& text, std::optional<int> size)
        : text_(text), tokens_(text), draft_(text, size) {}

    Board read() {
        while (tokens_.peek() != Text::end) read_statement();
        Board board = draft_.finish("a line like 'letting n = 8'");
        if (used_diagonals_ > diagonals_.size()) {
            text_.fail_at(used_diagonals_line_,
                          fmt::format("numdiags is {}, but diags lists only {}", *used_diagonals_,
                                      diagonals_.size()));
        }
        diagonals_.resize(used_diagonals_.value_or(diagonals_.size()));
        for (const Diagonal& diagonal : diagonals_) block(board, diagonal);
        return board;
    }

  private:
    struct Diagonal {
        int number = 0;
        bool is_sum = false;
        std::uint64_t line = 0;
    };

    void read_statement() {
        std::string name = tokens_.word();
        if (name == "language") return text_.skip_line();
        if (name == "letting") name = tokens_.word();
        if (!tokens_.accept('=') && (lower(tokens_.peek()) != 'b' || tokens_.word() != "be")) {
            tokens_.fail_expecting(fmt::format("'=' after {}", quote(name)));
        }
        if (name != "n" && !named_.insert(name).second) text_.fail(quote(name) + " is given twice");

        if (name == "n") {
            draft_.set_size(tokens_.number());
        } else if (name == "init") {
            read_pairs([this](int r, int c) { draft_.add(Draft::Piece::queen, {r, c}, 0); });
        } else if (name == "blocks") {
            read_pairs([this](int r, int c) { draft_.add(Draft::Piece::block, {r, c}, 1); });
        } else if (name == "numdiags") {
            used_diagonals_ = tokens_.number();
            used_diagonals_line_ = text_.line_number();
        } else if (name == "diags") {
            read_pairs([this](int number, int kind) { add_diagonal(number, kind); });
        } else {
            text_.fail(quote(name) + " is none of n, init, blocks, numdiags and diags");
        }
        tokens_.accept(';');
    }

    template <class Take>
    void read_pairs(const Take& take) {
        tokens_.expect('[');
        while (!tokens_.accept(']')) {
            tokens_.expect('[');
            const int first = tokens_.number();
            skip_comma();
            take(first, tokens_.number());
            tokens_.expect(']');
            skip_comma();
        }
    }

    void skip_comma() {
        if (!tokens_.accept(',')) tokens_.accept(';');
    }

    void add_diagonal(int number, int kind) {
        if (kind > 1) text_.fail(fmt::format("a diagonal's kind is 0 or 1, not {}", kind));
        if (std::ssize(diagonals_) == 4 * Board::max_size) {
            text_.fail("there are more diagonals than any board has");
        }
        diagonals_.push_back({number, kind == 1, text_.line_number()});
    }

    void block(Board& board, const Diagonal& diagonal) const {
        const int n = board.size();
        if (diagonal.number > 2 * n - 2) {
            text_.fail_at(diagonal.line, fmt::format("diagonal {0} is off the {1} by {1} board",
                                                     diagonal.number, n));
        }
        for (int row = 0; row < n; ++row) {
            const int column =
                diagonal.is_sum ? diagonal.number - row : row + n - 1 - diagonal.number;
            if (column >= 0 && column < n) board.block({row, column});
        }
    }

    Text& text_;
    Tokens tokens_;
    Draft draft_;
    std::set<std::string> named_;
    std::vector<Diagonal> diagonals_;
    std::optional<std::size_t> used_diagonals_;
    std::uint64_t used_diagonals_line_ = 0;
};

}  // namespace

Board read_parameters(Text& text, std::optional<int> size) { return Parameters(text, size).read(); }

}  // namespace nqueens::notation
