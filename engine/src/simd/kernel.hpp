#pragma once

#include <cstdint>
#include <string_view>

namespace nqueens {

/// An instruction set that the searches are compiled for.
struct Kernel {
    std::string_view name = "scalar";
    std::int64_t target = 0;  ///< Highway's bit for it, or 0 for plain C++.

    [[nodiscard]] constexpr bool is_scalar() const noexcept { return target == 0; }
};

/// The kernel called `name`, or the fastest if that is empty. Throws Error unless it runs here.
[[nodiscard]] Kernel find_kernel(std::string_view name);

}  // namespace nqueens
