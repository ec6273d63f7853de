#include "methods/split/join/table_cache.hpp"

namespace nqueens::split {

std::shared_ptr<const void> TableCache::get(const Key& key, const std::function<Built()>& build) {
    std::unique_lock lock(mutex_);
    std::shared_ptr<Slot>& entry = slots_[key];
    const std::shared_ptr<Slot> slot = entry ? entry : entry = std::make_shared<Slot>();
    if (slot->built.table) {
        oldest_first_.splice(oldest_first_.end(), oldest_first_, slot->age);
        return slot->built.table;
    }
    lock.unlock();

    const std::scoped_lock building(slot->building);
    if (slot->built.table) return slot->built.table;
    Built built = build();
    constexpr std::uint64_t slot_bytes = 512;
    built.bytes += slot_bytes;

    lock.lock();
    slot->age = oldest_first_.insert(oldest_first_.end(), key);
    slot->built = built;
    for (bytes_ += built.bytes; bytes_ > most_bytes_; oldest_first_.pop_front()) {
        bytes_ -= slots_.extract(oldest_first_.front()).mapped()->built.bytes;
    }
    return built.table;
}

std::uint64_t TableCache::bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

}  // namespace nqueens::split
