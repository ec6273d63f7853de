#include "notation/repeats.hpp"

namespace nqueens::notation {
namespace {

/// Whether the numbers show their base, and can be neither a grid's labels nor a row of a matrix.
bool are_plain_columns(std::span<const int> numbers) {
    const auto [least, most] = ranges::minmax(numbers);
    const bool shows_base = (least == 0) != (most == std::ssize(numbers));
    const auto is_between = [top = most](int number) { return number > 1 && number < top; };
    return shows_base && most <= std::ssize(numbers) && ranges::any_of(numbers, is_between) &&
           !ranges::is_sorted(numbers);
}

}  // namespace

void Repeats::Line::cut(const Text::Piece& piece) {
    frame.resize(piece.text.size());
    numbers.clear();
    char* end = frame.data();
    for (const char* at = piece.text.c_str(); *at != 0;) {
        if (is_digit(*at)) {
            int value = 0;
            while (is_digit(*at)) value = 10 * std::min(value, Token::huge / 10) + *at++ - '0';
            numbers.push_back(value);
            *end++ = '\n';
        } else if (*at++ != ' ' || (end > frame.data() && !Set(" [")(end[-1]))) {
            *end++ = at[-1];
        }
    }
    frame.resize(end - frame.data());
    number = piece.number;
}

Found Repeats::take(Input& input) {
    const bool was_talk = line_.number == std::max(input.talk_line, input.comment_line);
    if (was_talk && input.is_drained() && !has_any(line_.frame, "*")) title_ = line_.frame;
    for (bool has_title = false; size_ > 0; ++next_) {
        const Text::Piece* piece = input.peek();
        if (piece == nullptr || piece->goes_on) break;
        line_.cut(*piece);
        if (line_.number != next_) break;
        if (line_.frame == board_.frame) return take_columns(input);
        const auto is_serial = [&](int number) { return number == input.boards + 1; };
        const bool is_title = line_.frame == title_ && line_.numbers.size() < 2 &&
                              ranges::all_of(line_.numbers, is_serial);
        if (!piece->text.empty() && (!is_title || std::exchange(has_title, true))) break;
        input.last.is_adjacent = false;
        input.skip();
    }
    return {};
}

Found Repeats::take_columns(Input& input) {
    const auto columns = std::span(line_.numbers).subspan(first_, size_);
    ranges::copy(columns, board_.numbers.begin() + first_);
    int& serial = board_.numbers[0];  // unless it is the size
    if (first_ > 0 && serial != size_ && serial + 1 == line_.numbers[0]) ++serial;
    if (line_.numbers != board_.numbers || !are_plain_columns(columns)) return {};
    if (!takes_any_ && !names_each_once(columns)) return {};
    input.skip();
    const std::uint64_t line = next_++;
    return {{as_columns(input, {columns.begin(), columns.end()}, line, 0), line, form_}};
}

void Repeats::learn(const Input& input, const BoardRecord& record) {
    next_ = 0;
    const Columns* columns = std::get_if<Columns>(&record.board);
    // A caller may ask to be told of each line's comment.
    const bool may_repeat = columns != nullptr && record.form != BoardForm::numbered &&
                            input.tight <= input.boards && !input.options.on_passed_over;
    size_ = may_repeat && columns->size() > 3 && columns->size() < 100 ? columns->size() : 0;
    const bool is_alone =
        std::exchange(last_line_, record.line) != record.line && input.is_drained();
    if (size_ == 0 || line_.number != record.line || !is_alone) return;
    // In a list of lists, whatever else the line holds adds to the outer list.
    const bool is_bare = std::ssize(line_.numbers) == size_ && has_only(line_.frame, "[](), \n");
    if (input.is_in_lists() && !is_bare) return;
    // The columns may follow one number, but not as in 1.0 and 1e+00. A * may open a comment.
    const std::string& frame = line_.frame;
    const std::size_t second = frame.find('\n', frame.find('\n') + 1);
    if (second == npos || Set(".+-eE")(frame[second - 1]) || has_any(frame, "*")) return;
    for (int first = 0; first < 2 && first + size_ <= std::ssize(line_.numbers); ++first) {
        const auto own = std::span(line_.numbers).subspan(first, size_);
        const auto from_0 = [base = int{ranges::min(own) > 0}](int column) {
            return column - base;
        };
        if (!are_plain_columns(own) || !ranges::equal(own, *columns, {}, from_0)) continue;
        board_ = line_;
        form_ = record.form;
        first_ = first;
        next_ = record.line + 1;
        takes_any_ = !names_each_once(own);
    }
}

}  // namespace nqueens::notation
