#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "methods/split/join/join_kernel.hpp"

namespace nqueens::split {

/// Finds the words of a list that avoid one key after another. Both joins take their keys in an
/// order in which neighbours have diagonals in common. So what avoids those is kept on a stack,
/// where each level is filtered from the one below.
class FilterStack {
  public:
    void start(KeyedWords all) noexcept {
        depth_ = 0;
        levels_[0].kept = all;
    }

    /// `shared` are diagonals of `key` that later keys have too. Each gets a level, from the
    /// highest. The words are valid until the next call.
    KeyedWords avoiding(const JoinKernel& kernel, std::uint32_t key, std::uint32_t shared = 0) {
        while ((levels_[depth_].avoided & ~key) != 0) --depth_;
        while (levels_[depth_].avoided != key) {
            const Level& below = levels_[depth_];
            Level& level = levels_[++depth_];
            const std::uint32_t next = std::bit_floor(shared & ~below.avoided);
            level.avoided = next != 0 ? below.avoided | next : key;
            // The odd size keeps the keys and the words out of each other's cache sets.
            const std::size_t room = round_up(below.kept.size, 1024) + 336;
            if (level.storage.size() < 2 * room) level.storage.assign(2 * room, 0);
            std::uint32_t* const keys = level.storage.data();
            level.kept = {keys, keys + room,
                          kernel.keep_avoiding(below.kept, level.avoided, keys, room)};
            // Any filter drops a key that has every diagonal.
            std::fill_n(keys + level.kept.size, KeyedWords::padding, UINT32_MAX);
        }
        return levels_[depth_].kept;
    }

  private:
    struct Level {
        std::uint32_t avoided = 0;
        KeyedWords kept;
        std::vector<std::uint32_t> storage;
    };

    std::array<Level, 33> levels_;  ///< Each avoids at least one diagonal more.
    std::size_t depth_ = 0;
};

}  // namespace nqueens::split
