#include "batch/results_file.hpp"

#include "base/refuse.hpp"
#include "ledger/reader.hpp"
#include "ledger/record.hpp"

namespace nqueens {
namespace {

constexpr std::string_view results_header = R"({"format":"nqueens-results","version":1})";
/// Stands between a record's key and its answer, which runs to the next comma.
constexpr std::string_view after_key = R"(,"status":"done",)";
constexpr std::hash<std::string_view> hash_of;

std::string_view key_in(std::string_view record) {
    return record.substr(0, record.find(after_key));
}

bool is_sound(std::string_view record) {
    return record == ledger::sealed("", record.substr(0, record.rfind(R"(,"check":)")));
}

}  // namespace

ResultsFile::ResultsFile(const std::filesystem::path& path,
                         const std::function<void(const std::string&)>& warn,
                         const std::stop_token& stop)
    : file_(path) {
    file_.is_empty() ? file_.create(fmt::format("{}\n", results_header)) : load(warn, stop);
    // A record is written at once, so only a power cut can lose one.
    ticker_.emplace(std::chrono::seconds(3), [this] {
        if (!is_synced_.exchange(true)) syncing_.guard([this] { file_.sync(); });
    });
}

std::string ResultsFile::find(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    std::string record = record_of(key);
    // A finished batch need only read. Any other learns before its work that it cannot write.
    if (record.empty() && !std::exchange(is_prepared_, true)) file_.prepare_to_append({});
    return record;
}

std::string ResultsFile::keep(std::string_view body) {
    std::string record = ledger::sealed("", body);
    const std::scoped_lock lock(mutex_);
    syncing_.finish();
    if (is_known(record, file_.path().string())) return record;
    if (!file_.append(record + '\n')) fail_as_changed();
    places_[hash_of(key_in(record))] = {file_.end() - record.size() - 1, record.size()};
    is_synced_ = false;
    return record;
}

void ResultsFile::close() {
    ticker_.reset();
    syncing_.finish();
    if (!is_synced_) file_.sync();
    if (!file_.is_intact()) fail_as_changed();
}

void ResultsFile::load(const std::function<void(const std::string&)>& warn,
                       const std::stop_token& stop) {
    const std::string name = file_.path().string();
    ledger::Lines lines(name, &file_.descriptor(), SIZE_MAX);
    if (!lines.next() || lines.text() != results_header) {
        if (lines.text().starts_with(results_header.substr(0, results_header.rfind(':'))))
            refuse("{}:1: this is not results format 1; use a newer nqueens, or another file",
                   name);
        refuse("{} is not a results file, as it lacks one's header; name another file", name);
    }
    while (lines.next()) {
        throw_if_stopped(stop);
        std::string record(lines.text());
        const std::string place = fmt::format("{}:{}", name, lines.number());
        const std::uint64_t offset = lines.offset();
        if (record == results_header) continue;  // Files may be joined.
        if (is_sound(record)) {
            if (is_known(record, place)) continue;
            places_[hash_of(key_in(record))] = {offset + lines.indent(), record.size()};
        } else if (lines.is_torn(R"({"question":)")) {
            file_.prepare_to_append(offset);
            if (warn) warn(place + ": the last record is torn, and is dropped");
        } else {
            throw_error(ErrorCode::damaged,
                        "{}: the record is damaged; delete the line to keep the others and go on",
                        place);
        }
    }
}

std::string ResultsFile::record_of(std::string_view key) const {
    const auto found = places_.find(hash_of(key));
    if (found == places_.end()) return "";
    std::string record = file_.descriptor().bytes_at(found->second.first, found->second.second);
    // Two keys may share a hash, and the file may have been changed since it was read.
    return key_in(record) == key && is_sound(record) ? record : "";
}

bool ResultsFile::is_known(std::string& record, const std::string& place) const {
    const std::string first = record_of(key_in(record));
    if (first.empty()) return false;
    const std::size_t answer_end = first.find(',', key_in(first).size() + after_key.size());
    if (!record.starts_with(first.substr(0, answer_end + 1))) {
        throw_error(ErrorCode::mismatch,
                    "{}: an earlier record of this board has another answer; delete both, and run "
                    "the self-test",
                    place);
    }
    record = first;
    return true;
}

void ResultsFile::fail_as_changed() const {
    throw_error(ErrorCode::system,
                "{} was deleted, cut or replaced during the batch; run the same command again",
                file_.path().string());
}

}  // namespace nqueens
