#include "run/runner.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <new>

#include "machine/limits.hpp"
#include "nqueens/error.hpp"
#include "run/progress_meter.hpp"
#include "run/threads.hpp"

namespace nqueens {

std::optional<Dispatcher::Task> Dispatcher::take() noexcept {
    std::optional<Task> task;
    halt_.guard([&] {
        // Given `task = next_task()`, g++ 12 drops the initialisation above, which a throw needs.
        if (const std::optional<Task> next = next_task()) task = *next;
    });
    return task;
}

std::optional<Dispatcher::Task> Dispatcher::next_task() {
    const std::scoped_lock lock(taking_);
    if (exhausted_) return std::nullopt;
    throw_if_stopped(halt_.token());
    if (!upcoming_) {
        const std::optional<Unit> unit = stream_.next_unit();
        exhausted_ = !unit;
        if (exhausted_) return std::nullopt;
        upcoming_ = Task{unit, 0, plan_.parts(*unit)};
    }
    // Only now is it known that some unit needs the preparations.
    if (prepared_ < plan_.preparations()) return Task{std::nullopt, prepared_++};

    const Task task = *upcoming_;
    if (++upcoming_->index == task.parts) upcoming_.reset();
    return task;
}

void Dispatcher::run(const Task& task) noexcept {
    halt_.guard([&] {
        if (!task.unit) return plan_.prepare(task.index, halt_.token());
        const double start = thread_cpu_seconds();
        const Total value = plan_.value(*task.unit, task.index, halt_.token());
        record({*task.unit, value, thread_cpu_seconds() - start}, task.parts);
        if (!stream_.on_weight) return;
        stream_.on_weight(plan_.weight(*task.unit) / static_cast<double>(task.parts));
    });
}

void Dispatcher::record(const UnitResult& part, std::uint64_t parts) {
    const std::scoped_lock lock(recording_);
    OpenUnit& open = open_units_[part.unit];
    open.sum = {part.unit, open.sum.value + part.value, open.sum.cpu_seconds + part.cpu_seconds};
    if (++open.parts_done == parts) {
        stream_.on_unit(open.sum);
        open_units_.erase(part.unit);
    }
}

bool Dispatcher::finish() {
    const std::scoped_lock lock(taking_, recording_);
    return halt_.finish() && exhausted_ && open_units_.empty();
}

UnitsRun run_units(const Executor& plan, UnitStream stream, int threads,
                   const std::stop_token& stop) try {
    using Task = Dispatcher::Task;
    Dispatcher dispatcher(plan, std::move(stream), stop);
    if (threads == 1) {
        // oneTBB takes longer to start than a small board takes to count.
        with_ample_stack([&] {
            while (const std::optional<Task> task = dispatcher.take()) dispatcher.run(*task);
        });
        return {dispatcher.finish(), 1};
    }
    const auto take = [&](tbb::flow_control& flow) {
        const std::optional<Task> task = dispatcher.take();
        if (!task) flow.stop();
        return task.value_or(Task{});
    };
    const auto run = [&](const Task& task) { dispatcher.run(task); };
    const int running = with_threads(threads, [&] {
        tbb::parallel_pipeline(
            threads, tbb::make_filter<void, Task>(tbb::filter_mode::serial_out_of_order, take) &
                         tbb::make_filter<Task, void>(tbb::filter_mode::parallel, run));
    });
    return {dispatcher.finish(), running};
} catch (const std::bad_alloc&) {
    throw Error(ErrorCode::system,
                "out of memory, as " + describe_memory_limit() +
                    "; raise that limit, use fewer threads, or allow the count less memory",
                Reason::memory_limit);
}

std::function<std::optional<Unit>()> every_unit(const Executor& plan) {
    return [&plan, unit = std::optional<Unit>()]() mutable { return unit = plan.next_unit(unit); };
}

Total run_plan(const Executor& plan, const RunOptions& options,
               const std::function<void(const UnitResult&)>& on_unit) {
    double weight = options.units.empty() && options.on_progress ? total_weight(plan) : 0;
    for (const Unit unit : options.units) weight += plan.weight(unit);
    Halt halt(options.stop);
    ProgressMeter meter(options.on_progress, weight);
    meter.start_heartbeat(plan, options.threads, halt);

    Total sum = 0;
    const auto add = [&](const UnitResult& done) {
        sum += done.value;
        if (on_unit) on_unit(done);
    };
    UnitStream stream{{}, add, [&](double part) { meter.advance(part); }};
    if (options.units.empty()) {
        stream.next_unit = every_unit(plan);
    } else {
        stream.next_unit = [&, next = options.units.begin()]() mutable {
            return next == options.units.end() ? std::nullopt : std::optional(*next++);
        };
    }
    const bool is_whole = run_units(plan, stream, options.threads, halt.token()).is_whole;
    meter.finish();
    if (!halt.finish() || !is_whole) throw Stopped{};
    return sum;
}

}  // namespace nqueens
