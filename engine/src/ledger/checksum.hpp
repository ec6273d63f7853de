#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nqueens::ledger {

/// The 64-bit FNV-1a hash of `first` and then `second`, as 16 hexadecimal digits. Each step maps
/// the state one to one, so a change to any single byte is certain to show.
[[nodiscard]] std::string checksum(std::string_view first, std::string_view second = {});

/// Closes `body`, a JSON object without its last brace, with a "check" field. The fingerprint goes
/// into it, so that a line from another job's ledger never passes.
[[nodiscard]] std::string sealed(std::string_view fingerprint, std::string_view body);

}  // namespace nqueens::ledger
