#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <sstream>
#include <thread>

#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "nqueens/cluster.hpp"
#include "nqueens/machine.hpp"
#include "ranks.hpp"
#include "terminal/log.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

/// A rank's side of the traffic in units and results.
class Supply {
  public:
    explicit Supply(Link& link) : link_(link) {}

    std::optional<std::uint64_t> next_unit() {
        std::uint64_t unit = 0;
        if (batch_ >> unit) return unit;
        link_.send(0, Tag::ask, std::to_string(batch_size()));
        std::optional<Message> answer;
        while (!answer) answer = link_.receive(Tag::units);
        batch_ = std::istringstream(answer->text);
        return batch_ >> unit ? std::optional(unit) : std::nullopt;
    }

    void send_result(const std::string& line) {
        link_.send(0, Tag::result, line);
        ++finished_;
    }

  private:
    using Clock = std::chrono::steady_clock;

    /// What this rank has been finishing in a tenth of a second: enough to hide the round trip when
    /// units are short, and one at a time when they are long, so that the nodes finish together.
    [[nodiscard]] int batch_size() const {
        const std::chrono::duration<double, std::deci> tenths = Clock::now() - start_;
        return static_cast<int>(
            std::clamp(static_cast<double>(finished_) / std::max(tenths.count(), 1.0), 1.0, 256.0));
    }

    Link& link_;
    std::istringstream batch_;
    std::atomic<std::uint64_t> finished_ = 0;
    Clock::time_point start_ = Clock::now();
};

/// Reads the job message up to the library's line. What rank 0 leaves open, this node decides.
WorkerOptions read_options(std::istream& message) {
    int threads = 0;
    std::uint64_t memory_bytes = 0;
    bool quiet = false;
    WorkerOptions options;
    std::getline((message >> threads >> memory_bytes >> quiet >> options.device).ignore(),
                 options.kernel);
    if (threads > 0) options.threads = threads;
    options.threads = threads_or_environment(options.threads);
    if (memory_bytes > 0) options.max_memory_bytes = memory_bytes;
    if (quiet) set_log_level(LogLevel::quiet);
    return options;
}

/// Gives the number of threads that it used.
int do_job(Link& link, const std::string& text, const std::stop_token& signalled) {
    std::istringstream message(text);
    WorkerOptions options = read_options(message);
    std::string job;
    std::getline(message, job);
    warn_if_pinned(link, options.threads);
    take_share_of_node(link, options.threads, options.max_memory_bytes);
    options.on_start = [&link](const CountStart& start) {
        link.send(0, Tag::start,
                  fmt::format("{}: release {}, kernel {}, threads {}, memory {}, device {}",
                              link.name, version(), start.kernel, start.threads,
                              describe_bytes(start.memory_bytes), start.device));
    };

    std::stop_source stop;
    const std::jthread listener([&](const std::stop_token& dismissed) {
        while (!dismissed.stop_requested()) {
            if (link.receive(Tag::stop) || signalled.stop_requested()) stop.request_stop();
        }
    });
    Supply supply(link);
    options.next_unit = [&supply] { return supply.next_unit(); };
    options.on_result = [&supply](const std::string& line) { supply.send_result(line); };
    options.stop = stop.get_token();
    return work(job, options);
}

}  // namespace

void work_until_dismissed(Link& link) {
    // A rank that died at once on a signal would have the launcher kill rank 0 before it had saved.
    const std::stop_token signalled = watch_for_stop();
    const auto report = [&link](const Error& error) {
        link.send(0, Tag::failure,
                  fmt::format("{} {} {}: {}", static_cast<int>(error.code()),
                              static_cast<int>(error.reason()), link.name, error.what()));
    };
    for (std::optional<Message> message; !message || message->tag != Tag::quit;) {
        message = link.receive();
        if (!message || message->tag != Tag::job) continue;
        int threads = 0;
        try {
            threads = do_job(link, message->text, signalled);
        } catch (const Error& error) {
            report(error);
        } catch (const std::exception& error) {
            report({ErrorCode::system, error.what()});
        }
        link.send(0, Tag::done, std::to_string(threads));
    }
}

}  // namespace nqueens::app
