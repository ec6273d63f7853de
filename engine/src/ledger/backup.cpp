#include "ledger/backup.hpp"

#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "base/refuse.hpp"
#include "ledger/reader.hpp"
#include "ledger/record.hpp"

namespace nqueens::ledger {

std::uint64_t Backup::put_back(File& file) {
    // Whoever changed the file may still be at it, so a failure is believed only the last time.
    constexpr int attempts = 3;
    std::ranges::sort(records_, {}, &Record::unit);
    std::string cause = "it keeps changing";
    for (int attempt = 0; attempt < attempts; ++attempt) {
        std::vector<bool> is_there;
        try {
            is_there = take_over(file);
            const auto append = [&](std::string_view lines) { return file.append(lines); };
            if (!write_missing(is_there, append)) continue;
            file.sync();
        } catch (const Error& error) {
            const std::string_view text = error.what();
            cause = text.substr(0, text.rfind("; "));  // Its mend is for a count that is starting.
            continue;
        }
        if (!disputed_) return std::ranges::count(is_there, false);
        throw_error(ErrorCode::mismatch,
                    "another count wrote a different value for unit {} to {}; delete both its "
                    "lines, run the self-test on both machines, and resume",
                    *disputed_, file.path().string());
    }
    save_elsewhere(file, cause);
}

void Backup::write_without(const std::vector<bool>& units, File& file) const {
    std::string text = header_.line() + '\n';
    const std::string fingerprint = header_.fingerprint();
    for (const auto& [value, unit, cpu_seconds] : records_) {
        if (!units[unit]) text += record_line(fingerprint, {unit, value, cpu_seconds}) + '\n';
    }
    file.create(text);
}

std::vector<bool> Backup::take_over(File& file) {
    std::vector<bool> is_there(records_.size());
    file.reopen();
    // A file that is empty, or was cut inside this header, holds nobody's work.
    const std::string first_line = header_.line() + '\n';
    const std::string start = file.descriptor().bytes_at(0, first_line.size());
    if (start != first_line && first_line.starts_with(start)) {
        if (start.empty() && file.exists() && !file.is_empty()) refuse("it cannot be read");
        file.create(first_line);
        return is_there;
    }
    Reader reader(file.path(), &file.descriptor());
    const Header found = reader.header().value_or(Header());
    if (!found.is_same_job(header_) || !found.shard.holds(shard_)) {
        refuse("it is no longer this count's ledger");
    }
    std::optional<std::uint64_t> torn_offset;
    while (const std::optional<Reader::Line> line = reader.next()) {
        if (line->kind == Reader::Kind::torn) torn_offset = line->offset;
        if (line->kind != Reader::Kind::record) continue;
        const auto ours = std::ranges::lower_bound(records_, line->record.unit, {}, &Record::unit);
        if (ours == records_.end() || ours->unit != line->record.unit) continue;
        if (ours->value == line->record.value) {
            is_there[ours - records_.begin()] = true;
        } else {
            disputed_ = ours->unit;
        }
    }
    file.prepare_to_append(torn_offset);
    return is_there;
}

bool Backup::write_missing(const std::vector<bool>& is_there,
                           const std::function<bool(std::string_view)>& write) const {
    constexpr std::size_t batch_bytes = 1 << 20;
    const std::string fingerprint = header_.fingerprint();
    std::string lines;
    for (std::size_t i = 0; i < records_.size(); ++i) {
        if (is_there[i]) continue;
        const auto& [value, unit, cpu_seconds] = records_[i];
        lines += record_line(fingerprint, {unit, value, cpu_seconds}) + '\n';
        if (lines.size() >= batch_bytes && !write(std::exchange(lines, {}))) return false;
    }
    return write(lines);
}

void Backup::save_elsewhere(const File& file, std::string_view cause) const {
    using std::filesystem::path;
    std::error_code ignored;
    for (const path& folder :
         {file.full_path().parent_path(), std::filesystem::current_path(ignored),
          std::filesystem::temp_directory_path(ignored)}) {
        std::string name = (folder / file.path().stem()).string() + "-saved-XXXXXX.ledger";
        const Descriptor saved = Descriptor::unique(name);
        if (!saved.is_open()) continue;
        const auto write = [&](std::string_view text) {
            return saved.write_all(text) == text.size();
        };
        if (write(header_.line() + '\n') &&
            write_missing(std::vector<bool>(records_.size()), write) && fsync(saved.get()) == 0) {
            throw_error(ErrorCode::system,
                        "{} was changed during the count and cannot be restored ({}); all the work "
                        "is saved in {}, so resume with that ledger",
                        file.path().string(), cause, name);
        }
        unlink(name.c_str());
    }
    throw_error(ErrorCode::system,
                "{} was changed during the count and cannot be restored ({}), and no other file "
                "can be written; make room, and count again",
                file.path().string(), cause);
}

}  // namespace nqueens::ledger
