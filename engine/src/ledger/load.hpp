#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "ledger/descriptor.hpp"
#include "ledger/header.hpp"
#include "ledger/reader.hpp"
#include "ledger/tally.hpp"

namespace nqueens::ledger {

/// Where a record stands.
struct Place {
    const std::filesystem::path* file = nullptr;
    std::uint64_t line = 0;

    /// "FILE:LINE".
    [[nodiscard]] std::string text() const;
};

struct LoadOptions {
    bool skip_damaged = false;
    std::function<void(const std::string&)> on_warning{};
    std::stop_token stop{};
    /// Told of the first record of each unit.
    std::function<void(const UnitResult&, Place)> on_unit{};
    /// The one file, if it is open already.
    const Descriptor* open = nullptr;
};

struct Loaded {
    std::uint64_t duplicates = 0;
    /// The offset of the last torn record, if a file ends in one.
    std::optional<std::uint64_t> torn_offset;
};

/// Adds the records of `files`, all ledgers of `job`, to an empty tally. Throws Error at damage, or
/// if two records of a unit differ, and Stopped if asked to stop.
Loaded load(std::span<const std::filesystem::path> files, const Header& job, Tally& tally,
            const LoadOptions& options);

}  // namespace nqueens::ledger
