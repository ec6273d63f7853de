#pragma once

#include "nqueens/count.hpp"
#include "nqueens/selftest.hpp"

namespace nqueens {

using Counter = std::function<CountResult(const Board&, const CountOptions&)>;

/// The self-test of any counter, so that a test can hand it a faulty one.
[[nodiscard]] bool selftest_of(const Counter& counter,
                               const std::function<void(const SelfCheck&)>& on_check);

}  // namespace nqueens
