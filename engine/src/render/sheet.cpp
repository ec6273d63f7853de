// The svg notation: boards as the tiles of one picture. A board of a million squares must not take
// a million elements, so the more there is to draw, the plainer the marks:
//
//   a few pieces             one element each
//   many, on a small board   runs of squares, painted with a pattern of the piece
//   a large board            dots for queens, and runs of flat colour for crowds and blocks
//
// If even the runs are too many, neighbouring squares share a mark, and the legend says so.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/refuse.hpp"
#include "nqueens/notation.hpp"
#include "render/faults.hpp"
#include "render/svg.hpp"
#include "render/words.hpp"

namespace nqueens {
namespace {

/// Above these sizes a coordinate, and then a crown, would be too small to make out.
constexpr int max_labelled_size = 64;
constexpr int max_chequered_size = 128;
/// A tile's limits, for each kind of mark.
constexpr std::size_t most_elements = 256;
constexpr std::size_t most_dots = 2000;
constexpr std::size_t most_path_bytes = 60'000;
/// Room for the most solutions of any size.
constexpr std::size_t most_picture_bytes = 10'000'000;

/// What the legend must explain, as bits.
enum Note : unsigned { given_note = 1, block_note = 2, shared_marks_note = 4, few_lines_note = 8 };

/// The ascending squares of a board `step` times coarser that hold any of `squares`.
std::vector<Square> coarser(std::span<const Square> squares, int size, int step) {
    const int side = (size + step - 1) / step;
    std::vector<bool> is_marked(static_cast<std::size_t>(side) * side);
    for (const auto [row, column] : squares) is_marked[row / step * side + column / step] = true;
    std::vector<Square> marked;
    for (int i = 0; i < side * side; ++i) {
        if (is_marked[i]) marked.push_back({i / side, i % side});
    }
    return marked;
}

class TilePainter {
  public:
    /// Patterns look like the pieces, so a sheet that is filling up takes to them sooner.
    TilePainter(int size, std::size_t number, std::size_t bytes_so_far, unsigned& notes)
        : size_(size),
          number_(number),
          most_pieces_(bytes_so_far < most_picture_bytes / 5 ? most_elements : 16),
          notes_(notes) {}

    [[nodiscard]] std::string ground(int base) const {
        if (is_large()) {
            return fmt::format("<rect width=\"{0}\" height=\"{0}\" fill=\"#f0d9b5\"/>\n", size_);
        }
        return svg::chequers(size_) +
               (size_ <= max_labelled_size ? svg::coordinates(size_, base) : "");
    }

    std::string blocks(std::span<const Square> squares) {
        if (is_large()) return flat(squares, "#b58863");
        const auto cross = [](Square square) { return svg::piece("block", square); };
        return squares.size() > most_pieces_ ? patterned(squares, "blocks", cross({}))
                                             : each(squares, cross);
    }

    std::string given(std::span<const Square> squares) {
        if (is_large()) return dots(squares, "#1d6fe0", 2);
        return squares.size() > most_pieces_ ? patterned(squares, "given", svg::given_queen({}))
                                             : each(squares, svg::given_queen);
    }

    std::string lines(const Faults& faults) {
        std::vector<Faults::Stretch> stretches = faults.stretches();
        if (stretches.size() > most_elements) {
            notes_ |= few_lines_note;
            return "";
        }
        const std::string width = is_large() ? fmt::format("{:g}", size_ / 500.0) : ".08";
        std::string out;
        for (const auto& [first, last] : stretches) {
            out += fmt::format(
                "<path d=\"M{}.5 {}.5L{}.5 {}.5\" stroke=\"{}\" stroke-width=\"{}\"/>\n",
                first.column, first.row, last.column, last.row, svg::red, width);
        }
        return out;
    }

    std::string queens(std::span<const Square> squares, const Faults& faults) {
        const std::string in_red = fmt::format(R"( fill="{}")", svg::red);
        if (!is_large() && squares.size() <= most_pieces_) {
            return each(squares, [&](Square queen) {
                return svg::piece("queen", queen, faults.is_at_fault(queen) ? in_red : "");
            });
        }
        std::vector<Square> safe;
        std::vector<Square> at_fault;
        for (const Square queen : squares) {
            (faults.is_at_fault(queen) ? at_fault : safe).push_back(queen);
        }
        if (is_large()) return dots(safe, "#1c1c1c", 1) + dots(at_fault, svg::red, 2);
        return patterned(safe, "safe", svg::piece("queen", {})) +
               patterned(at_fault, "faults", svg::piece("queen", {}, in_red));
    }

  private:
    [[nodiscard]] bool is_large() const noexcept { return size_ > max_chequered_size; }

    template <class Draw>
    static std::string each(std::span<const Square> squares, const Draw& draw_one) {
        std::string out;
        for (const Square square : squares) out += draw_one(square);
        return out;
    }

    [[nodiscard]] std::string patterned(std::span<const Square> squares, std::string_view name,
                                        std::string_view picture) const {
        if (squares.empty()) return "";
        return fmt::format(
            R"(<pattern id="{0}-{1}" width="1" height="1" patternUnits="userSpaceOnUse">{2})"
            "</pattern><path d=\"{3}\" stroke=\"url(#{0}-{1})\"/>\n",
            name, number_, picture, svg::runs_of(squares));
    }

    std::string flat(std::span<const Square> squares, std::string_view colour) {
        if (squares.empty()) return "";
        int step = 1;
        std::string path = svg::runs_of(squares);
        while (path.size() > most_path_bytes) {
            step *= 2;
            path = svg::runs_of(coarser(squares, size_, step));
            notes_ |= shared_marks_note;
        }
        const int side = (size_ + step - 1) / step;
        return svg::placed(0, 0, static_cast<double>(size_) / side,
                           fmt::format("<path d=\"{}\" stroke=\"{}\"/>\n", path, colour));
    }

    /// A dot is wider than its square, so that it shows on a board of any size.
    std::string dots(std::span<const Square> squares, std::string_view colour, int boldness) {
        if (squares.empty() || squares.size() > most_dots) return flat(squares, colour);
        return fmt::format(
            "<path d=\"{}\" stroke=\"{}\" stroke-width=\"{:g}\" stroke-linecap=\"round\"/>\n",
            svg::runs_of(squares), colour, boldness * size_ / 200.0);
    }

    int size_;
    std::size_t number_;
    std::size_t most_pieces_;
    unsigned& notes_;
};

std::vector<svg::Sign> signs_for(unsigned notes) {
    std::vector signs = svg::signs_of((notes & given_note) != 0, (notes & block_note) != 0);
    if ((notes & given_note) != 0) {
        signs.insert(signs.begin() + 1, {svg::piece("queen", {}), "found queen"});
    }
    if ((notes & shared_marks_note) != 0) {
        signs.push_back({"", "Too crowded to draw exactly: neighbouring squares share a mark."});
    }
    if ((notes & few_lines_note) != 0) {
        signs.push_back({"", "Too many lines of attack to draw. The queens on them are red."});
    }
    return signs;
}

double pixels_a_square(double width, int largest_size) {
    const double fitted = std::floor(960 / width);
    if (largest_size <= max_labelled_size) return std::clamp(fitted, 12.0, 48.0);
    constexpr double most_pixels = 8000;
    return std::min(std::max(fitted, largest_size > max_chequered_size ? 1.0 : 2.0),
                    most_pixels / width);
}

}  // namespace

void BoardWriter::set_puzzle(const Board& puzzle) {
    puzzle_ = puzzle.is_empty() ? std::nullopt : std::optional(puzzle);
    puzzle_tile_ = tiles_.size();
}

void BoardWriter::add_tile(const Board& board) {
    require_writable(notation_, board.size(), tiles_.size() + 1);
    if (puzzle_ && puzzle_->size() != board.size()) {
        refuse("a board of {} rows is no answer to a puzzle of {}", board.size(), puzzle_->size());
    }
    TilePainter painter(board.size(), tiles_.size(), picture_bytes_, notes_);
    const Faults faults(board);
    std::vector<Square> queens = board.queens();
    std::string tile = painter.ground(base_);
    if (puzzle_ && puzzle_tile_ == tiles_.size()) {
        // The puzzle is drawn once, and its later answers refer to that.
        const std::vector<Square> given = puzzle_->queens();
        const std::vector<Square> blocks = puzzle_->blocks();
        notes_ |= (given.empty() ? 0U : given_note) | (blocks.empty() ? 0U : block_note);
        tile += fmt::format("<g id=\"puzzle-{}\">\n{}{}</g>\n", puzzle_tile_,
                            painter.blocks(blocks), painter.given(given));
    } else if (puzzle_) {
        tile += fmt::format("<use xlink:href=\"#puzzle-{}\"/>\n", puzzle_tile_);
    }
    std::erase_if(queens, [&](Square queen) {
        return puzzle_ && puzzle_->has_queen(queen) && !faults.is_at_fault(queen);
    });
    tile += painter.blocks(board.blocks()) + painter.lines(faults) + painter.queens(queens, faults);

    if (picture_bytes_ + tile.size() > most_picture_bytes) {
        refuse(Reason::too_many_boards,
               "a picture holds at most {} MB, which is the first {} of these boards",
               most_picture_bytes / 1'000'000, tiles_.size());
    }
    picture_bytes_ += tile.size();
    largest_ = std::max(largest_, board.size());
    tiles_.push_back(std::move(tile));
}

void BoardWriter::write_picture() const {
    // A nearly square sheet, a little wider than high: 12 boards stand 4 by 3.
    const auto across = std::max<std::size_t>(1, std::ceil(std::sqrt(tiles_.size())));
    const std::size_t down = (tiles_.size() + across - 1) / across;
    // A tile has a margin above and to its left: one square, for the coordinates.
    const std::size_t margin = largest_ > max_chequered_size ? largest_ / 40 : 1;
    const std::size_t pitch = largest_ + margin;
    const double rim = largest_ > max_chequered_size ? static_cast<double>(margin) : 0.5;
    double width = static_cast<double>(across * pitch) + rim;
    const double height = static_cast<double>(down * pitch) + rim;
    const double pixels = pixels_a_square(width, largest_);

    const std::vector<svg::Sign> signs = signs_for(notes_);
    const auto left = static_cast<double>(margin);
    for (const svg::Sign& sign : signs) {
        width = std::max(width, left + (svg::text_width(13, sign.meaning) + 30) / pixels);
    }
    const svg::Legend legend(signs, (width - left) * pixels);
    sink_(svg::begin(width, height + legend.height / pixels, pixels,
                     how_many(tiles_.size(), "N-Queens board")));
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const std::size_t x = i % across * pitch + margin;
        const std::size_t y = i / across * pitch + margin;
        sink_(svg::placed(static_cast<double>(x), static_cast<double>(y), 1, tiles_[i]));
    }
    if (!signs.empty()) sink_(svg::placed(left, height, 1 / pixels, legend.markup));
    sink_(svg::end);
}

}  // namespace nqueens
