#include "ledger/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <vector>

#include "ledger/checksum.hpp"

namespace nqueens::ledger {
namespace {

/// Every format, present and future, opens with these bytes and its version.
constexpr std::string_view opening = R"({"format":"nqueens-ledger","version":)";
constexpr std::uint64_t format_version = 1;

std::vector<std::string> as_pairs(const std::vector<Square>& squares) {
    std::vector<std::string> pairs;
    pairs.reserve(squares.size());
    for (const auto [row, column] : squares) pairs.push_back(fmt::format("[{},{}]", row, column));
    return pairs;
}

std::string job_text(const Header& header) {
    return fmt::format(R"({}{},"n":{},"queens":[{}],"blocks":[{}],"plan":"{}","units":{})", opening,
                       format_version, header.board.size(),
                       fmt::join(as_pairs(header.board.queens()), ","),
                       fmt::join(as_pairs(header.board.blocks()), ","), header.plan, header.units);
}

/// Converting a fraction or a huge number to an integer would be undefined.
std::uint64_t whole_number(const nlohmann::json& value) {
    return value.get_ref<const nlohmann::json::number_unsigned_t&>();
}

/// Lenient, because the caller compares the line with what these fields would write.
std::optional<Header> read_fields(std::string_view line) try {
    const auto json = nlohmann::json::parse(line);
    const auto square = [](const nlohmann::json& pair) {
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
} catch (const nlohmann::json::exception&) {
    return std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

std::string Header::fingerprint() const { return checksum(job_text(*this)); }

std::string Header::line() const {
    return sealed(fingerprint(), fmt::format(R"({},"fingerprint":"{}","shard":"{}")",
                                             job_text(*this), fingerprint(), to_string(shard)));
}

Header parse_header(std::string_view line, const std::string& source) {
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
        throw Error(ErrorCode::bad_input,
                    source + " is UTF-16 text; if it was a ledger, save it as UTF-8");
    }
    if (!line.starts_with(opening)) {
        throw Error(ErrorCode::bad_input,
                    source +
                        " is not a ledger, as it does not start with a ledger's header; "
                        "name another file");
    }
    if (line.find("}\r{") != std::string_view::npos) {
        throw Error(ErrorCode::bad_input, source +
                                              " ends its lines with a bare carriage return; save "
                                              "it with Unix or Windows line ends");
    }
    std::uint64_t version = 0;
    std::from_chars(line.data() + opening.size(), line.data() + line.size(), version);
    if (version > format_version) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} is in ledger format {}, and this release reads up to {}; use a "
                                "newer nqueens",
                                source, version, format_version));
    }
    const std::optional<Header> header = read_fields(line);
    if (header && header->line() == line) return *header;
    throw Error(ErrorCode::damaged,
                source +
                    ":1: the header is damaged; replace it with the first line of a new "
                    "ledger of the same count");
}

std::string describe(const Board& board) {
    if (board.is_empty()) return fmt::format("N = {}", board.size());
    const std::size_t queens = board.queens().size();
    const std::size_t blocks = board.blocks().size();
    return fmt::format("N = {} with {} queen{} and {} block{}", board.size(), queens,
                       queens == 1 ? "" : "s", blocks, blocks == 1 ? "" : "s");
}

}  // namespace nqueens::ledger
