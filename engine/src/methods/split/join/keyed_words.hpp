#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "methods/split/join/cells.hpp"

namespace nqueens::split {

/// Words that each have a *key*, a bit for each of some diagonals, as a kernel filters them.
struct KeyedWords {
    /// The widest kernel reads and writes this many at once, so both fields have as many more. What
    /// passes a filter there is kept with the rest.
    static constexpr std::size_t padding = 16;

    const std::uint32_t* keys = nullptr;
    const std::uint32_t* words = nullptr;
    std::size_t size = 0;
};

/// Where a kernel puts what passes a filter.
class KeptWords {
  public:
    /// Makes room for `count`, and for the padding of two lists. Keeps no content.
    void make_room(std::size_t count) {
        if (count + 2 * KeyedWords::padding <= room()) return;
        // The odd size keeps the two fields out of each other's cache sets.
        storage_.assign(2 * (round_up(count, 1024) + 336), 0);
    }
    /// Ends the list with keys that have every diagonal, which any filter drops.
    KeyedWords close(std::size_t size) noexcept {
        std::fill_n(keys() + size, KeyedWords::padding, UINT32_MAX);
        return {keys(), keys() + room(), size};
    }

    /// The words start `room` further.
    [[nodiscard]] std::uint32_t* keys() noexcept { return storage_.data(); }
    [[nodiscard]] std::size_t room() const noexcept { return storage_.size() / 2; }

  private:
    std::vector<std::uint32_t> storage_;
};

}  // namespace nqueens::split
