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

inline const ReadOptions as_answer{.purpose = Purpose::answer};
inline const ReadOptions as_puzzle{.purpose = Purpose::puzzle};

inline std::string_view hint_of(Reason reason) {
    switch (reason) {
        case Reason::unclear_form: return " [form]";
        case Reason::unclear_marks: return " [marks]";
        case Reason::unclear_base: return " [base]";
        case Reason::unclear_text: return " [ignore]";
        default: return "";
    }
}

/// Each board as a grid, and each error as a line with the option that settles it, in order.
inline std::string reading_of(std::streambuf& source, ReadOptions options = {}) {
    std::istream input(&source);
    options.name = "f";
    BoardReader reader(input, options);
    for (std::string text;;) {
        try {
            const std::optional<BoardRecord> record = reader.next();
            if (!record) return text;
            text += to_string(record->to_board(), Notation::grid);
        } catch (const Error& error) {
            text += error.what() + std::string(hint_of(error.reason())) + "\n";
        }
    }
}

/// The same, whether the text comes all at once or a byte at a time.
inline std::string reading_of(const std::string& text, const ReadOptions& options = as_answer) {
    std::stringbuf whole(text);
    Trickle slow(text);
    const std::string reading = reading_of(whole, options);
    const std::string slowly = reading_of(slow, options);
    return slowly == reading ? reading : reading + "but a byte at a time: " + slowly;
}

}  // namespace nqueens::test
