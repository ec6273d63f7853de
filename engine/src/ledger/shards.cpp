// Which shards to run again. A copy of a ledger that goes on as a piece of its shard keeps the
// whole shard's header, so that any piece can follow in the same file. Which piece it is has to be
// read from its name, or from the units that it alone holds. A wrong guess still names shards that
// complete the count.

#include "ledger/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "ledger/load.hpp"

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

/// 9/16 for "9-of-16.ledger" or "q24-9-of-16.ledger".
std::optional<Shard> shard_in_name(const std::filesystem::path& file) {
    constexpr std::string_view between = "-of-";
    std::string name = "." + file.stem().string();
    const std::size_t middle = name.rfind(between);
    if (middle == std::string::npos) return std::nullopt;
    name.replace(middle, between.size(), "/");
    return parse_shard(name.substr(name.find_last_not_of("0123456789", middle - 1) + 1));
}

/// For each of the `copies`, the finest shard that holds all the units that no other copy has.
std::vector<Shard> shards_in_records(std::span<const std::filesystem::path> copies,
                                     const Header& job, const std::stop_token& stop) {
    // Fewer are too likely to lie in one piece by chance.
    constexpr std::size_t least_units = 3;
    std::unordered_map<Unit, const std::filesystem::path*> only_holder;
    for_each_line(copies, job, {.stop = stop}, [&](const Reader::Line& line, Place place) {
        if (line.kind != Reader::Kind::record) return;
        const auto holder = only_holder.try_emplace(line.record.unit, place.file).first;
        if (holder->second != place.file) holder->second = nullptr;
    });
    std::map<const std::filesystem::path*, std::set<Unit>> own_units;
    for (const auto& [unit, file] : only_holder) {
        if (file != nullptr) own_units[file].insert(unit);
    }
    std::vector<Shard> shards;
    for (const auto& [file, units] : own_units) {
        const Unit first = *units.begin();
        Unit step = 0;
        for (const Unit unit : units) step = std::gcd(step, unit - first);
        if (units.size() >= least_units && step <= max_shards)
            shards.push_back({first % step, step});
    }
    return shards;
}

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

std::set<Shard> started_shards(std::span<const std::filesystem::path> files,
                               std::span<const Shard> shards, const Header& job, const Tally& tally,
                               const std::stop_token& stop) {
    std::map<Shard, std::vector<std::filesystem::path>> copies;
    for (std::size_t i = 0; i < files.size(); ++i) copies[shards[i]].push_back(files[i]);
    std::set<Shard> started(shards.begin(), shards.end());
    for (const auto& [whole, paths] : copies) {
        if (tally.done_in(whole) == tally.units_in(whole)) continue;
        std::vector<Shard> pieces;
        for (const auto& path : paths) pieces.push_back(shard_in_name(path).value_or(whole));
        const auto is_no_piece = [of = whole](Shard piece) { return !is_piece_of(piece, of); };
        if (paths.size() > 1 && std::ranges::all_of(pieces, is_no_piece)) {
            pieces = shards_in_records(paths, job, stop);
        }
        std::erase_if(pieces, is_no_piece);
        started.insert(pieces.begin(), pieces.end());
    }
    return started;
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
