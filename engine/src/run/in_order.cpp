#include "run/in_order.hpp"

#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <mutex>

#include "base/stop.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

// Jobs differ in length a hundredfold, so the threads must be able to run well past a slow one.
constexpr std::size_t jobs_per_thread = 64;
constexpr std::size_t max_held_bytes = std::size_t{8} << 20;

}  // namespace

Ending run_in_order(int threads, const NextJob& next_job, const OrderedOutput::Sink& sink,
                    const std::stop_token& stop) {
    std::stop_source halt;
    bool declined = false;
    OrderedOutput output(
        [&](OrderedOutput::Bytes bytes) {
            call_back([&] { declined = !sink(bytes); });
            if (declined) halt.request_stop();
            return !declined;
        },
        jobs_per_thread * threads, max_held_bytes);
    const std::stop_token halted = halt.get_token();
    const std::stop_callback close_on_halt(halted, [&] { output.close(); });
    const std::stop_callback halt_on_stop(stop, [&] { halt.request_stop(); });

    std::mutex taking;
    const auto run_one = [&] {
        std::unique_lock lock(taking);
        throw_if_stopped(halted);
        OrderedJob job;
        call_back([&] { job = next_job(halted); });
        if (!job) return false;
        const std::optional<OrderedOutput::Ticket> ticket = output.begin_job();
        if (!ticket) throw Stopped{};
        lock.unlock();
        job([&](OrderedOutput::Bytes bytes) { output.write(*ticket, bytes); }, halted);
        output.end_job(*ticket);
        return true;
    };
    const auto work = [&] {
        try {
            for (bool more = true; more;) more = run_one();
        } catch (const Stopped&) {
            return;
        } catch (...) {
            halt.request_stop();
            throw;
        }
    };
    // Blocking inside a task is safe here: a thread waits only for jobs that are already running.
    with_threads(threads, [&] {
        tbb::task_group group;
        for (int i = 1; i < threads; ++i) group.run(work);
        group.run_and_wait(work);
    });
    if (declined) return Ending::declined;
    return halted.stop_requested() ? Ending::stopped : Ending::exhausted;
}

}  // namespace nqueens
