#include "methods/split/join/join_executor.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace nqueens::split {
namespace {

/// Asks for huge pages under this thread's next allocations, as faulting small ones in is 7% of a
/// count of N = 18. glibc maps a block this large apart the first time, and after that takes it
/// from the heap, which keeps it. With another allocator this does nothing.
void advise_huge_pages(std::uint64_t bytes) {
    constexpr std::uint64_t least = 4 << 20, most = 24 << 20;
    if (bytes < least) return;
    bytes = std::min(bytes, most);
    for (int time = 0; time < 2; ++time) {
        char* const block = static_cast<char*>(std::malloc(bytes));
        if (block == nullptr) return;
        const std::size_t to_page = -reinterpret_cast<std::uintptr_t>(block) % getpagesize();
        madvise(block + to_page, bytes - to_page - getpagesize(), MADV_HUGEPAGE);
        std::free(block);
    }
}

}  // namespace

double JoinExecutor::share_out(Resources offered, double thread_bytes, double wanted_cache_bytes) {
    // The program itself, and the families of the largest board.
    constexpr double base_bytes = 16 << 20;
    // The allocator keeps some of what the cache lets go: 40% more over a whole run of N = 22.
    constexpr double overhead = 1.5;
    const double room = static_cast<double>(offered.memory_bytes) - base_bytes;
    const double threads = std::clamp<double>(std::floor(room / thread_bytes), 1, offered.threads);
    const double bytes =
        std::clamp((room - threads * thread_bytes) / overhead, 0.0,
                   std::min(wanted_cache_bytes, threads * most_cache_bytes_per_thread));
    resources_ = {
        static_cast<int>(threads),
        static_cast<std::uint64_t>(base_bytes + threads * thread_bytes + overhead * bytes)};
    cache_ = std::make_unique<TableCache>(static_cast<std::uint64_t>(bytes));
    cache_bytes_per_thread_ = static_cast<std::uint64_t>(overhead * bytes / threads);
    return bytes;
}

void JoinExecutor::lend(const Work& work, const std::stop_token& stop) const {
    Joiner joiner{kernel_, *cache_, narrow_cell_limit_, stop};
    if (std::unique_lock lock(mutex_); !idle_.empty()) {
        joiner.workspace = std::move(idle_.back());
        idle_.pop_back();
    } else {
        lock.unlock();
        advise_huge_pages(cache_bytes_per_thread_);
    }
    work(joiner);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(joiner.workspace));
}

Total JoinExecutor::sum_that_fits(Unit unit, std::uint64_t part, Joiner& joiner) const try {
    return sum(unit, part, joiner, false);
} catch (const CellOverflow&) {
    return sum(unit, part, joiner, true);
}

Total JoinExecutor::value(Unit unit, std::uint64_t part, const std::stop_token& stop) const {
    Total found = 0;
    lend([&](Joiner& joiner) { found = sum_that_fits(unit, part, joiner); }, stop);
    return found;
}

void JoinExecutor::prepare(std::uint64_t index, const std::stop_token& stop) const {
    lend(preparations_[index], stop);
}

double JoinExecutor::seconds_of(const Work& work, By<Role, double> shares,
                                const std::stop_token& stop) const {
    double seconds = 0;
    const auto timed = [&](Joiner& joiner) {
        const CpuTimer timer(seconds);
        work(joiner);
        for (const Role role : {Role::table, Role::probes})
            seconds -= (1 - shares[role]) * joiner.building_seconds[role];
    };
    lend(timed, stop);
    return seconds;
}

}  // namespace nqueens::split
