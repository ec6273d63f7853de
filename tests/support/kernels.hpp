#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "nqueens/machine.hpp"
#include "simd/kernel.hpp"

namespace nqueens::test {

/// A test that runs once for each kernel of this machine.
class KernelTest : public testing::TestWithParam<std::string> {
  protected:
    [[nodiscard]] static Kernel kernel() { return find_kernel(GetParam()); }
};

inline std::string kernel_test_name(const testing::TestParamInfo<std::string>& info) {
    std::string name = info.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

}  // namespace nqueens::test

#define NQUEENS_FOR_EVERY_KERNEL(suite)                                                           \
    INSTANTIATE_TEST_SUITE_P(EveryKernel, suite, testing::ValuesIn(nqueens::available_kernels()), \
                             nqueens::test::kernel_test_name)
