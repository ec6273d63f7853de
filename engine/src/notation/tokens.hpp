#pragma once

#include <string>
#include <string_view>

#include "notation/text.hpp"

namespace nqueens::notation {

/// Text as words, numbers and marks, for the forms in which line ends mean nothing.
/// Every function first skips blanks and comments, and refuses what it does not expect.
class Tokens {
  public:
    explicit Tokens(Text& text) : text_(text) {}

    /// The first character of the next token, or Text::end.
    [[nodiscard]] int peek();
    /// Takes `mark` if it is next.
    bool accept(char mark);
    void expect(char mark);
    [[nodiscard]] int number();
    /// In lower case.
    [[nodiscard]] std::string word();
    /// What stands between single or double quotes.
    [[nodiscard]] std::string string();

    [[noreturn]] void fail_expecting(std::string_view wanted);

  private:
    Text& text_;
};

}  // namespace nqueens::notation
