#pragma once

#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "methods/split/join/keyed_words.hpp"

namespace nqueens::split {

/// Memory that a thread keeps from part to part, as fresh pages cost more than a short part.
struct Workspace {
    template <class Cell>
    using Matrices = By<Colour, std::vector<Cell>>;

    std::tuple<Matrices<NarrowCell>, Matrices<WideCell>> cells;
    std::vector<KeptWords> filtered;
    std::vector<NarrowCell> spare;
};

/// Lends workspaces to any threads.
class Workspaces {
  public:
    template <class Use>
    auto lend(const Use& use) {
        Workspace workspace;
        if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
            workspace = std::move(idle_.back());
            idle_.pop_back();
        }
        const auto result = use(workspace);
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(workspace));
        return result;
    }

  private:
    std::mutex mutex_;
    std::vector<Workspace> idle_;
};

/// Room for `count` cells, from the start of a cache line, and for a line more. They hold whatever
/// they held.
template <class Cell>
[[nodiscard]] Cell* room_for(std::size_t count, std::vector<Cell>& storage) {
    constexpr std::size_t line = 64;
    if (storage.size() < count + line) {
        storage = std::vector<Cell>();
        storage.resize(count + line);
    }
    return storage.data() + -reinterpret_cast<std::uintptr_t>(storage.data()) % line / sizeof(Cell);
}

/// The same for one colour's cells, all zero.
template <class Cell>
[[nodiscard]] Cell* zeroed_cells(std::size_t count, Colour colour, Workspace& workspace) {
    Cell* const cells =
        room_for(count, std::get<Workspace::Matrices<Cell>>(workspace.cells)[colour]);
    std::fill_n(cells, count, 0);
    return cells;
}

}  // namespace nqueens::split
