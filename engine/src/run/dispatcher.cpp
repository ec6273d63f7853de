#include "run/dispatcher.hpp"

#include "base/clock.hpp"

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

}  // namespace nqueens
