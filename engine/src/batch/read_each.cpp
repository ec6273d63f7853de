// Boards from texts and files, with each error in the place of its board.

#include <algorithm>
#include <memory>
#include <utility>

#include "nqueens/batch.hpp"

namespace nqueens {

NextBoard read_each(std::istream& input, const ReadOptions& options) {
    ReadOptions puzzles = options;
    puzzles.purpose = options.purpose == Purpose::any ? Purpose::puzzle : options.purpose;
    puzzles.max_size = std::min(options.max_size, Board::max_size);
    const auto reader = std::make_shared<BoardReader>(input, puzzles);
    return [reader, name = options.name]() -> std::optional<BoardEntry> {
        try {
            std::optional<BoardRecord> record = reader->next();
            if (!record) return std::nullopt;
            return BoardEntry{record->to_board(), name,         record->line,
                              record->form,       std::nullopt, std::move(record->id)};
        } catch (const Error& error) {
            return BoardEntry{.name = name, .line = reader->line(), .error = error};
        }
    };
}

NextBoard read_files(std::vector<std::string> paths, InputOptions options) {
    return [paths = std::move(paths), options = std::move(options), opened = std::size_t{0},
            file = std::shared_ptr<InputFile>(),
            next = NextBoard()]() mutable -> std::optional<BoardEntry> {
        for (;;) {
            if (std::optional<BoardEntry> entry = next ? next() : std::nullopt) return entry;
            next = nullptr;
            if (opened == paths.size()) return std::nullopt;
            try {
                file = std::make_shared<InputFile>(paths[opened++], options);
                next = read_each(file->stream(), file->reading());
            } catch (const Error& error) {
                return BoardEntry{.name = paths[opened - 1], .error = error};
            }
        }
    };
}

}  // namespace nqueens
