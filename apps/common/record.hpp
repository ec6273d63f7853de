#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens::app {

/// Named values that print as one line of JSON or CSV, in the order that they were added.
class Record {
  public:
    Record& text(std::string name, std::string_view value);
    Record& number(std::string name, std::uint64_t value);
    /// To six significant digits.
    Record& real(std::string name, double value);
    /// A value that is JSON already, such as `true` or another record. CSV leaves it out.
    Record& nested(std::string name, std::string json);

    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string csv_header() const;
    [[nodiscard]] std::string csv_row() const;

  private:
    enum class Kind { text, number, nested };
    struct Field {
        std::string name;
        std::string value;
        Kind kind;
    };

    [[nodiscard]] std::string csv(std::string Field::*member) const;

    std::vector<Field> fields_;
};

}  // namespace nqueens::app
