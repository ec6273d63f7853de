#include "ledger/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

/// A copy of a ledger that goes on as a piece of its shard keeps the whole one's header. So a cut
/// shows only as several ledgers of one shard, and a piece of it that is done.
std::set<Shard> started_shards(const Tally& tally, const std::multiset<Shard>& ledgers) {
    const auto is_done = [&](Shard shard) { return tally.done_in(shard) == tally.units_in(shard); };
    std::set<Shard> started;
    for (const Shard shard : ledgers) {
        const std::uint64_t copies = ledgers.count(shard);
        if (!started.insert(shard).second || copies == 1 || is_done(shard)) continue;
        const std::size_t before = started.size();
        for (std::uint64_t cuts = 2; cuts <= copies + 1 && started.size() == before; ++cuts) {
            Shard piece{shard.index, shard.count * cuts};
            for (; piece.index < piece.count && piece.count <= max_shards;
                 piece.index += shard.count) {
                if (tally.units_in(piece) > 0 && is_done(piece)) started.insert(piece);
            }
        }
    }
    return started;
}

}  // namespace

std::vector<Shard> missing_shards(const Tally& tally, const std::multiset<Shard>& ledgers) {
    const std::set<Shard> started = started_shards(tally, ledgers);
    std::set<std::uint64_t> counts{1};
    for (const Shard shard : started) counts.insert(shard.count);
    std::set<Shard> uncut = started;
    for (const Shard piece : started) {
        for (const std::uint64_t count : counts) {
            const Shard whole{piece.index % count, count};
            if (whole != piece && whole.holds(piece)) uncut.erase(whole);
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
    const std::uint64_t finest = *counts.rbegin();
    for (std::uint64_t index = 0; index < finest; ++index) name_if_needed({index, finest});

    std::vector<Shard> shards(named.begin(), named.end());
    std::ranges::stable_sort(shards, {}, &Shard::count);
    return shards;
}

}  // namespace ledger
}  // namespace nqueens
