#include "terminal/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <sstream>
#include <utility>

#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

using Json = nlohmann::ordered_json;

/// Whether a spreadsheet would take it for a number, a date or a truth value, and change it: 007,
/// 1e5, 3/4, MAR1 or True.
bool would_be_respelled(std::string id) {
    if (id.find_first_not_of("0123456789") == id.npos)
        return id.size() > 11 || (id.size() > 1 && id[0] == '0');
    for (char& c : id) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    const std::size_t first = id.find_first_not_of("0123456789.,:/%$()+- ");
    const std::size_t last = id.find_last_not_of("0123456789.,:/%$()+- ");
    const std::string word = first == id.npos ? "e" : id.substr(first, last + 1 - first);
    constexpr std::string_view months =
        " january february march april may june july august september october november december";
    const bool is_month = word.size() > 2 && months.find(' ' + word) != months.npos;
    return id == "true" || id == "false" ||
           ((word == "e" || is_month) && id.find_first_of("0123456789") != id.npos);
}

std::string csv_cell(const Json& json, bool is_id) {
    std::string cell = json.is_string() ? json.get<std::string>() : json.dump();
    if (!json.is_string() && (!is_id || cell.size() < 12)) return cell;
    if (is_id && would_be_respelled(cell)) cell.insert(0, "'");
    // A spreadsheet would run such a cell as a formula, quoted or not, unless it starts with a '.
    const std::size_t first = cell.find_first_not_of(" \t\r\n");
    if (first != 0 ? !cell.empty() : cell.find_first_of("=+-@") == 0) cell.insert(0, "'");
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) return cell;
    return (std::ostringstream() << std::quoted(cell, '"', '"')).str();
}

}  // namespace

Value::Value(bool truth) : json(std::make_shared<Json>(truth)) {}
Value::Value(int number) : json(std::make_shared<Json>(number)) {}
Value::Value(std::uint64_t number) : json(std::make_shared<Json>(number)) {}
Value::Value(double real)
    : json(std::make_shared<Json>(std::atof(fmt::format("{:.6g}", real).c_str()))) {}
Value::Value(std::string_view text) : json(std::make_shared<Json>(text)) {}

Value::Value(const BoardId& id) {
    if (const auto* text = std::get_if<std::string>(&id)) json = std::make_shared<Json>(*text);
    if (const auto* whole = std::get_if<std::int64_t>(&id)) json = std::make_shared<Json>(*whole);
}

Value::Value(const Record& object) : json(std::make_shared<Json>(Json::value_t::object)) {
    json->get_ref<Json::object_t&>().reserve(object.size());
    for (const Field& field : object) {
        if (field.value.json) (*json)[field.name] = *field.value.json;
    }
}

Value::Value(const std::vector<Value>& list) : json(std::make_shared<Json>(Json::value_t::array)) {
    for (const Value& item : list) json->push_back(item.json ? *item.json : Json());
}

std::string to_json(const Record& record) {
    return Value(record).json->dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print_record(const Record& record, const std::string& format,
                  const std::vector<std::string>& columns) {
    if (format == "json") return print(to_json(record) + "\n");
    std::vector<std::string> names = columns;
    std::vector<std::string> cells(names.size());
    for (const auto& [name, value] : record) {
        if (!value.json || value.json->is_structured()) continue;
        if (columns.empty()) names.push_back(name);
        cells.resize(names.size());
        const auto place = std::ranges::find(names, name);
        if (place != names.end())
            cells[place - names.begin()] = csv_cell(*value.json, name == "id");
    }
    static bool has_header = false;
    if (!std::exchange(has_header, true)) print(fmt::format("{}\n", fmt::join(names, ",")));
    print(fmt::format("{}\n", fmt::join(cells, ",")));
}

}  // namespace nqueens::app
