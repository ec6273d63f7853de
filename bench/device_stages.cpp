// Times each stage of split-2 on one OpenCL device, for a sample of each split's parts, and checks
// their values on the CPU. It uses one thread and one queue, so nothing overlaps as in a count.
//
//   nqueens_device_stages N DEVICE [PARTS A SPLIT]

#include <fmt/ranges.h>

#include <random>

#include "methods/split/opencl/queue.hpp"
#include "methods/split/rings/ring_executor.hpp"

namespace {

using namespace nqueens;
using namespace nqueens::split;
using namespace nqueens::split::opencl;

enum Stage { tables, probes, lookups, clearing, darks, lights, summing, on_cpu };
using Seconds = std::array<double, on_cpu + 1>;

/// Runs a part twice, and times the second run, which finds kernels compiled and buffers made.
Total time_stages(const RingPart& part, Queue& queue, TableCache& choices, Seconds& seconds) {
    const DeviceTuning tuning;
    Stopwatch clock;
    const auto lap = [&](Stage stage) { seconds[stage] += std::exchange(clock, {}).seconds(); };
    Task task(part, tuning);
    std::map<std::tuple<Colour, Role, std::size_t>, Packed> packed;
    for (const auto& [colour, meeting] : task.meetings) {
        const Matrix& matrix = task.matrices[colour];
        for (const Role role : {Role::table, Role::probes}) {
            packed.try_emplace({colour, role, meeting[role].first},
                               lists_of(matrix.layout, role, matrix.scope_of(meeting, role), {}),
                               role, matrix.by_hits, std::span(&queue.device, 1), tuning);
            lap(role == Role::table ? tables : probes);
        }
    }
    column_choices(part, choices);
    clock = {};
    task.look_up(choices);
    lap(lookups);
    const Seconds before = seconds;
    Total value = 0;
    for (int run = 0; run < 2; ++run) {
        seconds = before;
        queue.clear(task);
        lap(clearing);
        for (const auto& [colour, meeting] : task.meetings) {
            queue.join(colour, task.matrices[colour], meeting,
                       packed.at({colour, Role::table, meeting[Role::table].first}),
                       packed.at({colour, Role::probes, meeting[Role::probes].first}), {});
            lap(colour == dark ? darks : lights);
        }
        value = queue.sum(task).value();
        lap(summing);
    }
    return value;
}

}  // namespace

int main(int argc, char** argv) try {
    const int n = argc > 2 ? std::stoi(argv[1]) : 0, samples = argc > 3 ? std::stoi(argv[3]) : 8;
    if (n < 18 || n > 30 || samples < 1)
        throw std::invalid_argument("usage: nqueens_device_stages 18..30 DEVICE [PARTS A SPLIT]");
    const Device device(find_devices(argv[2]).front(), (n + 1) / 2, {});
    Queue queue(device, 0, {});
    const RingExecutor cpu(n, find_kernel(""), {});
    TableCache choices(64 << 20);
    std::vector<std::vector<Unit>> units(cpu.layouts().size());
    for (Unit unit = 0; unit < cpu.units(); ++unit)
        units[cpu.numbering().at(unit).split].push_back(unit);

    fmt::print("N = {} on {}: mean milliseconds a part, with no list shared\n", n, device.name);
    fmt::print(
        "{:>11}{:>9}{:>10}\n", "dark, light", "units",
        fmt::join(std::array{"tables", "probes", "lookups", "clear", "dark", "light", "sum", "CPU"},
                  ""));
    std::mt19937_64 random;
    for (std::size_t split = 0; split < units.size(); ++split) {
        Seconds seconds{};
        for (int sample = 0; sample < samples; ++sample) {
            const Unit unit = units[split][random() % units[split].size()];
            const std::uint64_t part = random() % cpu.parts(unit);
            if (cpu.part_of(unit, part).box.columns[odd].is_empty()) continue;
            const Total value = time_stages(cpu.part_of(unit, part), queue, choices, seconds);
            const Stopwatch clock;
            if (value != cpu.value(unit, part, {}))
                throw std::runtime_error(fmt::format("the CPU disagrees on unit {}", unit));
            seconds[on_cpu] += clock.seconds();
        }
        for (double& each : seconds) each *= 1000.0 / samples;
        const auto& colours = cpu.layouts()[split].colours;
        fmt::print("{:7},{:3}{:9}{:10.2f}\n", colours[dark].queens(), colours[light].queens(),
                   units[split].size(), fmt::join(seconds, ""));
        std::fflush(stdout);
    }
} catch (const cl::Error& error) {
    std::fprintf(stderr, "%s gave %d\n", error.what(), error.err());
    return 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
} catch (...) {
    return 1;
}
