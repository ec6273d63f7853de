#include "run/dispatcher.hpp"

#include <utility>

#include "base/clock.hpp"

namespace nqueens {

Dispatcher::Dispatcher(const Executor& plan, UnitStream stream, const std::stop_token& stop)
    : plan_(plan), stream_(std::move(stream)), relay_(stop, [this] { halt_.request_stop(); }) {}

std::optional<Dispatcher::Task> Dispatcher::take() noexcept {
    try {
        const std::scoped_lock lock(taking_);
        return next_task();
    } catch (const Stopped&) {
        abandon(nullptr);
    } catch (...) {
        abandon(std::current_exception());
    }
    return std::nullopt;
}

std::optional<Dispatcher::Task> Dispatcher::next_task() {
    if (exhausted_) return std::nullopt;
    throw_if_stopped(halt_.get_token());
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
    try {
        if (!task.unit) return plan_.prepare(task.index, halt_.get_token());
        const double start = thread_cpu_seconds();
        const Total value = plan_.value(*task.unit, task.index, halt_.get_token());
        record(task, value, thread_cpu_seconds() - start);
    } catch (const Stopped&) {
        abandon(nullptr);
    } catch (...) {
        abandon(std::current_exception());
    }
}

void Dispatcher::record(const Task& task, Total value, double cpu_seconds) {
    const Unit unit = *task.unit;
    const double weight = plan_.weight(unit) / static_cast<double>(task.parts);
    const std::scoped_lock lock(recording_);
    OpenUnit& open = open_units_[unit];
    open.sum = {unit, open.sum.value + value, open.sum.cpu_seconds + cpu_seconds};
    if (++open.parts_done == task.parts) {
        stream_.on_unit(open.sum);
        open_units_.erase(unit);
    }
    if (stream_.on_weight) stream_.on_weight(weight);
}

void Dispatcher::abandon(const std::exception_ptr& failure) noexcept {
    halt_.request_stop();
    const std::scoped_lock lock(recording_);
    abandoned_ = true;
    if (!failure_) failure_ = failure;
}

bool Dispatcher::finish() {
    const std::scoped_lock lock(taking_, recording_);
    if (failure_) std::rethrow_exception(failure_);
    return exhausted_ && !abandoned_ && open_units_.empty();
}

}  // namespace nqueens
