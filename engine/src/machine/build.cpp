#include "nqueens/machine.hpp"

namespace nqueens {

std::string_view version() noexcept { return NQUEENS_VERSION; }

std::string_view compiler() noexcept { return NQUEENS_COMPILER; }

}  // namespace nqueens
