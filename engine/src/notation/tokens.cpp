#include "notation/tokens.hpp"

#include <fmt/format.h>

namespace nqueens::notation {

int Tokens::peek() {
    while (text_.peek() != Text::end) {
        if (is_space(text_.peek())) {
            text_.advance();
        } else if (text_.at_line_end()) {
            text_.skip_line();
        } else {
            break;
        }
    }
    return text_.peek();
}

bool Tokens::accept(char mark) {
    if (peek() != mark) return false;
    text_.advance();
    return true;
}

void Tokens::expect(char mark) {
    if (!accept(mark)) fail_expecting(quote({&mark, 1}));
}

int Tokens::number() {
    if (!is_digit(peek())) fail_expecting("a whole number from 0 up");
    return text_.take_number();
}

std::string Tokens::word() {
    constexpr std::size_t longest = 32;
    if (!is_letter(peek())) fail_expecting("a name");
    std::string word;
    for (; is_letter(text_.peek()) && word.size() < longest; text_.advance()) {
        word += lower(text_.peek());
    }
    return word;
}

std::string Tokens::string() {
    const int mark = peek();
    if (mark != '"' && mark != '\'') fail_expecting("text in quotes");
    text_.advance();
    std::string content;
    for (bool escaped = false; escaped || text_.peek() != mark; text_.advance()) {
        const int c = text_.peek();
        if (c == '\n' || c == Text::end || content.size() == Text::max_line_bytes) {
            text_.fail("the quotes here are not closed");
        }
        escaped = !escaped && c == '\\';
        content += static_cast<char>(c);
    }
    text_.advance();
    return content;
}

void Tokens::fail_expecting(std::string_view wanted) {
    text_.fail(fmt::format("expected {}, but found {}", wanted,
                           peek() == Text::end ? "the end" : quote(text_.line())));
}

}  // namespace nqueens::notation
