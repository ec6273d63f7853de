#include "listing/list_jobs.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/stop.hpp"
#include "listing/prefix_search.hpp"
#include "listing/prefixes.hpp"
#include "methods/turns/turn_search.hpp"
#include "run/thread.hpp"

namespace nqueens::listing {
namespace {

// A job hands its solutions on in pieces of this size, so that the lock is seldom taken.
constexpr std::size_t piece_bytes = 16384;

bool is_least_of_class(std::span<const std::uint8_t> column_of) {
    const int last = static_cast<int>(column_of.size()) - 1;
    std::array<std::uint8_t, max_search_size> rows;
    for (int row = 0; row <= last; ++row) rows[column_of[row]] = row;
    // Each of the eight images reads the columns by row or the rows by column, from either end,
    // and counts them from either side.
    for (int image = 1; image < 8; ++image) {
        const std::uint8_t* const read = (image & 4) != 0 ? rows.data() : column_of.data();
        for (int row = 0; row <= last; ++row) {
            const int found = read[(image & 2) != 0 ? last - row : row];
            const int column = (image & 1) != 0 ? last - found : found;
            if (column < column_of[row]) return false;
            if (column > column_of[row]) break;
        }
    }
    return true;
}

/// The job that writes what `search(on_solution, stop)` visits.
template <class Search>
OrderedJob job_of(Search search, bool unique) {
    return
        [search = std::move(search), unique](const WriteBytes& write, const std::stop_token& stop) {
            std::array<std::uint8_t, piece_bytes + max_search_size> piece;
            std::size_t used = 0;
            const auto collect = [&](std::span<const std::uint8_t> solution) {
                if (unique && !is_least_of_class(solution)) return;
                std::ranges::copy(solution, &piece[used]);
                used += solution.size();
                if (used >= piece_bytes) write({piece.data(), std::exchange(used, 0)});
            };
            search(collect, stop);
            if (used > 0) write({piece.data(), used});
        };
}

}  // namespace

NextJob plain_jobs(const OpenSquares& open, bool unique, Kernel kernel, Skipper& skipper) {
    Prefixes prefixes(open, unique);
    const PrefixSearch search(kernel);
    std::optional<OpenSquares> first;
    with_ample_stack([&] { first = skipper.first_prefix(prefixes, search); });
    return [=](const std::stop_token& stop) mutable -> OrderedJob {
        std::optional<OpenSquares> next = first ? std::exchange(first, {}) : prefixes.next(stop);
        if (!next) return nullptr;
        return job_of(
            [search, prefix = std::move(*next)](const auto& on_solution, const auto& halt) {
                search.visit(prefix, on_solution, halt);
            },
            unique);
    };
}

NextJob symmetric_jobs(const OpenSquares& open, bool unique, Symmetry turn) {
    const auto search = std::make_shared<const TurnSearch>(open, turn);
    std::vector<TurnSearch::Node> waiting(1);  // the next is last
    return [=](const std::stop_token& stop) mutable -> OrderedJob {
        while (!waiting.empty()) {
            throw_if_stopped(stop);
            const TurnSearch::Node node = waiting.back();
            waiting.pop_back();
            if (search->is_short(node)) {
                return job_of(
                    [search, node](const auto& on_solution, const auto& halt) {
                        search->visit(node, on_solution, halt);
                    },
                    unique);
            }
            const std::vector<TurnSearch::Node> children = search->children(node);
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        }
        return nullptr;
    };
}

}  // namespace nqueens::listing
