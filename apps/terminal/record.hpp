#pragma once

// All the JSON and CSV that the commands print, but for the boards that BoardWriter streams.

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "nqueens/notation.hpp"
#include "nqueens/total.hpp"

namespace nqueens::app {

struct Field;
/// Named values, in the order in which they print.
using Record = std::vector<Field>;

/// A JSON value. Only record.cpp sees nlohmann's own type, which is slow to compile.
struct Value {
    Value() = default;  ///< Nothing, which leaves its field out.
    Value(bool truth);
    Value(int number);
    Value(std::uint64_t number);
    Value(double real);  ///< To six significant digits.
    Value(std::string_view text);
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(const std::string& text) : Value(std::string_view(text)) {}
    /// In decimal, as a string: many readers round a number above 2^53.
    Value(Total count) : Value(to_string(count)) {}
    Value(Square square) : Value(std::vector{square.row, square.column}) {}
    Value(const BoardId& id);
    Value(const Record& object);
    Value(const std::vector<Value>& list);
    template <typename T>
    Value(const std::vector<T>& list) : Value(std::vector<Value>(list.begin(), list.end())) {}
    template <typename T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
    /// A method, a verdict or the like, by its name.
    template <typename T>
        requires std::is_enum_v<T>
    Value(T named) : Value(to_string(named)) {}

    std::shared_ptr<nlohmann::ordered_json> json;
};

struct Field {
    std::string name;
    Value value;
};

[[nodiscard]] std::string to_json(const Record& record);

/// Prints one line of JSON if `format` is "json", and else of CSV, the first under a header.
/// CSV has no column for a list or an object.
/// Records whose fields differ must all name the same `columns`.
void print_record(const Record& record, const std::string& format = "json",
                  const std::vector<std::string>& columns = {});

}  // namespace nqueens::app
