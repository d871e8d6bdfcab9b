// Multiplies Q4_K and Q6_K weights by a batch of tokens with AVX2: most of reading a prompt.
//
// It takes the place of llamafile_sgemm, which ggml offers every product to before it does the
// work itself, and hands every other product on. The sums are those of ggml's own routine.
//
// A vector holds four weights of each of eight rows, and meets four of a token's values, repeated
// eight times. So a lane belongs to one row, and products add up in 16 bits with no shuffling.

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

typedef __m256i ints;

// ggml's numbers for its types, and its layouts. A block is 256 values of one row.
enum { F32 = 0, Q4_K = 12, Q6_K = 14, Q8_K = 15 };
typedef struct { uint16_t unit, offset_unit; uint8_t scales[12], nibbles[128]; } q4_block;
typedef struct { uint8_t nibbles[128], tops[64]; int8_t scales[16]; uint16_t unit; } q6_block;
typedef struct { float unit; int32_t fours[64], sums[8]; } token_block;  // sums: 16 of int16
typedef struct { int index, count; size_t scratch_size; void *scratch, *pool; } worker;

enum {
    ROWS = 16,        // two vectors
    TOKENS = 4,       // with ROWS, eight running sums: they stay in registers
    BLOCKS = 4,       // unpacked at once: they stay in the first-level cache
    JOB_ROWS = 128,   // what a thread takes at a time
    FEWEST_TOKENS = 3 // below this, unpacking costs more than it saves
};

// A block of eight rows. A weight is unit * scale * value - offset_unit * offset.
typedef struct { ints values[64], scales[16], offsets[8]; __m256 unit, offset_unit; } unpacked;

typedef bool product(const worker *, int64_t, int64_t, int64_t, const void *, int64_t,
                     const void *, int64_t, void *, int64_t, int, int, int);

static struct {
    product *multiply;
    void (*barrier)(void *);
    void (*set_next_job)(void *, int);
    int (*take_jobs)(void *, int);
} ggml;

void attach(void *multiply, void *barrier, void *set_next_job, void *take_jobs) {
    ggml = (typeof(ggml)){multiply, barrier, set_next_job, take_jobs};
}

// Reads 32 bytes of eight rows. out[i] gets the i-th four bytes of each.
INLINE void transpose(const void *first, int64_t stride, ints out[8]) {
    UNROLLED for (int half = 0; half < 2; half++) {
        const char *start = (const char *)first + 16 * half;
        ints row[4];
        UNROLLED for (int i = 0; i < 4; i++)
            row[i] = _mm256_loadu2_m128i((const __m128i *)(start + (i + 4) * stride),
                                         (const __m128i *)(start + i * stride));
        ints a = _mm256_unpacklo_epi32(row[0], row[1]), b = _mm256_unpacklo_epi32(row[2], row[3]);
        ints c = _mm256_unpackhi_epi32(row[0], row[1]), d = _mm256_unpackhi_epi32(row[2], row[3]);
        out[4 * half] = _mm256_unpacklo_epi64(a, b);
        out[4 * half + 1] = _mm256_unpackhi_epi64(a, b);
        out[4 * half + 2] = _mm256_unpacklo_epi64(c, d);
        out[4 * half + 3] = _mm256_unpackhi_epi64(c, d);
    }
}

// Of every byte, `count` bits from `first` on, moved to `to`.
INLINE ints bits(ints bytes, int first, int count, int to) {
    ints moved = first > to ? _mm256_srli_epi32(bytes, first - to)
                            : _mm256_slli_epi32(bytes, to - first);
    return moved & _mm256_set1_epi8((char)(((1 << count) - 1) << to));
}

// Each row's i-th byte, with its sign, in both halves of the row's lane.
INLINE ints twice(ints bytes, int i) {
    ints places = _mm256_setr_epi8(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12,
                                   0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    ints spread = _mm256_shuffle_epi8(bytes, _mm256_add_epi8(places, _mm256_set1_epi8((char)i)));
    return _mm256_srai_epi16(spread, 8);
}

INLINE __m256 halves(const uint16_t *first, int64_t stride) {
#define AT(row) (short)first[(row) * stride / 2]
    return _mm256_cvtph_ps(_mm_setr_epi16(AT(0), AT(1), AT(2), AT(3), AT(4), AT(5), AT(6), AT(7)));
}

static void unpack_q4(const q4_block *block, int64_t stride, unpacked *out) {
    ints in[8];
    out->unit = halves(&block->unit, stride);
    out->offset_unit = halves(&block->offset_unit, stride);
    transpose(block->scales, stride, in);
    ints scales[2] = {bits(in[0], 0, 6, 0), bits(in[2], 0, 4, 0) | bits(in[0], 6, 2, 4)};
    ints offsets[2] = {bits(in[1], 0, 6, 0), bits(in[2], 4, 4, 0) | bits(in[1], 6, 2, 4)};
    UNROLLED for (int i = 0; i < 8; i++) {
        out->scales[i] = twice(scales[i / 4], i % 4);
        out->offsets[i] = twice(offsets[i / 4], i % 4);
    }
    for (int part = 0; part < 4; part++) {
        transpose(block->nibbles + 32 * part, stride, in);
        UNROLLED for (int i = 0; i < 8; i++) {
            out->values[16 * part + i] = bits(in[i], 0, 4, 0);
            out->values[16 * part + 8 + i] = bits(in[i], 4, 4, 0);
        }
    }
}

static void unpack_q6(const q6_block *block, int64_t stride, unpacked *out) {
    ints in[8], tops[8];
    out->unit = halves(&block->unit, stride);
    out->offset_unit = out->unit * 32;  // its values are stored with 32 added
    transpose(block->tops + 48, stride, in);  // ends with the scales, and so inside the block
    UNROLLED for (int i = 0; i < 16; i++) out->scales[i] = twice(in[4 + i / 4], i % 4);
    UNROLLED for (int i = 0; i < 8; i++)
        out->offsets[i] = _mm256_blend_epi16(out->scales[2 * i], out->scales[2 * i + 1], 0xAA);
    for (int half = 0; half < 2; half++) {
        transpose(block->tops + 32 * half, stride, tops);
        UNROLLED for (int part = 0; part < 2; part++) {
            transpose(block->nibbles + 64 * half + 32 * part, stride, in);
            ints *values = out->values + 32 * half + 8 * part;
            UNROLLED for (int i = 0; i < 8; i++) {
                values[i] = bits(in[i], 0, 4, 0) | bits(tops[i], 2 * part, 2, 4);
                values[16 + i] = bits(in[i], 4, 4, 0) | bits(tops[i], 4 + 2 * part, 2, 4);
            }
        }
    }
}

#define EACH UNROLLED for (int t = 0; t < TOKENS; t++) UNROLLED for (int v = 0; v < 2; v++)
// Keeps the compiler from regrouping a sum, which would spill the registers.
#define KEEP(sum) __asm__("" : "+x"(sum))

// Adds one block's products to `totals`.
INLINE void add_block(int type, const unpacked rows[2], const token_block *tokens[TOKENS], int b,
                      __m256 totals[TOKENS][2]) {
    // So many products fit 16 bits: 8 * 2 * 15 * 127, and 2 * 2 * 63 * 127.
    const int run = type == Q4_K ? 8 : 2, per_scale = type == Q4_K ? 8 : 4;
    ints wide[TOKENS][2] = {0}, narrow[TOKENS][2], offset[TOKENS][2] = {0};
    _Pragma("GCC unroll 1") for (int start = 0; start < 64; start += run) {
        UNROLLED for (int i = 0; i < run; i++) EACH {
            ints four = _mm256_set1_epi32(tokens[t][b].fours[start + i]);
            ints pairs = _mm256_maddubs_epi16(rows[v].values[start + i], four);
            narrow[t][v] = i ? _mm256_add_epi16(narrow[t][v], pairs) : pairs;
            KEEP(narrow[t][v]);
        }
        EACH wide[t][v] = _mm256_add_epi32(
            wide[t][v], _mm256_madd_epi16(narrow[t][v], rows[v].scales[start / per_scale]));
    }
    _Pragma("GCC unroll 1") for (int i = 0; i < 8; i++) EACH {
        ints sums = _mm256_set1_epi32(tokens[t][b].sums[i]);
        offset[t][v] = _mm256_add_epi32(offset[t][v], _mm256_madd_epi16(rows[v].offsets[i], sums));
    }
    EACH totals[t][v] += tokens[t][b].unit * (rows[v].unit * _mm256_cvtepi32_ps(wide[t][v]) -
                                              rows[v].offset_unit * _mm256_cvtepi32_ps(offset[t][v]));
}

// ROWS rows and up to BLOCKS blocks, by all tokens. Strides are in bytes for the weights alone.
INLINE void panel(int type, const char *weights, int64_t stride, int blocks,
                  const token_block *batch, int64_t token_stride, int64_t count, float *out,
                  int64_t out_stride, bool is_first) {
    unpacked rows[BLOCKS][2];
    for (int b = 0; b < blocks; b++)
        for (int v = 0; v < 2; v++) {
            const void *eight = weights + 8 * v * stride;
            if (type == Q4_K) unpack_q4((const q4_block *)eight + b, stride, &rows[b][v]);
            else unpack_q6((const q6_block *)eight + b, stride, &rows[b][v]);
        }
    for (int64_t first = 0; first < count; first += TOKENS) {
        const token_block *tokens[TOKENS];
        __m256 totals[TOKENS][2] = {0};
        // Past the batch's end its last token is worked out again, and not stored.
        UNROLLED for (int t = 0; t < TOKENS; t++) {
            int64_t token = first + t < count ? first + t : count - 1;
            tokens[t] = batch + token * token_stride;
            __builtin_prefetch(out + token * out_stride);
        }
        // The next panel's weights come from memory meanwhile, a row or so at each turn.
        for (int64_t row = first * ROWS / count; row < (first + TOKENS) * ROWS / count; row++)
            for (size_t at = 0; at < BLOCKS * (type == Q4_K ? sizeof(q4_block) : sizeof(q6_block)); at += 64)
                __builtin_prefetch(weights + (ROWS + row) * stride + at, 0, 2);
        for (int b = 0; b < blocks; b++) add_block(type, rows[b], tokens, b, totals);
        EACH if (first + t < count) {
            float *place = out + (first + t) * out_stride + 8 * v;
            if (!is_first) totals[t][v] += _mm256_loadu_ps(place);
            _mm256_storeu_ps(place, totals[t][v]);
        }
    }
}

// Lengths and strides count blocks, but for the result's.
bool llamafile_sgemm(const worker *me, int64_t rows, int64_t count, int64_t blocks,
                     const void *weights, int64_t row_stride, const void *batch,
                     int64_t token_stride, void *out, int64_t out_stride, int type, int batch_type,
                     int out_type) {
    if ((type != Q4_K && type != Q6_K) || batch_type != Q8_K || out_type != F32 || rows % ROWS ||
        count < FEWEST_TOKENS)
        return ggml.multiply(me, rows, count, blocks, weights, row_stride, batch, token_stride, out,
                             out_stride, type, batch_type, out_type);
    const int64_t size = type == Q4_K ? sizeof(q4_block) : sizeof(q6_block);
    const int64_t stride = row_stride * size;
    if (me->index == 0) ggml.set_next_job(me->pool, me->count);
    ggml.barrier(me->pool);
    for (int64_t job = me->index; job * JOB_ROWS < rows; job = ggml.take_jobs(me->pool, 1))
        for (int64_t b = 0; b < blocks; b += BLOCKS)
            for (int64_t row = job * JOB_ROWS; row < (job + 1) * JOB_ROWS && row < rows; row += ROWS) {
                const char *from = (const char *)weights + row * stride + b * size;
                const token_block *tokens = (const token_block *)batch + b;
                const int some = blocks - b < BLOCKS ? blocks - b : BLOCKS;
                float *to = (float *)out + row;
                // Written out twice, so that each type gets code of its own.
                if (type == Q4_K)
                    panel(Q4_K, from, stride, some, tokens, token_stride, count, to, out_stride, !b);
                else
                    panel(Q6_K, from, stride, some, tokens, token_stride, count, to, out_stride, !b);
            }
    ggml.barrier(me->pool);
    return true;
}
