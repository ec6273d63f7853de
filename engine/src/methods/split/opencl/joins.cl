// The colour split's joins, in OpenCL C 1.2. The host defines WIDTH, the most columns of a
// sub-board, and CHUNKS_A_ROUND. packing.hpp has the layout of tables and probes.
//
// A work-group takes one block of the table and one row set of the probes. For each two rows it
// tabulates, by the columns of their queens, which of the block's 256 placements they leave in
// peace. A probe is then four lookups. A group has a multiple of 32 items, which need not run in
// step, and takes under 40 KiB of local memory.
//
// No cell wraps unseen. A list of q queens has at most q! placements, so with at most 8 queens a
// side a cell stays below 8! * 8! < 2^31. Only count_hits gets more, and it keeps a cell that wraps
// above 2^31, where sum_products reports it.

#define BLOCK_WORDS 8
#define NULL_PAIR (WIDTH * WIDTH)
#define MOST_QUEENS 12

// `pairs` has a line of 128 bytes for each choice of two columns: four tables of two halves each.
void tabulate(local uint4* pairs, local uint4* squares, global const uint4* slices, uint rows,
              int rising, int falling) {
    const int queens = max((int)popcount(rows), 8);
    for (int i = get_local_id(0); i < queens * WIDTH * 2; i += get_local_size(0)) {
        uint left = rows;
        for (int q = i / (2 * WIDTH); q > 0; --q) left &= left - 1;
        const int row = 31 - clz(left & -left), column = i / 2 % WIDTH;
        squares[i] = left == 0 ? (uint4)(~0u)
                               : slices[((row + column + rising) & 63) * 2 + i % 2] &
                                     slices[((row - column + falling) & 63) * 2 + i % 2];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_local_id(0); i < (NULL_PAIR + 1) * 8; i += get_local_size(0)) {
        const int pair = i / 8, upper = i / 2 % 4 * 2 * WIDTH, lower = upper + WIDTH;
        pairs[i] = pair == NULL_PAIR ? (uint4)(0u)
                                     : squares[(upper + pair % WIDTH) * 2 + i % 2] &
                                           squares[(lower + pair / WIDTH) * 2 + i % 2];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Eight neighbouring work-items read eight different eighths of a line, so no two meet in a bank.
// So each starts at another table, and the odd ones get the block's halves swapped.
void look_up(local const uint4* pairs, uint probe, uint4* one, uint4* other) {
    const uint id = get_local_id(0);
    probe = rotate(probe, 32 - 4 * (id & 6));
    *one = *other = (uint4)(~0u);
#pragma unroll
    for (int step = 0; step < 4; ++step) {
        const uint line = (probe >> 8 * step & 255) * 8, slot = (id + 2 * step) & 7;
        *one &= pairs[line + slot];
        *other &= pairs[line + (slot ^ 1)];
    }
}

// `table_at` and `probes_at` say where each array starts in its buffer.
#define JOIN_ARGUMENTS                                                                           \
    global const uint *table, uint4 table_at, global const uint *probes, uint4 probes_at,        \
        global uint *cells, uint first_cell, uint row_cells, uint probe_columns, int rising,     \
        int falling, uint first_block, uint block_step

#define JOIN_START                                                                               \
    local uint4 pairs[(NULL_PAIR + 1) * 8], squares[MOST_QUEENS * WIDTH * 2];                    \
    const uint id = get_local_id(0), block = first_block + get_group_id(0) * block_step;         \
    const uint key = table[table_at.y + block];                                                  \
    global const uint *lists = table + table_at.z, *row_set = probes + 3 * get_group_id(1);      \
    global const uint *chunks = probes + probes_at.y, *tags = probes + probes_at.w;              \
    const uint rows = row_set[0], first = row_set[1], end = row_set[2];                          \
    probes += probes_at.z;                                                                       \
    cells += first_cell + get_group_id(1) * row_cells;                                           \
    tabulate(pairs, squares, (global const uint4*)table + block * 128, rows, rising, falling);

// For colours with many peaceful pairs. Each word of a block is of one list, and each work-item
// takes a run of probes of one list, so a word's bits are counted and never looked at.
kernel void count_words(JOIN_ARGUMENTS) {
    JOIN_START
    lists += block * BLOCK_WORDS;
    for (uint chunk = first + id / 32; chunk < end; chunk += get_local_size(0) / 32) {
        global const uint* about = chunks + 3 * chunk;
        if ((about[0] & key) != 0) continue;
        uint4 ones = (uint4)(0u), others = (uint4)(0u), one, other;
#pragma unroll 2
        for (uint i = about[1], last = about[2]; i < last; i += 32) {
            look_up(pairs, probes[i + id % 32], &one, &other);
            ones += popcount(one);
            others += popcount(other);
        }
        const uint4 low = id & 1 ? others : ones, high = id & 1 ? ones : others;
        const uint counts[] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
        const uint column = tags[chunk * 32 + id % 32];
        uint sum = 0;
#pragma unroll
        for (int word = 0; word < BLOCK_WORDS; ++word) {
            sum += counts[word];
            if (word + 1 < BLOCK_WORDS && lists[word + 1] == lists[word]) continue;
            if (sum != 0) atomic_add(cells + lists[word] * probe_columns + column, sum);
            sum = 0;
        }
    }
}

// For colours with few peaceful pairs. Only the chunks that avoid the block's key are tested, and
// each hit adds one to its cell.
kernel void count_hits(JOIN_ARGUMENTS) {
    local uint offsets[256], kept_count;
    local ushort kept[CHUNKS_A_ROUND];
    JOIN_START
    for (uint i = id; i < 256; i += get_local_size(0))
        offsets[i] = lists[block * 256 + i] * probe_columns;
    const int queens = popcount(rows);
    for (uint start = first; start < end; start += CHUNKS_A_ROUND) {
        if (id == 0) kept_count = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = id; i < min(end - start, (uint)CHUNKS_A_ROUND); i += get_local_size(0)) {
            if ((chunks[start + i] & key) == 0) kept[atomic_inc(&kept_count)] = i;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint count = kept_count;
        for (uint i = id / 32; i < count; i += get_local_size(0) / 32) {
            const uint at = (start + kept[i]) * 32 + id % 32;
            uint4 one, other;
            look_up(pairs, probes[at], &one, &other);
            const uint4 either = one | other;
            if ((either.x | either.y | either.z | either.w) == 0) continue;
            const uint tag = tags[at];
            for (int q = 8; q < queens; ++q) {
                const uint square = (q * WIDTH + (tag >> 4 * (q - 4) & 15)) * 2;
                one &= squares[square + (id & 1)];
                other &= squares[square + (~id & 1)];
            }
            const uint words[] = {one.x, one.y, one.z, one.w, other.x, other.y, other.z, other.w};
#pragma unroll
            for (int w = 0; w < BLOCK_WORDS; w += 2) {
                local const uint* of_pair = offsets + ((32 * w) ^ (id & 1) * 128);
                for (ulong bits = upsample(words[w + 1], words[w]); bits != 0;) {
                    const int bit = 63 - (int)clz(bits);
                    bits ^= (ulong)1 << bit;
                    global uint* cell = cells + (tag & 0xFFFF) + of_pair[bit];
                    // The table has at most one queen more. An unread result is not waited for.
                    if (queens < 8) atomic_inc(cell);
                    else if (atomic_inc(cell) == UINT_MAX) atomic_or(cell, 1u << 31);
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// A work-group, whose size is a power of two, sums dark times light over one choice of rows. A
// lookup is its place in the dark matrix, its place in the light one, and its weight, at most 8.
// There are under 2^18 columns, so cells below 2^21 sum to under 2^63. Any other gives ULONG_MAX.
kernel void sum_products(global const uint* darks, global const uint* lights,
                         global const uint* lookups, uint rows, uint columns, global ulong* sums,
                         local ulong* parts) {
    const uint id = get_local_id(0);
    darks += lookups[3 * get_group_id(0)];
    lights += lookups[3 * get_group_id(0) + 1];
    ulong sum = 0;
    uint seen = 0;
    for (uint i = id; i < columns; i += get_local_size(0)) {
        global const uint* column = lookups + 3 * (rows + i);
        const uint dark = darks[column[0]], light = lights[column[1]];
        seen |= dark | light;
        sum += (ulong)(dark * column[2]) * light;
    }
    parts[id] = seen >> 21 == 0 ? sum : ULONG_MAX;
    for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < step) parts[id] = add_sat(parts[id], parts[id + step]);
    }
    if (id == 0) sums[get_group_id(0)] = parts[0];
}
