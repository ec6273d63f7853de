#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>
#include <vector>

namespace nqueens::split {

/// Read-only tables that threads share. Each is built by the first thread to ask, while others that
/// want it wait. Past the byte limit the least recently used go, once their last reader is done.
class TableCache {
  public:
    /// All that a table depends on, besides its type.
    using Name = std::vector<int>;

    explicit TableCache(std::uint64_t most_bytes) : most_bytes_(most_bytes) {}

    /// If `build` throws, the next thread to ask builds again.
    template <class Table, class Build>
    [[nodiscard]] std::shared_ptr<const Table> get(Name name, const Build& build) {
        auto found =
            std::static_pointer_cast<const Table>(get({typeid(Table), std::move(name)}, [&] {
                auto table = std::make_shared<const Table>(build());
                return Built{table, table->bytes()};
            }));
        if (on_get) on_get(found.get());
        return found;
    }

    /// False while a thread is building the table, and nothing if none has begun.
    template <class Table>
    [[nodiscard]] std::optional<bool> is_built(Name name) const {
        const std::scoped_lock lock(mutex_);
        const auto found = slots_.find({typeid(Table), std::move(name)});
        if (found == slots_.end()) return std::nullopt;
        return found->second->built.table != nullptr;
    }

    [[nodiscard]] std::uint64_t bytes() const;

    /// If set, is told of each table that is given out, so that a run can be simulated.
    std::function<void(const void* table)> on_get;

  private:
    using Key = std::pair<std::type_index, Name>;
    struct Built {
        std::shared_ptr<const void> table;
        std::uint64_t bytes = 0;
    };
    struct Slot {
        std::mutex building;
        Built built;  ///< Written under both locks, and so read under either.
        std::list<Key>::iterator age;
    };

    std::shared_ptr<const void> get(const Key& key, const std::function<Built()>& build);

    const std::uint64_t most_bytes_;
    mutable std::mutex mutex_;
    std::map<Key, std::shared_ptr<Slot>> slots_;
    std::list<Key> oldest_first_;  ///< The slots that are built.
    std::uint64_t bytes_ = 0;
};

}  // namespace nqueens::split
