#include "common/record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iomanip>
#include <sstream>
#include <utility>

namespace nqueens::app {

Record& Record::text(std::string name, std::string_view value) {
    fields_.push_back({std::move(name), std::string(value), Kind::text});
    return *this;
}

Record& Record::number(std::string name, std::uint64_t value) {
    fields_.push_back({std::move(name), std::to_string(value), Kind::number});
    return *this;
}

Record& Record::real(std::string name, double value) {
    fields_.push_back({std::move(name), fmt::format("{:.6g}", value), Kind::number});
    return *this;
}

Record& Record::nested(std::string name, std::string json) {
    fields_.push_back({std::move(name), std::move(json), Kind::nested});
    return *this;
}

std::string Record::json() const {
    const auto quoted = [](const std::string& text) {
        return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    };
    std::string line;
    for (const Field& field : fields_) {
        line += fmt::format("{}{}:{}", line.empty() ? "" : ",", quoted(field.name),
                            field.kind == Kind::text ? quoted(field.value) : field.value);
    }
    return "{" + line + "}";
}

std::string Record::csv_header() const { return csv(&Field::name); }

std::string Record::csv_row() const { return csv(&Field::value); }

std::string Record::csv(std::string Field::*member) const {
    std::ostringstream line;
    const char* separator = "";
    for (const Field& field : fields_) {
        if (field.kind == Kind::nested) continue;
        const std::string& cell = field.*member;
        line << std::exchange(separator, ",");
        if (cell.find_first_of(",\"\r\n") == std::string::npos) {
            line << cell;
        } else {
            line << std::quoted(cell, '"', '"');
        }
    }
    return line.str();
}

}  // namespace nqueens::app
