#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "plan/executor.hpp"

namespace nqueens::ledger {

inline constexpr std::string_view before_unit = R"({"unit":)";

/// The 64-bit FNV-1a hash of `first` and then `second`, as 16 hexadecimal digits. Each step maps
/// the state one to one, so a change to any single byte is certain to show.
[[nodiscard]] std::string checksum(std::string_view first, std::string_view second = {});

/// Closes `body`, a JSON object without its last brace, with a "check" field. The fingerprint goes
/// into it, so that a line from another job's ledger never passes.
[[nodiscard]] std::string sealed(std::string_view fingerprint, std::string_view body);

/// A finished unit as a ledger's line, without a line end.
[[nodiscard]] std::string record_line(std::string_view fingerprint, const UnitResult& result);

/// Gives nothing unless the line is a whole record that passes its check.
[[nodiscard]] std::optional<UnitResult> parse_record(std::string_view fingerprint,
                                                     std::string_view line);

/// Whether the line is the start of a record that begins with `opening`, whose end is missing.
[[nodiscard]] bool is_cut_record(std::string_view line, std::string_view opening) noexcept;

}  // namespace nqueens::ledger
