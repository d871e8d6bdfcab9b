// What one x86 core can do at most. products.py calls each from all the cores at once.

#include <immintrin.h>
#include <stdint.h>

#define STEP(product, sum) \
    "vpmaddubsw %%ymm0, %%ymm1, %%ymm" #product "\n" \
    "vpaddw %%ymm" #product ", %%ymm" #sum ", %%ymm" #sum "\n"

// Each turn multiplies and adds 8 * 32 pairs of bytes, and touches no memory.
void multiply(int64_t turns) {
    while (turns--)
        __asm__ volatile(STEP(2, 8) STEP(3, 9) STEP(4, 10) STEP(5, 11)
                         STEP(2, 12) STEP(3, 13) STEP(4, 14) STEP(5, 15) ::);
    _mm256_zeroupper();
}

// Reads every cache line, in eight streams so that many are on their way at once.
void scan(const volatile char *memory, int64_t bytes) {
    for (int64_t at = 0; at < bytes / 8; at += 64)
        _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++) memory[i * (bytes / 8) + at];
}
