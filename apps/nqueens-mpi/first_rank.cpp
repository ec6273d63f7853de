#include <fmt/format.h>

#include <sstream>

#include "nqueens/cluster.hpp"
#include "ranks.hpp"
#include "terminal/log.hpp"

namespace nqueens::app {
namespace {

std::string hand_out(Coordinator& coordinator, int wanted) {
    std::string units;
    for (; wanted > 0; --wanted) {
        const std::optional<std::uint64_t> unit = coordinator.next_unit();
        if (!unit) break;
        units += fmt::format("{} ", *unit);
    }
    return units;
}

Error failure_in(const std::string& text) {
    std::istringstream words(text);
    int code = 0;
    int reason = 0;
    std::string message;
    std::getline((words >> code >> reason).ignore(), message, '\0');
    return {static_cast<ErrorCode>(code), message, static_cast<Reason>(reason)};
}

/// Gives the number of threads that the workers used.
int serve(Link& link, Coordinator& coordinator, const CountOptions& options) {
    const auto tell_all = [&link](Tag tag, const std::string& text) {
        for (int rank = 1; rank < link.ranks; ++rank) link.send(rank, tag, text);
    };
    tell_all(Tag::job,
             fmt::format("{} {} {:d} {}\n{}\n{}", options.threads.value_or(0),
                         options.max_memory_bytes.value_or(0), log_level() == LogLevel::quiet,
                         options.device, options.kernel, coordinator.job()));
    int threads = 0;
    bool told_to_stop = false;
    for (int working = link.ranks - 1; working > 0;) {
        if (!told_to_stop && coordinator.stop_token().stop_requested()) {
            tell_all(Tag::stop, "");
            told_to_stop = true;
        }
        const std::optional<Message> message = link.receive();
        if (!message) continue;
        const auto& [sender, tag, text] = *message;
        if (tag == Tag::ask) link.send(sender, Tag::units, hand_out(coordinator, std::stoi(text)));
        if (tag == Tag::result) coordinator.record(text);
        if (tag == Tag::start) log_timed(text);
        if (tag == Tag::failure) coordinator.fail(failure_in(text));
        if (tag == Tag::done) {
            threads += std::stoi(text);
            --working;
        }
    }
    return threads;
}

}  // namespace

CountResult count_on_all_ranks(Link& link, const Board& board, const CountOptions& options) {
    int other_threads = 0;
    CountOptions own = options;
    take_share_of_node(link, own.threads, own.max_memory_bytes);
    CountResult result = count(board, own, [&](Coordinator& coordinator) {
        warn_if_pinned(link, options.threads);
        other_threads = serve(link, coordinator, options);
    });
    result.threads += other_threads;
    return result;
}

}  // namespace nqueens::app
