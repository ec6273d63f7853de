#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "plan/executor.hpp"

namespace nqueens::ledger {

/// A finished unit as a ledger's line, without a line end.
[[nodiscard]] std::string record_line(std::string_view fingerprint, const UnitResult& result);

/// Gives nothing unless the line is a whole record that passes its check.
[[nodiscard]] std::optional<UnitResult> parse_record(std::string_view fingerprint,
                                                     std::string_view line);

/// Whether the line is the start of a record whose end is missing.
[[nodiscard]] bool is_cut_record(std::string_view line) noexcept;

}  // namespace nqueens::ledger
