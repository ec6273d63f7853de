// A JSON board is an object with the keys that we write, and `id`. nlohmann's parser takes the text
// straight from the input, and hands over one value at a time, since a list may be a gigabyte.

#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

/// The keys that make a board come first. The values of the last two may be anything.
constexpr auto keys = std::to_array<std::string_view>(
    {"n",          "base",    "columns",  "queens",   "blocks",    "id",          "count",
     "method",     "status",  "solvable", "source",   "form",      "kernel",      "device",
     "threads",    "seconds", "plan",     "unique",   "symmetric", "verified_by", "units",
     "units_done", "shard",   "classes",  "by_square"});
enum Key : std::size_t { n, base, columns, queens, blocks, id, count, method, status, solvable };
/// For each of the first, how many brackets its numbers are in, and the same in words.
constexpr std::array depths{1, 1, 2, 3, 3};
constexpr std::array needs{"a string or a number", "a whole number", "a list of whole numbers",
                           "a list of pairs"};

/// The input's characters, for the parser.
struct Characters : std::iterator_traits<std::istream_iterator<char>> {
    char operator*() const { return in->rest.front(); }
    Characters& operator++() { return in->rest.remove_prefix(1), *this; }
    bool operator!=(const Characters& /*end*/) const {
        return !in->rest.empty() || in->skip("", true) != 0;
    }
    Input* in;
};

/// The parser's listener. It notes the first fault and goes on, to get past the object.
struct Members {
    bool key(std::string& text) {
        if (depth > 1) return true;
        std::ranges::transform(text, text.begin(), lower);
        at = std::ranges::find(keys, text) - keys.begin();
        if (fault.empty() && (at == keys.size() || std::exchange(has[at], true)))
            fault = quote(text) + (at == keys.size() ? " is no key of a board" : " is given twice");
        return true;
    }
    bool number_unsigned(std::uint64_t value) {
        if (at >= id) return value > INT64_MAX ? null() : identify(std::int64_t(value));
        const std::size_t taken = numbers[at].size();
        if (taken > 2000) in.limit_rows(taken / (at == blocks ? 2000 : 2), max_columns_size);
        if (at == columns) numbers[at].reserve(32);
        numbers[at].push_back(static_cast<int>(std::min<std::uint64_t>(value, 1'000'000'000)));
        return allow(depth == depths[at]);
    }
    bool number_float(double value, const std::string& /*text*/) {
        const bool is_whole = value >= 0 && value < 1e15 && value == std::floor(value);
        return is_whole ? number_unsigned(static_cast<std::uint64_t>(value)) : null();
    }
    bool number_integer(std::int64_t value) { return identify(value); }
    bool string(std::string& value) { return identify(value); }
    bool boolean(bool /*value*/) { return null(); }
    bool binary(nlohmann::json::binary_t& /*value*/) { return null(); }
    bool null() { return allow(at > id); }
    bool start_object(std::size_t /*size*/) { return open(depth == 0); }
    bool start_array(std::size_t /*size*/) { return open(at < id && depth < depths[at]); }
    bool end_object() { return depth-- > 0; }
    bool end_array() {
        return allow(depth-- != 3 || at >= id || numbers[at].size() == 2 * ++pairs[at]);
    }
    bool parse_error(std::size_t /*at*/, const std::string& /*text*/, const std::exception& error) {
        const std::string_view cause = error.what();
        in.fail_here("bad JSON: " + printable(cause.substr(cause.find(" - ") + 3, 100)));
    }

    bool identify(BoardId value) { return at == id ? (board_id = std::move(value), true) : null(); }
    bool open(bool is_expected) {
        if (++depth > 8) in.give_up("the lists are nested too deeply");
        return allow(is_expected || at + 2 >= keys.size());
    }
    bool allow(bool is_right) {
        if (!is_right && fault.empty())
            fault = fmt::format("'{}' needs {}", keys[at], needs[at < id ? depths[at] : 0]);
        return true;
    }

    Input& in;
    int depth = 0;
    std::size_t at = keys.size();  ///< The key whose value is being read.
    std::array<bool, keys.size()> has{};
    std::array<std::vector<int>, id> numbers{};
    std::array<std::size_t, id> pairs{};
    BoardId board_id{};
    std::string fault{};
};

Found board_of(const Input& in, Members& members) {
    auto& [sizes, bases, listed, placed, blocked] = members.numbers;
    const auto& has = members.has;
    in.require(members.fault.empty(), "{}", members.fault);
    in.require(!(has[status] || has[solvable]) || has[columns] || has[method], "this has no board");
    const int rows = static_cast<int>(listed.size());
    in.require(has[n] || rows > 0, "the board has no size; give it as \"n\"");
    const int size = has[n] ? sizes[0] : rows;
    in.require(!has[columns] || size == rows, "n is {}, but there are {} columns", size, rows);
    in.require(!has[base] || bases[0] < 2, "'base' needs 0 or 1");
    // `count` always writes from 0.
    const int told = has[count] || has[method] ? 0 : in.options.base.value_or(0);
    const int from = has[base] ? bases[0] : rows > 0 ? base_of(in, listed, rows, told) : told;
    if (has[columns] && placed.empty() && blocked.empty())
        return of_columns(in, BoardForm::json, std::move(listed), from);
    for (int row = 0; row < rows; ++row) placed.insert(placed.end(), {row + from, listed[row]});
    return of_pairs(in, BoardForm::json, size, std::move(placed), std::move(blocked), from);
}

}  // namespace

bool starts_json(std::string_view text) {
    return take_start(text, "{") && (has_only(text, is_blank) || first_token(text).is("\"'"));
}

Found read_json(Input& in, const std::function<void()>& after) {
    Members members{in};
    in.closers += '}';
    const Characters all{{}, &in};
    nlohmann::json::sax_parse(all, all, &members, nlohmann::json::input_format_t::json, false);
    in.closers.pop_back();
    after();
    Found found = board_of(in, members);
    found.id = std::move(members.board_id);
    return found;
}

}  // namespace nqueens::reading
