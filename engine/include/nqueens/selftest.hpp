#pragma once

#include <functional>
#include <string>

namespace nqueens {

struct SelfCheck {
    std::string name;
    std::string failure;  ///< What went wrong. Empty if the check passed.
};

/// Proves this build on this processor in a few seconds: every kernel and method, several thread
/// counts and a ledger, against each other and against published counts. Tells `on_check` of each
/// check as it ends, and gives whether all passed. Throws Error if it cannot write a temporary
/// file. A `device`, as in CountOptions, is proved instead of the processor.
[[nodiscard]] bool selftest(const std::function<void(const SelfCheck&)>& on_check = {},
                            const std::string& device = "cpu");

}  // namespace nqueens
