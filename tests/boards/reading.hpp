#pragma once

#include <istream>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <variant>

#include "nqueens/notation.hpp"

namespace nqueens::test {

inline const std::string first_four = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n";
inline const std::string other_four = ". . Q .\nQ . . .\n. . . Q\n. Q . .\n";

inline std::string replaced(const std::string& text, char from, std::string_view to) {
    std::string result;
    for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
    return result;
}

/// Hands out one byte at a time, as a slow pipe may, and with `endless` starts over for ever.
class Trickle : public std::streambuf {
  public:
    explicit Trickle(std::string text, bool endless = false)
        : text_(std::move(text)), endless_(endless) {}

    [[nodiscard]] std::size_t served() const { return served_; }

  private:
    int_type underflow() override {
        if (served_ == text_.size() && !endless_) return traits_type::eof();
        char* next = &text_[served_++ % text_.size()];
        setg(next, next, next + 1);
        return traits_type::to_int_type(*next);
    }

    std::string text_;
    bool endless_;
    std::size_t served_ = 0;
};

/// Each board as a grid, and each error as a line, in order.
inline std::string reading_of(std::streambuf& source, ReadOptions options = {}) {
    std::istream input(&source);
    options.name = "f";
    BoardReader reader(input, options);
    for (std::string text;;) {
        try {
            const std::optional<BoardRecord> record = reader.next();
            if (!record) return text;
            const Columns* columns = std::get_if<Columns>(&record->board);
            text += to_string(
                columns != nullptr ? Board::from_columns(*columns) : std::get<Board>(record->board),
                Notation::grid);
        } catch (const Error& error) {
            text += error.what() + std::string("\n");
        }
    }
}

/// The same, whether the text comes all at once, or a byte at a time and with no short cuts.
inline std::string reading_of(const std::string& text, const ReadOptions& options = {}) {
    std::stringbuf whole(text);
    Trickle slow(text);
    const std::string reading = reading_of(whole, options);
    ReadOptions quiet = options;
    quiet.on_warning = nullptr;
    quiet.on_passed_over = [](std::uint64_t, std::string_view) {};
    const std::string slowly = reading_of(slow, quiet);
    return slowly == reading ? reading : reading + "but a byte at a time: " + slowly;
}

}  // namespace nqueens::test
