#pragma once

#include <optional>

#include "link.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

/// Rank 0's part in one count. The result's threads are those of all the ranks.
[[nodiscard]] CountResult count_on_all_ranks(Link& link, const Board& board,
                                             const CountOptions& options);

/// The whole life of any other rank.
void work_until_dismissed(Link& link);

/// Fills in what the user left open, so that the ranks of one node share its cores and memory.
void take_share_of_node(const Link& link, std::optional<int>& threads,
                        std::optional<std::uint64_t>& memory_bytes);

/// Warns if this rank may use only one core while others idle, unless one thread was asked for.
void warn_if_pinned(const Link& link, std::optional<int> threads);

}  // namespace nqueens::app
