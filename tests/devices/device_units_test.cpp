// The real kernels, through PoCL, against the CPU. Errors can cancel in a total, so part by part.

#include <gmock/gmock.h>

#include "devices/pocl.hpp"
#include "methods/split/opencl/executor.hpp"
#include "methods/split/rings/ring_executor.hpp"
#include "support/plans.hpp"

namespace nqueens::test {
namespace {

using split::RingExecutor;
using split::opencl::DeviceTuning;

class DeviceUnits : public OnPocl {
  protected:
    static std::unique_ptr<Executor> on_device(int n, const DeviceTuning& tuning = {}) {
        return split::opencl::set_up(n, find_kernel(""), {1, 8UL << 30, "0"}, {}, tuning).executor;
    }
    static RingExecutor on_cpu(int n, const DeviceTuning& tuning = {}) {
        return {n, find_kernel(""), {}, tuning.lots};
    }
};

TEST_F(DeviceUnits, AllAgreeOnEighteenRows) {
    EXPECT_EQ(unit_values(*on_device(18)), unit_values(on_cpu(18)));
}

TEST_F(DeviceUnits, AgreeOnAnOddBoardByEitherKernelInSmallPiecesAndLaunches) {
    for (const double hit_share : {0, 1}) {
        const auto device = on_device(17, {.hit_share = hit_share,
                                           .longest_run = 5,
                                           .launch_seconds = 0,
                                           .first_launch = 1,
                                           .lots = {.most_placements = 500, .most_cells = 3000}});
        const RingExecutor cpu = on_cpu(17);
        EXPECT_GT(device->parts(0), 1U);
        for (Unit unit = 0; unit < cpu.units(); unit += 13)
            EXPECT_EQ(unit_value(*device, unit), unit_value(cpu, unit)) << unit;
    }
}

TEST_F(DeviceUnits, AgreeOnWholeUnitsOfLargeBoards) {
    // With 9 queens in a probe, mirrored, trimmed, and with the light table on the odd rows.
    for (const auto& [n, units] : {std::pair(23, std::vector<Unit>{4109, 8401, 12342, 17223}),
                                   std::pair(24, std::vector<Unit>{0, 104, 33717, 39480, 42486})}) {
        const auto device = on_device(n);
        const RingExecutor cpu = on_cpu(n);
        for (const Unit unit : units) {
            const Total expected = unit_value(cpu, unit);
            EXPECT_GT(expected, 0U) << n << ", unit " << unit;
            EXPECT_EQ(unit_value(*device, unit), expected) << n << ", unit " << unit;
        }
    }
}

TEST_F(DeviceUnits, AgreeOnPartsOfTheLargestBoards) {
    // Parts are cut as small as they go. These have up to 10 queens a side, and all have solutions.
    const DeviceTuning tuning{.lots = {.most_cells = 1}};
    using Parts = std::vector<std::pair<Unit, std::uint64_t>>;
    for (const auto& [n, parts] :
         {std::pair(29, Parts{{47480, 223}, {6036988, 295}, {10899580, 369}, {15294636, 224}}),
          std::pair(30, Parts{{304615, 131}, {21110014, 209}, {29355138, 139}})}) {
        const auto device = on_device(n, tuning);
        const RingExecutor cpu = on_cpu(n, tuning);
        for (const auto& [unit, part] : parts) {
            const Total expected = cpu.value(unit, part, {});
            EXPECT_GT(expected, 0U) << n << ", unit " << unit;
            EXPECT_EQ(device->value(unit, part, {}), expected) << n << ", unit " << unit;
        }
    }
}

TEST_F(DeviceUnits, ComeOnceEachInTheOrder) {
    const auto device = on_device(23);
    std::vector<int> times(device->units());
    for (auto unit = device->next_unit({}); unit; unit = device->next_unit(unit)) ++times[*unit];
    EXPECT_THAT(times, testing::Each(1));
}

}  // namespace
}  // namespace nqueens::test
