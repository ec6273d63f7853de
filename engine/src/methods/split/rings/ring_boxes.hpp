#pragma once

// Which of a box's cells need computing, and in what order boxes share the most. This and
// shapes.hpp hold for any executor of split-2, whatever it joins with.

#include <optional>

#include "methods/split/frozen/bracelets.hpp"

namespace nqueens::split {

[[nodiscard]] double sets_in(const std::vector<Bracelet>& bracelets, Block block);

/// The box's two bracelets of rows.
[[nodiscard]] By<Parity, Block> row_blocks(const RingBox& box) noexcept;

/// Whether one matrix serves both colours. The mirror takes the light cells of a balanced split to
/// dark ones with the two kinds of columns exchanged.
[[nodiscard]] bool is_own_mirror_image(const RingSplit& split, const RingBox& box) noexcept;

/// The box without those last bracelets of odd columns whose cells all weigh nothing.
[[nodiscard]] RingBox trimmed(const RingSplit& split, RingBox box);

/// The next in an order of all units that starts at 0. Probes are the dearest to build, so for each
/// block of odd columns, `kept` bracelets of odd rows meet all the even rows and columns before the
/// next ones start. `kept` is at least 1, and the same throughout a split.
[[nodiscard]] std::optional<Unit> unit_after(const RingNumbering& numbering, RingUnit at, int kept);

}  // namespace nqueens::split
