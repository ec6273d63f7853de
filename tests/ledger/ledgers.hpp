#pragma once

// What the ledger tests share.

#include <gmock/gmock.h>

#include <chrono>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "ledger/load.hpp"
#include "ledger/record.hpp"
#include "nqueens/count.hpp"
#include "support/paths.hpp"

namespace nqueens::test {

/// The lines of `text`, each with its end.
inline std::vector<std::string> ended_lines(const std::string& text) {
    std::istringstream input(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(input, line);)
        lines.push_back(input.eof() ? line : line + '\n');
    return lines;
}

inline std::string text_or_nothing(const std::filesystem::path& path) {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

/// Waits for `holds`. False if it does not after half a minute.
inline bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 3000; ++tries) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

inline void overwrite(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::remove(path);  // Truncating in place makes ext4 wait for the disk.
    std::ofstream(path, std::ios::binary) << text;
}

/// A record that passes its check in the ledger at `path`, whatever the unit is really worth.
inline std::string forged_record(const std::filesystem::path& path, Unit unit, Total value) {
    return ledger::record_line(ledger::read_header(path)->fingerprint(), {unit, value}) + '\n';
}

/// Matches a function that throws an Error with `code`, and `text` in its message.
inline auto fails_with(ErrorCode code, const std::string& text) {
    return testing::Throws<Error>(
        testing::AllOf(testing::Property(&Error::code, code),
                       testing::Property(&Error::what, testing::HasSubstr(text))));
}

inline auto fails_for(Reason reason) {
    return testing::Throws<Error>(testing::Property(&Error::reason, reason));
}

}  // namespace nqueens::test
