#include "ledger/header.hpp"

#include <nlohmann/json.hpp>

#include <charconv>

#include "base/refuse.hpp"
#include "ledger/record.hpp"

namespace nqueens::ledger {
namespace {

/// Every format, present and future, opens with these bytes and its version.
constexpr std::string_view opening = R"({"format":"nqueens-ledger","version":)";

constexpr std::uint64_t format_version = 1;

using Fields = nlohmann::ordered_json;

Fields job_fields(const Header& header) {
    const auto pairs = [](const std::vector<Square>& squares) {
        Fields list = Fields::array();
        for (const auto [row, column] : squares) list.push_back({row, column});
        return list;
    };
    return {{"format", "nqueens-ledger"},
            {"version", format_version},
            {"n", header.board.size()},
            {"queens", pairs(header.board.queens())},
            {"blocks", pairs(header.board.blocks())},
            {"plan", header.plan},
            {"units", header.units}};
}

/// The text up to the closing brace, which is what a hash covers.
std::string open_text(const Fields& fields) {
    const std::string text = fields.dump();
    return text.substr(0, text.size() - 1);
}

/// Converting a fraction or a huge number to an integer would be undefined.
std::uint64_t whole_number(const Fields& value) {
    return value.get_ref<const Fields::number_unsigned_t&>();
}

/// Lenient, because the caller compares the line with what these fields would write.
std::optional<Header> read_fields(std::string_view line) try {
    const auto json = Fields::parse(line);
    const auto square = [](const Fields& pair) {
        return Square{static_cast<int>(whole_number(pair.at(0))),
                      static_cast<int>(whole_number(pair.at(1)))};
    };
    const std::uint64_t size = whole_number(json.at("n"));
    const std::optional<Shard> shard = parse_shard(json.at("shard").get<std::string>());
    if (size > max_search_size || !shard) return std::nullopt;
    Header header{Board(static_cast<int>(size)), json.at("plan").get<std::string>(),
                  whole_number(json.at("units")), *shard};
    for (const auto& pair : json.at("queens")) header.board.place(square(pair));
    for (const auto& pair : json.at("blocks")) header.board.block(square(pair));
    return header;
} catch (const Fields::exception&) {
    return std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

std::string Header::fingerprint() const { return checksum(open_text(job_fields(*this))); }

std::string Header::line() const {
    Fields fields = job_fields(*this);
    fields["fingerprint"] = fingerprint();
    fields["shard"] = to_string(shard);
    return sealed(fingerprint(), open_text(fields));
}

Header parse_header(std::string_view line, const std::string& source) {
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
        refuse("{} is UTF-16 text; if it was a ledger, save it as UTF-8", source);
    }
    if (!line.starts_with(opening)) {
        refuse("{} is not a ledger, as it does not start with one's header; name another file",
               source);
    }
    if (line.find("}\r{") != std::string_view::npos) {
        refuse(
            "{} ends its lines with a bare carriage return; save it with Unix or Windows line ends",
            source);
    }
    std::uint64_t version = 0;
    std::from_chars(line.data() + opening.size(), line.data() + line.size(), version);
    if (version > format_version) {
        refuse(
            "{} is in ledger format {}, and this release reads up to {}; use a "
            "newer nqueens",
            source, version, format_version);
    }
    const std::optional<Header> header = read_fields(line);
    if (header && header->line() == line) return *header;
    throw_error(ErrorCode::damaged,
                "{}:1: the header is damaged; replace it with the first line of a new ledger of "
                "the same count",
                source);
}

std::string describe(const Board& board) {
    if (board.is_empty()) return fmt::format("N = {}", board.size());
    const std::size_t queens = board.queens().size();
    const std::size_t blocks = board.blocks().size();
    return fmt::format("N = {} with {} queen{} and {} block{}", board.size(), queens,
                       queens == 1 ? "" : "s", blocks, blocks == 1 ? "" : "s");
}

}  // namespace nqueens::ledger
