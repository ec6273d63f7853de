#include "simd/targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "nqueens/machine.hpp"
#include "simd/kernel.hpp"

namespace nqueens {
namespace {

#if HWY_ARCH_X86
TEST(Kernels, AreThoseThatHighwayWouldRunHere) {
    std::int64_t ours = 0;
    for (const std::string& name : available_kernels()) ours |= find_kernel(name).target;
    EXPECT_EQ(ours, hwy::SupportedTargets() & HWY_TARGETS & ~(HWY_SCALAR | HWY_EMU128));
}
#endif

}  // namespace
}  // namespace nqueens
