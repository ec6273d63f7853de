#pragma once

#include "methods/split/rings/ring_matrix.hpp"

namespace nqueens::split {

/// Some cells of a unit: its rows, with one strip of each kind of columns.
struct RingPart {
    RingBox box;
    By<Parity, Block> strips;  ///< The box's columns may end before these do.
};

/// Whether one matrix serves both colours. The mirror takes the light cells of a balanced split to
/// dark ones with the two kinds of columns exchanged.
[[nodiscard]] bool is_own_mirror_image(const RingSplit& split, const RingBox& box) noexcept;

/// The box without those last bracelets of odd columns whose cells all weigh nothing.
[[nodiscard]] RingBox trimmed(const RingSplit& split, RingBox box);

/// Puts in the cache what the parts with these strips look their cells up by.
void load_lookups(const RingContext& context, By<Parity, Block> strips);

/// The weighted sum of a part's cells.
[[nodiscard]] Total ring_sum(const RingContext& context, const RingPart& part, Workspace& workspace,
                             const std::stop_token& stop);

}  // namespace nqueens::split
