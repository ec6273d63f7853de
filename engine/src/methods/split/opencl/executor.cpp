// split-2 on OpenCL devices (docs/gpu.md). The host's threads list placements and pack them, and a
// cache keeps a copy on every device, so that no list is built twice. A thread whose lists are
// there borrows an idle queue of any device for its part.

#include <oneapi/tbb/concurrent_queue.h>

#include "base/refuse.hpp"
#include "methods/split/opencl/budget.hpp"
#include "methods/split/opencl/queue.hpp"

namespace nqueens::split::opencl {
namespace {

[[noreturn]] void distrust(const Device& device, const std::string& why) {
    throw Error(ErrorCode::mismatch,
                fmt::format("{} {}, so this run is void; audit the device's earlier units",
                            device.name, why),
                Reason::faulty_device);
}

class DeviceExecutor final : public Executor {
  public:
    DeviceExecutor(int board_size, Kernel kernel, Resources offered, std::vector<Device> devices,
                   const DeviceTuning& tuning, const std::stop_token& stop)
        : tuning_(tuning),
          devices_(std::move(devices)),
          cpu_(board_size, kernel, {1, Budget::cpu_bytes}, tuning.lots),
          budget_(cpu_, devices_, offered, tuning),
          computed_(cpu_.layouts().size() * devices_.size()) {
        for (std::size_t i = 0; i < budget_.queues * devices_.size(); ++i) {
            const std::size_t place = i % devices_.size();
            idle_.push(&queues_.emplace_back(devices_[place], place, tuning));
            if (i == place) prove(queues_.back(), stop);
        }
    }

    [[nodiscard]] Resources resources() const noexcept { return budget_.host; }
    [[nodiscard]] Unit units() const override { return cpu_.units(); }
    [[nodiscard]] double weight(Unit unit) const override { return cpu_.weight(unit); }
    [[nodiscard]] std::uint64_t parts(Unit unit) const override { return cpu_.parts(unit); }
    [[nodiscard]] double clock() const override { return age_.seconds(); }

    [[nodiscard]] std::optional<Unit> next_unit(std::optional<Unit> previous) const override {
        if (!previous) return 0;
        const RingUnit at = cpu_.numbering().at(*previous);
        return unit_after(cpu_.numbering(), at, kept_rows(at.split));
    }

    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override {
        const RingPart found = cpu_.part_of(unit, part);
        if (found.box.columns[odd].is_empty()) return 0;
        Task task(found, tuning_);
        for (const auto& [matrix, meeting, role] : task.sides()) {
            if (lists_.is_built<Packed>(matrix.name_of(meeting, role)) == false)
                load_ahead(unit, part, stop);
            load(matrix, meeting, role, stop);
        }
        task.look_up(choices_);
        std::shared_ptr<Queue> queue = borrow_queue();
        const Total sum = compute(task, *queue, stop);
        const std::size_t place = std::exchange(queue, nullptr)->index;
        const std::uint64_t nth = ++computed_[found.box.split * devices_.size() + place];
        const bool is_checked = nth == 1 || nth == 10 || nth == 100 || nth % 1000 == 0;
        if (is_checked && sum != cpu_.value(unit, part, stop))
            distrust(devices_[place], fmt::format("disagrees with the CPU on unit {}", unit));
        return sum;
    }

    /// A count goes at the pace of its threads or of its devices, whichever is slower. Lists are
    /// shared out among the parts that read them in a whole run.
    [[nodiscard]] double time_part(Unit unit, std::uint64_t part, std::uint64_t /*draw*/,
                                   const std::stop_token& stop) const override {
        const RingPart found = cpu_.part_of(unit, part);
        if (found.box.columns[odd].is_empty()) return 0;
        const RingSplit& split = found.split;
        const By<Role, double> uses{
            1.0 * std::min(split.ranks_with(found.box.rows[even], odd), kept_rows(found.box.split)),
            1.0 * split.bracelets[even].size() * split.blocks[even].size() / tuning_.trim_steps};
        Task task(found, tuning_);
        double host = 0;
        for (const auto& [matrix, meeting, role] : task.sides()) {
            const Stopwatch lap;
            load(matrix, meeting, role, stop);
            host += lap.seconds() / std::max(uses[role], 1.0);
        }
        task.look_up(choices_);
        const Stopwatch lap;
        compute(task, *borrow_queue(), stop);
        const double busy = lap.seconds();
        return std::max(host + busy, busy * budget_.host.threads / devices_.size());
    }

  private:
    [[nodiscard]] int kept_rows(std::size_t split) const {
        return std::max(cpu_.rows_kept_in(budget_.cache_bytes, split), 1);
    }

    /// A small board fits the kernels of a large one, so this tries the very code that will count.
    void prove(Queue& queue, const std::stop_token& stop) const {
        const RingExecutor small(14, Kernel(), {});
        TableCache choices(0);
        for (Unit unit = 0; unit < small.units(); ++unit) {
            for (const double hit_share : {0, 1}) {
                Task task(small.part_of(unit, 0), {.hit_share = hit_share});
                task.look_up(choices);
                if (compute(task, queue, stop) != small.value(unit, 0, stop))
                    distrust(queue.device, "disagrees with the CPU on a small board");
            }
        }
    }

    std::shared_ptr<const Packed> load(const Matrix& matrix, Meeting meeting, Role role,
                                       const std::stop_token& stop) const {
        return lists_.get<Packed>(matrix.name_of(meeting, role), [&] {
            return Packed(lists_of(matrix.layout, role, matrix.scope_of(meeting, role), stop), role,
                          matrix.by_hits, devices_, tuning_);
        });
    }

    /// Neighbours in the order share their lists, so threads would all wait for the one that builds
    /// them, and the devices with them. Each builds the next that nobody has begun instead.
    void load_ahead(std::optional<Unit> unit, std::uint64_t part,
                    const std::stop_token& stop) const {
        for (int step = 0; step < tuning_.look_ahead && unit; ++step) {
            const RingPart found = cpu_.part_of(*unit, part);
            if (++part == parts(*unit)) part = 0, unit = next_unit(unit);
            if (found.box.columns[odd].is_empty()) continue;
            const Task task(found, tuning_);
            for (const auto& [matrix, meeting, role] : task.sides()) {
                if (lists_.is_built<Packed>(matrix.name_of(meeting, role)).has_value()) continue;
                return void(load(matrix, meeting, role, stop));
            }
        }
    }

    [[nodiscard]] std::shared_ptr<Queue> borrow_queue() const {
        Queue* queue = nullptr;
        idle_.pop(queue);
        return {queue, [this](Queue* returned) { idle_.push(returned); }};
    }

    Total compute(const Task& task, Queue& queue, const std::stop_token& stop) const try {
        queue.clear(task);
        for (const auto& [colour, meeting] : task.meetings) {
            const Matrix& matrix = task.matrices[colour];
            queue.join(colour, matrix, meeting, *load(matrix, meeting, Role::table, stop),
                       *load(matrix, meeting, Role::probes, stop), stop);
        }
        if (const std::optional<Total> sum = queue.sum(task)) return *sum;
        distrust(queue.device, "gave a cell that is too large to sum");
    } catch (const cl::Error& error) {
        fail(error, queue.device.name);
    }

    const Stopwatch age_;
    const DeviceTuning tuning_;
    const std::vector<Device> devices_;
    const RingExecutor cpu_;
    const Budget budget_;
    mutable TableCache lists_{budget_.cache_bytes}, choices_{Budget::choices_bytes};
    std::list<Queue> queues_;
    mutable tbb::concurrent_bounded_queue<Queue*> idle_;
    /// By split and device: how many parts it has computed.
    mutable std::vector<std::atomic<Unit>> computed_;
};

}  // namespace

Setup set_up(int board_size, Kernel kernel, Resources offered, const std::stop_token& stop,
             const DeviceTuning& tuning) try {
    std::vector<Device> devices;
    std::string names;
    for (const cl::Device& device : find_devices(offered.device)) {
        throw_if_stopped(stop);
        devices.emplace_back(device, (board_size + 1) / 2, tuning);
        names += (names.empty() ? "" : " + ") + devices.back().name;
    }
    auto executor =
        std::make_unique<DeviceExecutor>(board_size, kernel, offered, devices, tuning, stop);
    const Resources taken = executor->resources();
    return {std::move(executor), kernel, taken, names};
} catch (const cl::Error& error) {
    fail(error, "OpenCL");
}

}  // namespace nqueens::split::opencl
