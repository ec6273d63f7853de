// A tally keeps no values, so a repeated unit cannot be compared when it is met. The first pass
// marks such units, and a second, made only if there are any, keeps values for those alone.

#include "ledger/load.hpp"

#include <fmt/format.h>

#include <fstream>
#include <unordered_map>

#include "ledger/file.hpp"
#include "ledger/reader.hpp"

namespace nqueens::ledger {
namespace {

namespace fs = std::filesystem;

std::ifstream open_to_read(const fs::path& path) {
    require_regular_file(path);
    std::ifstream input(path, std::ios::binary);
    if (!input) fail_with_errno("read", path);
    return input;
}

void for_each_line(const fs::path& path, const Header& job, const std::stop_token& stop,
                   const std::function<void(const Reader::Line&)>& visit) {
    std::ifstream input = open_to_read(path);
    Reader reader(input, path.string());
    if (!reader.header() || !reader.header()->is_same_job(job)) {
        throw Error(ErrorCode::bad_input,
                    path.string() + " was replaced as it was read; try again");
    }
    while (const std::optional<Reader::Line> line = reader.next()) {
        throw_if_stopped(stop);
        visit(*line);
    }
}

class Loader {
  public:
    Loader(const Header& job, Tally& tally, const LoadOptions& options)
        : job_(job), tally_(tally), options_(options) {}

    void add(const fs::path& path) {
        loaded_.torn_offset.reset();
        for_each_line(path, job_, options_.stop, [&](const Reader::Line& line) {
            const Place place{&path, line.number};
            switch (line.kind) {
                case Reader::Kind::record: return add_record(line.record, place);
                case Reader::Kind::damaged: return meet_damage(place);
                case Reader::Kind::torn:
                    loaded_.torn_offset = line.offset;
                    return warn(place.text() + ": the last record is torn, and is not counted");
            }
        });
    }

    void compare_duplicates(const fs::path& path) {
        for_each_line(path, job_, options_.stop, [&](const Reader::Line& line) {
            if (line.kind != Reader::Kind::record || !is_repeated_[line.record.unit]) return;
            const Sighting here{line.record.value, {&path, line.number}};
            const Sighting& first = sightings_.try_emplace(line.record.unit, here).first->second;
            if (first.value == here.value) return;
            throw Error(ErrorCode::mismatch,
                        fmt::format("unit {} is {} at {} but {} at {}; delete both lines and run "
                                    "that unit's shard again",
                                    line.record.unit, first.value, first.place.text(), here.value,
                                    here.place.text()));
        });
    }

    [[nodiscard]] const Loaded& loaded() const { return loaded_; }

  private:
    struct Sighting {
        Total value;
        Place place;
    };

    void add_record(const UnitResult& record, Place place) {
        if (!tally_.add(record)) {
            is_repeated_.resize(tally_.units());
            is_repeated_[record.unit] = true;
            ++loaded_.duplicates;
        } else if (options_.on_unit) {
            options_.on_unit(record, place);
        }
    }

    void meet_damage(Place place) const {
        if (options_.skip_damaged) return warn(place.text() + ": skipped a damaged record");
        throw Error(ErrorCode::damaged, place.text() +
                                            ": the record is damaged; delete the line, or add "
                                            "--skip-damaged, to keep the good records and go on");
    }

    void warn(const std::string& message) const {
        if (options_.on_warning) options_.on_warning(message);
    }

    const Header& job_;
    Tally& tally_;
    const LoadOptions& options_;
    Loaded loaded_;
    std::vector<bool> is_repeated_;
    std::unordered_map<Unit, Sighting> sightings_;
};

}  // namespace

std::optional<Header> read_header(const fs::path& path) {
    std::ifstream input = open_to_read(path);
    return Reader(input, path.string()).header();
}

std::string Place::text() const { return fmt::format("{}:{}", file->string(), line); }

Loaded load(std::span<const fs::path> files, const Header& job, Tally& tally,
            const LoadOptions& options) {
    Loader loader(job, tally, options);
    for (const fs::path& path : files) loader.add(path);
    if (loader.loaded().duplicates > 0) {
        for (const fs::path& path : files) loader.compare_duplicates(path);
    }
    return loader.loaded();
}

}  // namespace nqueens::ledger
