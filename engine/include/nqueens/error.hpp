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

/// The cause of an error, where one of the caller's options would mend it. Releases may add more.
enum class Reason {
    other,
    unclear_form,     ///< A text reads as boards in more than one way; name its form.
    unclear_marks,    ///< It is not clear which mark of a grid is the queen, or the block.
    unclear_base,     ///< It is not clear whether a text counts from 0 or from 1.
    unclear_text,     ///< A line is neither a board nor talk; `ReadOptions::ignore` can drop it.
    too_many_boards,  ///< More boards were given than one picture holds.
    needs_ledger,     ///< What was asked for means nothing without a ledger.
    cannot_record,    ///< This count can be done, but not with a ledger.
    ledger_in_use,    ///< Another count has the ledger open.
    other_plan,       ///< The method or plan that was asked for is not the ledger's.
    other_shard,      ///< The shard that was asked for is no part of the ledger's.
    damaged_record,   ///< A ledger has a damaged line, which can be skipped.
    faulty_kernel,    ///< The kernel counts wrongly here, and the scalar one may not.
    faulty_device,    ///< The device counts wrongly, and another may not.
    memory_limit,     ///< The count needs more memory than it is allowed.
    missing_file,     ///< There is no file of that name to read boards from.
};

/// What the library throws, apart from the standard library's own, such as std::bad_alloc. Its
/// message is one line: the cause, then the mend. It names no program's flags.
class Error : public std::runtime_error {
  public:
    Error(ErrorCode code, const std::string& message, Reason reason = Reason::other)
        : std::runtime_error(message), code_(code), reason_(reason) {}

    [[nodiscard]] ErrorCode code() const noexcept { return code_; }
    [[nodiscard]] Reason reason() const noexcept { return reason_; }

  private:
    ErrorCode code_;
    Reason reason_;
};

}  // namespace nqueens
