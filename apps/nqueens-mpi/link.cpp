#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <thread>
#include <vector>

#include "cli/command.hpp"
#include "ranks.hpp"
#include "terminal/log.hpp"

namespace nqueens::app {

cpu_set_t allowed_processors() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        std::memset(&allowed, 0xFF, sizeof allowed);
    return allowed;
}

Link::Link(int& argc, char**& argv) {
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) {
        log_error("this MPI does not support threads; use one with MPI_THREAD_SERIALIZED");
        MPI_Abort(MPI_COMM_WORLD, static_cast<int>(ExitCode::system_failure));
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    std::array<char, MPI_MAX_PROCESSOR_NAME> host{};
    int length = 0;
    MPI_Get_processor_name(host.data(), &length);
    name = fmt::format("rank {} on {}", rank, std::string_view(host.data(), length));

    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &ranks_on_node);
    const cpu_set_t own = allowed_processors();
    std::vector<cpu_set_t> all(ranks_on_node);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, node);
    MPI_Comm_free(&node);
    ranks_on_cores = static_cast<int>(std::ranges::count_if(all, [&own](cpu_set_t theirs) {
        CPU_AND(&theirs, &theirs, &own);
        return CPU_COUNT(&theirs) > 0;
    }));
}

Link::~Link() { MPI_Finalize(); }

void Link::send(int receiver, Tag tag, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, receiver, static_cast<int>(tag),
             MPI_COMM_WORLD);
}

std::optional<Message> Link::receive(std::optional<Tag> tag) {
    // MPI's own waiting spins, which would take a core from the count.
    using std::chrono::microseconds;
    for (microseconds nap(250); nap <= microseconds(4000); nap *= 2) {
        if (std::optional<Message> message = poll(tag)) return message;
        std::this_thread::sleep_for(nap);
    }
    return std::nullopt;
}

std::optional<Message> Link::poll(std::optional<Tag> tag) {
    const std::scoped_lock lock(mutex_);
    int arrived = 0;
    MPI_Status status;
    // A probe that finds nothing lets MPI take in what is on the wire, for the next to find.
    for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
        MPI_Iprobe(MPI_ANY_SOURCE, tag ? static_cast<int>(*tag) : MPI_ANY_TAG, MPI_COMM_WORLD,
                   &arrived, &status);
    }
    if (arrived == 0) return std::nullopt;
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG), std::string(length, ' ')};
    MPI_Recv(message.text.data(), length, MPI_CHAR, status.MPI_SOURCE, status.MPI_TAG,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
}

}  // namespace nqueens::app
