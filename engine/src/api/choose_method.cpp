#include "api/choose_method.hpp"

namespace nqueens {

Method choose_method(const OpenSquares& open) {
    if (std::ssize(open) > max_count_size) return Method::sparse;
    return is_all_open(open) && open.size() >= 12 ? Method::split : Method::backtrack;
}

}  // namespace nqueens
