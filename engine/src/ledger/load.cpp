// A tally keeps no values, so a repeated unit cannot be compared when it is met. The first pass
// marks such units, and a second, made only if there are any, keeps values for those alone.

#include "ledger/load.hpp"

#include <unordered_map>

#include "base/refuse.hpp"

namespace nqueens::ledger {
namespace {

namespace fs = std::filesystem;

/// Visits every line after the headers, in order. Throws Stopped if asked to stop.
void for_each_line(std::span<const fs::path> files, const Header& job, const LoadOptions& options,
                   const std::function<void(const Reader::Line&, Place)>& visit) {
    for (const fs::path& path : files) {
        Reader reader(path, options.open);
        if (!reader.header() || !reader.header()->is_same_job(job)) {
            refuse("{} was replaced as it was read; try again", path.string());
        }
        while (const std::optional<Reader::Line> line = reader.next()) {
            throw_if_stopped(options.stop);
            visit(*line, {&path, line->number});
        }
    }
}

void require_equal_duplicates(std::span<const fs::path> files, const Header& job,
                              const std::vector<bool>& is_repeated, const LoadOptions& options) {
    std::unordered_map<Unit, std::pair<Total, Place>> firsts;
    for_each_line(files, job, options, [&](const Reader::Line& line, Place place) {
        const UnitResult& record = line.record;
        if (line.kind != Reader::Kind::record || !is_repeated[record.unit]) return;
        const auto& [value, first] =
            firsts.try_emplace(record.unit, record.value, place).first->second;
        if (value == record.value) return;
        throw_error(
            ErrorCode::mismatch,
            "unit {} is {} at {} but {} at {}; delete both lines and run that unit's shard again",
            record.unit, value, first.text(), record.value, place.text());
    });
}

}  // namespace

std::string Place::text() const { return fmt::format("{}:{}", file->string(), line); }

Loaded load(std::span<const fs::path> files, const Header& job, Tally& tally,
            const LoadOptions& options) {
    Loaded loaded;
    std::vector<bool> is_repeated;
    const auto warn = [&](Place place, const char* text) {
        if (options.on_warning) options.on_warning(place.text() + text);
    };
    for_each_line(files, job, options, [&](const Reader::Line& line, Place place) {
        if (line.kind == Reader::Kind::torn) {
            loaded.torn_offset = line.offset;
            warn(place, ": the last record is torn, and is not counted");
        } else if (line.kind == Reader::Kind::damaged) {
            if (options.skip_damaged) return warn(place, ": skipped a damaged record");
            throw Error(ErrorCode::damaged,
                        place.text() +
                            ": the record is damaged; delete the line, or skip it, to keep the "
                            "good records and go on",
                        Reason::damaged_record);
        } else if (!tally.add(line.record)) {
            is_repeated.resize(tally.units());
            is_repeated[line.record.unit] = true;
            ++loaded.duplicates;
        } else if (options.on_unit) {
            options.on_unit(line.record, place);
        }
    });
    if (loaded.duplicates > 0) require_equal_duplicates(files, job, is_repeated, options);
    return loaded;
}

}  // namespace nqueens::ledger
