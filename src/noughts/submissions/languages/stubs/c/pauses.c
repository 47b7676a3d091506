/* Linked into every C and C++ program, in place of the library's ways to pause. */
__attribute__((weak)) unsigned sleep(unsigned seconds) { return 0; }
__attribute__((weak)) int usleep(unsigned microseconds) { return 0; }
__attribute__((weak)) int nanosleep(void *time, void *left) { return 0; }
/* Some pause by watching the clock in a loop, so each look moves it on. */
__attribute__((weak)) long clock(void) {
    static long ticks;
    return ticks += 10;
}
