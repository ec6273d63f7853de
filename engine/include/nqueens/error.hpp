#pragma once

#include <stdexcept>
#include <string>

namespace nqueens {

enum class ErrorCode {
    bad_input,  ///< A value, board or file that cannot be used as given.
    mismatch,   ///< Two results that must be equal are not.
    damaged,    ///< A ledger fails its own checks.
    system,     ///< Disk, memory or permissions failed.
};

/// What the library throws, apart from the standard library's own, such as std::bad_alloc. Its
/// message is one line: the cause, then the mend, naming options as the command line does.
class Error : public std::runtime_error {
  public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

  private:
    ErrorCode code_;
};

}  // namespace nqueens
