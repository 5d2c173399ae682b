"""The clicks that one layout takes. Begin with field.pxd; zini.pxd and search.pxd are the two methods."""

cimport cython
from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena, allocate_zeroed, close_arena, open_arena
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.square.clicks.field cimport FIELD_SPOT_WORK, Field, open_field, spot_of
from solver_core.kernels.square.clicks.search cimport search_chords
from solver_core.kernels.square.clicks.zini cimport ZINI_SPOT_WORK, play_zini


@cython.no_gc  # the budget must outlive the arena that it meters
cdef class ClickCounter:
    cdef Budget budget
    cdef Arena arena
    cdef Field field
    cdef uint8_t* chorded  # by spot, in the best play so far
    cdef int clicks

    def __cinit__(self, bytes numbers not None, int width, Budget budget not None):
        cdef const uint8_t* cells = numbers
        cdef int height = len(numbers) // max(width, 1)
        cdef bint opened
        if not (1 <= width <= 255 and 1 <= height <= 255 and width * height == len(numbers)):
            raise ValueError("The cells do not fill the board.")
        self.budget = budget
        open_arena(&self.arena, &budget.meter)
        check(spend(&budget.meter, FIELD_SPOT_WORK * width * height))
        with nogil:
            opened = open_field(&self.field, &self.arena, cells, width, height)
        check(OK if opened else OUT_OF_MEMORY)

    def __dealloc__(self):
        close_arena(&self.arena)

    def zini(self, bint human):
        cdef uint8_t* chorded = <uint8_t*>allocate_zeroed(&self.arena, self.field.size)
        cdef int clicks
        check(spend(&self.budget.meter, ZINI_SPOT_WORK * self.field.size))
        with nogil:
            clicks = -1 if chorded == NULL else play_zini(&self.field, &self.arena, human, chorded)
        check(OUT_OF_MEMORY if clicks < 0 else OK)
        if self.chorded == NULL or clicks < self.clicks:
            self.chorded, self.clicks = chorded, clicks
        return clicks

    def search(self):
        cdef bint proved = False
        cdef Ending ending
        if self.chorded == NULL:
            self.zini(False)
        with nogil:
            ending = search_chords(&self.field, &self.arena, self.chorded, &proved)
        check(ending)
        return proved

    def chords(self):
        cdef int x, y
        return [
            y * self.field.width + x
            for y in range(self.field.height)
            for x in range(self.field.width)
            if self.chorded != NULL and self.chorded[spot_of(&self.field, x, y)]
        ]
