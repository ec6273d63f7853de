// Feeds the ledger reader any bytes: as a whole file, and as the lines under a sound header.

#include <fcntl.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "ledger/reader.hpp"
#include "ledger/record.hpp"

namespace {

using namespace nqueens;
using ledger::Reader;

void require(bool holds) {
    if (!holds) std::abort();
}

void read_all(const std::string& text) try {
    static const std::string in_memory = "/proc/self/fd/" + std::to_string(memfd_create("", 0));
    const ledger::Descriptor file(in_memory, O_RDWR | O_TRUNC);
    require(file.write_all(text) == text.size());
    Reader reader("input", &file);
    if (!reader.header()) return;
    require(text.find(reader.header()->line()) != std::string::npos);
    const std::string fingerprint = reader.header()->fingerprint();
    Reader::Line previous{Reader::Kind::record, 1, 0};
    while (const std::optional<Reader::Line> line = reader.next()) {
        // Resuming cuts the file at a torn line, so it must be the last, and start where it is said
        // to.
        require(previous.kind != Reader::Kind::torn);
        require(line->number > previous.number && line->offset > previous.offset);
        require(line->offset < text.size() && text[line->offset - 1] == '\n');
        previous = *line;
        if (line->kind != Reader::Kind::record) continue;
        const UnitResult record{line->record.unit, line->record.value};
        const auto again =
            ledger::parse_record(fingerprint, ledger::record_line(fingerprint, record));
        require(record.unit < reader.header()->units);
        require(again && again->unit == record.unit && again->value == record.value);
    }
} catch (const Error& error) {
    require(error.code() == ErrorCode::bad_input || error.code() == ErrorCode::damaged);
}

/// A fuzzer cannot guess a check, so each line that ends in a digit is given one.
std::string with_checks(const std::string& text, const std::string& fingerprint) {
    std::istringstream lines(text);
    std::string checked;
    for (std::string line; std::getline(lines, line);) {
        const bool is_open = !line.empty() && line.back() >= '0' && line.back() <= '9';
        checked += is_open ? ledger::sealed(fingerprint, line) : line;
        if (!lines.eof()) checked += '\n';
    }
    return checked;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    read_all(text);
    const ledger::Header header{Board(2), "backtrack-1", 1000};
    read_all(header.line() + '\n' + with_checks(text, header.fingerprint()));
    return 0;
}
