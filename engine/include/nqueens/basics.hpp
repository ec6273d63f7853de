#pragma once

// The limits and small types that the other headers share.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace nqueens {

/// The largest board that the backtracker and the colour split count.
inline constexpr int max_count_size = 32;
/// The largest board with queens or blocks, and the largest to list or trace.
inline constexpr int max_search_size = 64;
/// The largest empty board to solve, and the most columns to check.
inline constexpr int max_columns_size = 100'000'000;

enum class Method {
    automatic,  ///< The fastest for the board. It looks at nothing else, and no clock.
    backtrack,  ///< First-two-row prefixes and a bitboard search.
    split,      ///< The colour split, which multiplies counts instead of visiting solutions.
    sparse,     ///< The fewest-choices search, for heavily blocked boards.
};

/// The method's name on the command line: "auto", "backtrack", "split" or "sparse".
[[nodiscard]] std::string_view to_string(Method method) noexcept;

struct Progress {
    double fraction = 0;  ///< The share of the work that is done, by weight, from 0 to 1.
    double elapsed_seconds = 0;
    std::optional<double> seconds_left;  ///< An estimate, once there is anything to go by.
};

inline constexpr std::uint64_t max_shards = 1'000'000;

/// Share `index` of `count`: the units whose number leaves that remainder. So 3/4 is 3/8 and 7/8.
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;

    [[nodiscard]] bool holds(std::uint64_t unit) const noexcept { return unit % count == index; }
    [[nodiscard]] bool holds(Shard piece) const noexcept {
        return piece.count % count == 0 && holds(piece.index);
    }
    friend auto operator<=>(const Shard&, const Shard&) = default;
};

/// "I/K".
[[nodiscard]] std::string to_string(Shard shard);

/// Reads "I/K" in decimal. Gives nothing unless 0 <= I < K <= `max_shards`.
[[nodiscard]] std::optional<Shard> parse_shard(std::string_view text) noexcept;

/// Why a listing or a trace ended.
enum class Ending {
    exhausted,  ///< The whole search was done.
    declined,   ///< The callback returned false.
    stopped,    ///< The stop token was triggered.
};

}  // namespace nqueens
