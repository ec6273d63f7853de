// What befalls a ledger while its count runs, through the library. The first progress report is
// the moment, so no test waits on chance.

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ledger/file.hpp"
#include "ledger/ledgers.hpp"
#include "nqueens/merge.hpp"

namespace nqueens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Resumes a ledger of N = 9, which has 352 solutions, from its first ten records.
class Mishap : public testing::Test {
  protected:
    Mishap() {
        std::filesystem::create_directory(path.parent_path());
        EXPECT_EQ(count(board, options).total, 352U);
        lines = ended_lines(read_file(path));
        for (std::size_t i = 0; i <= resumed; ++i) start += lines[i];
        const std::filesystem::path other = folder.path() / "other";
        EXPECT_EQ(count(Board(8), {.ledger = other}).total, 92U);
        of_another_count = read_file(other);
    }

    CountResult count_with(const std::function<void()>& mishap) {
        std::filesystem::create_directory(path.parent_path());
        overwrite(path, start);
        warnings.clear();
        options.on_progress = [&, is_first = true](const Progress&) mutable {
            if (std::exchange(is_first, false)) mishap();
        };
        return count(board, options);
    }

    /// The mishap must end the count with an error that names a file with all its work so far.
    void expect_rescue(const std::function<void()>& mishap) {
        try {
            count_with(mishap);
            ADD_FAILURE() << "the count went on";
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::system);
            const std::string text = error.what();
            const std::size_t from = text.find("saved in ") + 9;
            const std::string saved = text.substr(from, text.rfind(", so resume") - from);
            const CountResult result = count(board, {.ledger = saved});
            EXPECT_GT(result.ledger->units_resumed, resumed);
            EXPECT_EQ(result.total, 352U);
            std::filesystem::remove(saved);
        }
    }

    void write_in_place(const std::string& text, std::ios::openmode mode = std::ios::trunc) const {
        std::ofstream(path, mode) << text;
    }

    static constexpr std::size_t resumed = 10;
    ScratchDir folder;
    std::filesystem::path path = folder.path() / "q/a.ledger";
    Board board{9};
    std::vector<std::string> warnings;
    CountOptions options{.method = Method::backtrack,
                         .kernel = "scalar",
                         .threads = 1,
                         .ledger = path,
                         .on_warning = [this](const auto& text) { warnings.push_back(text); }};
    std::vector<std::string> lines;
    std::string start;
    std::string of_another_count;
};

TEST_F(Mishap, ADeletedCutOrReplacedLedgerGetsAllItsWorkBack) {
    const auto cut_to = [this](std::size_t bytes) {
        return [this, bytes] { std::filesystem::resize_file(path, bytes); };
    };
    const std::vector<std::function<void()>> mishaps{
        [&] { std::filesystem::remove(path); },
        [&] { std::filesystem::rename(path, folder.path() / "moved"); },
        [&] { overwrite(path, lines[0] + lines[5]); },
        [&] { write_in_place(lines[0] + lines.back()); },
        cut_to(0),
        cut_to(lines[0].size() / 2),
        cut_to(lines[0].size() - 1),
        cut_to(lines[0].size() + 1),
        cut_to(start.size() - 20)};
    for (std::size_t i = 0; i < mishaps.size(); ++i) {
        SCOPED_TRACE(i);
        EXPECT_EQ(count_with(mishaps[i]).total, 352U);
        EXPECT_EQ(merge({path})->count.total, 352U);
        EXPECT_THAT(warnings, testing::Contains(HasSubstr("all the work is back")));
    }
}

TEST_F(Mishap, TheWorkIsBackAndLockedWhileTheCountingThreadIsBlocked) {
    count_with([&] {
        std::filesystem::remove(path);
        EXPECT_TRUE(
            eventually([&] { return ended_lines(text_or_nothing(path)).size() > resumed + 1; }));
        EXPECT_THAT([&] { ledger::File{path}; }, fails_for(Reason::ledger_in_use));
    });
}

TEST_F(Mishap, ABlockedReportKeepsNoOtherThreadFromRecording) {
    options.threads = 2;
    count_with([&] {
        EXPECT_TRUE(
            eventually([&] { return ended_lines(read_file(path)).size() == lines.size(); }));
    });
}

TEST_F(Mishap, AnotherFileUnderTheNameIsLeftAloneAndTheWorkSavedElsewhere) {
    ledger::Header of_another_shard = *ledger::read_header(path);
    of_another_shard.shard = {1, 2};
    for (const std::string& text :
         {of_another_count, of_another_shard.line() + '\n', std::string("my thesis\n")}) {
        expect_rescue([&] { overwrite(path, text); });
        EXPECT_EQ(read_file(path), text);
        expect_rescue([&] { write_in_place(text); });
        EXPECT_EQ(read_file(path), text);
    }
}

TEST_F(Mishap, ALedgerThatAnotherCountHasOpenIsLeftAlone) {
    std::optional<ledger::File> taken;
    expect_rescue([&] {
        const std::filesystem::path theirs = folder.write("theirs", lines[0]);
        taken.emplace(theirs);
        std::filesystem::rename(theirs, path);
    });
    EXPECT_EQ(read_file(path), lines[0]);
}

TEST_F(Mishap, TheWorkOutlivesItsFolder) {
    expect_rescue([&] { std::filesystem::remove_all(path.parent_path()); });
}

TEST_F(Mishap, ASecondWritersRecordsStay) {
    EXPECT_EQ(count_with([&] { write_in_place(lines.back(), std::ios::app); }).total, 352U);
    EXPECT_EQ(merge({path})->duplicates, 1U);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("another count too")));
}

TEST_F(Mishap, HalfALineOfAKilledSecondWriterIsDropped) {
    count_with([&] { write_in_place(lines.back().substr(0, 30), std::ios::app); });
    EXPECT_EQ(merge({path})->count.total, 352U);
}

TEST_F(Mishap, ARecordThatASecondWriterLandedOnIsWrittenAgain) {
    count_with([&] {
        std::fstream file(path);
        const std::string& same_length =
            *std::find_if(lines.begin() + 2, lines.end(),
                          [&](const auto& line) { return line.size() == lines[1].size(); });
        file.seekp(static_cast<std::streamoff>(lines[0].size())) << same_length << std::flush;
        write_in_place(lines.back(), std::ios::app);
    });
    EXPECT_EQ(merge({path})->count.total, 352U);
}

TEST_F(Mishap, ASecondWriterThatDisagreesLeavesNoTotal) {
    const std::string wrong = forged_record(path, 0, 999);
    EXPECT_THAT([&] { count_with([&] { write_in_place(wrong, std::ios::app); }); },
                fails_with(ErrorCode::mismatch, "unit 0"));
}

TEST_F(Mishap, AnEndThatWasTornWhenReadIsNotCutOffOnceItHasGrown) {
    overwrite(path, start + lines.back().substr(0, 30));
    ledger::File file(path);
    write_in_place(lines.back().substr(30), std::ios::app);
    file.prepare_to_append(start.size());
    EXPECT_EQ(read_file(path), start + lines.back());
}

TEST_F(Mishap, EitherKindOfLockKeepsACountOutAndIsKeptOutByOne) {
    const auto lock_bytes = [](int descriptor) {
        struct flock whole {};
        whole.l_type = F_WRLCK;
        return fcntl(descriptor, F_OFD_SETLK, &whole);
    };
    const auto lock_as_release_1_0 = [](int descriptor) {
        return flock(descriptor, LOCK_EX | LOCK_NB);
    };
    for (const auto lock : {+lock_bytes, +lock_as_release_1_0}) {
        count_with([&] { EXPECT_NE(lock(ledger::Descriptor(path, O_RDWR).get()), 0); });
        const ledger::Descriptor theirs(path, O_RDWR);
        ASSERT_EQ(lock(theirs.get()), 0);
        EXPECT_THAT([&] { return count(board, options); }, fails_for(Reason::ledger_in_use));
    }
}

TEST_F(Mishap, NoFileTakesTheNumberOfAClosedStandardDescriptor) {
    overwrite(path, start);
    const auto count_with_none = [&] {
        for (const int standard : {0, 1, 2}) close(standard);
        bool was_written = false;
        options.on_progress = [&](const Progress&) {
            for (const int standard : {0, 1, 2}) was_written |= write(standard, "note\n", 5) > 0;
        };
        std::_Exit(count(board, options).total == 352U && !was_written ? 0 : 1);
    };
    EXPECT_EXIT(count_with_none(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(merge({path})->count.total, 352U);
}

}  // namespace
}  // namespace nqueens::test
