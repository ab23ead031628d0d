/* Compiled in place of the user's file, as C or as C++, into the library that library.rs loads.
   Their macros are in force below it, so the names there have a prefix. */
#include <stddef.h>
#include <stdint.h>

/* Describes their `solve`. signature.rs writes it. */
#include "tetrobench-signature.h"

#ifdef _WIN32
#define TETROBENCH_EXPORT __declspec(dllexport)
#else
#define TETROBENCH_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cpp_exceptions
#include <exception>
#endif

#ifdef TETROBENCH_CONTAINER
#include <type_traits>
#include <vector>

template <class Grid>
auto tetrobench_fill(Grid &grid, const uint16_t *cells, size_t rows, size_t cols) -> decltype(void(grid[0][0])) {
    grid.resize(rows);
    for (size_t row = 0; row < rows; row++) grid[row].assign(cells + row * cols, cells + (row + 1) * cols);
}
template <class Grid>
auto tetrobench_fill(Grid &grid, const uint16_t *cells, size_t rows, size_t cols) -> decltype(void(+grid[0])) {
    grid.assign(cells, cells + rows * cols);
}

/* A grid that is taken by value is moved, not copied. */
template <class Parameter> struct tetrobench_passing {
    using tb_owned = typename std::decay<Parameter>::type;
    static const bool tb_by_value = !std::is_reference<Parameter>::value;
    using tb_passed = typename std::conditional<tb_by_value, tb_owned &&, Parameter>::type;
};
#endif

#include "{source}"

#ifdef TETROBENCH_PARAMETERS
/* These refuse a `solve` with other parameters. */
#ifdef __cplusplus
template <class tb_result> int tetrobench_expect(tb_result (*)(TETROBENCH_PARAMETERS));
typedef decltype(tetrobench_expect(solve)) tetrobench_expected;
extern "C" {
#else
extern __typeof__(TETROBENCH_SOLVE(0, 0, 0)) solve(TETROBENCH_PARAMETERS);
#endif

#ifdef TETROBENCH_CONTAINER
typedef tetrobench_passing<TETROBENCH_CONTAINER> tb_passing;
#define TETROBENCH_GRID(slot) static_cast<tb_passing::tb_passed>(*static_cast<tb_passing::tb_owned *>(slot))

TETROBENCH_EXPORT void *tetrobench_load(void *tb_slot, const uint16_t *tb_cells, size_t tb_rows, size_t tb_cols) {
    auto *tb_grid = tb_slot ? static_cast<tb_passing::tb_owned *>(tb_slot) : new tb_passing::tb_owned;
    tetrobench_fill(*tb_grid, tb_cells, tb_rows, tb_cols);
    return tb_grid;
}

TETROBENCH_EXPORT bool tetrobench_takes_by_value() { return tb_passing::tb_by_value; }

TETROBENCH_EXPORT void tetrobench_drop(void *tb_slot) {
    tb_passing::tb_owned().swap(*static_cast<tb_passing::tb_owned *>(tb_slot));
}
#else
#define TETROBENCH_GRID(slot) ((TETROBENCH_POINTER)((void **)(slot))[0])

/* A slot holds the pointer that `solve` is given, then any pointers to rows, then the cells. */
TETROBENCH_EXPORT void *tetrobench_load(void *tb_slot, const uint16_t *tb_cells, size_t tb_rows, size_t tb_cols) {
    size_t tb_stride = TETROBENCH_STRIDE(tb_cols), tb_margin = 4 * tb_stride + 8, tb_row, tb_at;
    size_t tb_pointers = 2 + (TETROBENCH_HAS_ROW_POINTERS ? tb_rows : 0);
    size_t tb_length = tb_rows * tb_stride + 2 * tb_margin;
    void **tb_head = (void **)__builtin_realloc(tb_slot, tb_pointers * sizeof(void *) + tb_length * sizeof(TETROBENCH_CELL));
    TETROBENCH_CELL *tb_grid = (TETROBENCH_CELL *)(tb_head + tb_pointers);
    if (!tb_head || tb_cols > tb_stride) __builtin_abort();
    for (tb_at = 0; tb_at < tb_length; tb_at++) tb_grid[tb_at] = TETROBENCH_MARGIN_VALUE;
    tb_grid += tb_margin;
    tb_head[0] = TETROBENCH_HAS_ROW_POINTERS ? (void *)(tb_head + 2) : (void *)tb_grid;
    tb_head[1] = 0;
    for (tb_row = 0; tb_row < tb_rows; tb_row++, tb_grid += tb_stride, tb_cells += tb_cols) {
        if (TETROBENCH_HAS_ROW_POINTERS) tb_head[2 + tb_row] = tb_grid;
        for (tb_at = 0; tb_at < tb_cols; tb_at++) tb_grid[tb_at] = tb_cells[tb_at];
    }
    return tb_head;
}
#endif

TETROBENCH_EXPORT int64_t tetrobench_call(void *tb_slot, size_t tb_rows, size_t tb_cols) {
    (void)tb_rows, (void)tb_cols;
#ifdef __cpp_exceptions
    try {
#endif
        return (int64_t)TETROBENCH_SOLVE(TETROBENCH_GRID(tb_slot), tb_rows, tb_cols);
#ifdef __cpp_exceptions
    } catch (...) {
        /* The C++ runtime names the exception, as it does in a program. The host could not. */
        std::terminate();
    }
#endif
}
#ifdef __cplusplus
}
#endif
#endif
