// Which shards to run again. A copy of a ledger that goes on as a piece of its shard keeps the
// whole shard's header, so that any piece can follow in the same file. Which piece it is has to be
// read from its name. If that says nothing, or is wrong, the shards that are named still complete
// the count.

#include "ledger/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

namespace nqueens {

std::string to_string(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

std::optional<Shard> parse_shard(std::string_view text) noexcept {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const std::optional<Total> index = parse_total(text.substr(0, slash));
    const std::optional<Total> count = parse_total(text.substr(slash + 1));
    if (!index || !count || *index >= *count || *count > max_shards) return std::nullopt;
    return Shard{static_cast<std::uint64_t>(*index), static_cast<std::uint64_t>(*count)};
}

namespace ledger {
namespace {

bool is_piece_of(Shard piece, Shard whole) { return piece != whole && whole.holds(piece); }

/// Cuts `whole` as the `started` pieces of it suggest, and visits what nobody has cut further.
void for_each_uncut(Shard whole, std::vector<Shard> started,
                    const std::function<void(Shard)>& visit) {
    std::erase_if(started, [&](Shard piece) { return !is_piece_of(piece, whole); });
    if (started.empty()) return visit(whole);
    std::set<std::uint64_t> counts;
    for (const Shard piece : started) counts.insert(piece.count);
    // The finest cut that does not merely cut up the pieces of another.
    std::uint64_t cut = *counts.begin();
    for (const std::uint64_t count : counts) {
        const auto divides = [&](std::uint64_t coarser) { return count % coarser == 0; };
        if (*std::ranges::find_if(counts, divides) == count) cut = count;
    }
    std::map<std::uint64_t, std::vector<Shard>> inside;
    for (const Shard piece : started) inside[piece.index % cut].push_back(piece);
    for (std::uint64_t index = whole.index; index < cut; index += whole.count) {
        const auto found = inside.find(index);
        for_each_uncut({index, cut}, found == inside.end() ? std::vector<Shard>() : found->second,
                       visit);
    }
}

}  // namespace

Shard piece_in_name(const std::filesystem::path& file, Shard whole) {
    constexpr std::string_view between = "-of-";
    std::string name = "." + file.stem().string();
    const std::size_t middle = name.rfind(between);
    if (middle == std::string::npos) return whole;
    name.replace(middle, between.size(), "/");
    const std::optional<Shard> piece =
        parse_shard(name.substr(name.find_last_not_of("0123456789", middle - 1) + 1));
    return piece && whole.holds(*piece) ? *piece : whole;
}

std::vector<Shard> missing_shards(const Tally& tally, const std::set<Shard>& started) {
    std::set<std::uint64_t> counts{1};
    for (const Shard shard : started) counts.insert(shard.count);
    std::set<Shard> uncut = started;
    for (const Shard piece : started) {
        for (const std::uint64_t count : counts) {
            const Shard whole{piece.index % count, count};
            if (is_piece_of(piece, whole)) uncut.erase(whole);
        }
    }

    std::set<Shard> named;
    const auto name_if_needed = [&](Shard shard) {
        for (Unit unit = shard.index; unit < tally.units(); unit += shard.count) {
            if (tally.has(unit)) continue;
            const auto holder = std::ranges::find_if(counts, [&](std::uint64_t count) {
                return named.contains({unit % count, count});
            });
            if (holder == counts.end()) named.insert(shard);
            if (holder == counts.end() || shard.count % *holder == 0) return;
        }
    };
    for (const Shard shard : uncut) name_if_needed(shard);
    for_each_uncut(Shard(), {started.begin(), started.end()}, name_if_needed);

    std::vector<Shard> shards(named.begin(), named.end());
    std::ranges::stable_sort(shards, {}, &Shard::count);
    return shards;
}

}  // namespace ledger
}  // namespace nqueens
