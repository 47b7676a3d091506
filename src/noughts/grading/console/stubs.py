"""Stubs for what students use on their own systems to read a key, clear the screen or pause."""

# A whole line is taken as one key, and a line that no single key could be as a wrong one.
_CONIO = """
#include <stdio.h>
#include <unistd.h>
static int getch(void) {
    char line[256] = "";
    fflush(stdout);
    return read(0, line, sizeof line) > 2 ? '?' : line[0] == 10 ? 13 : line[0];
}
#define _getch getch
#define getche getch
#define clrscr()
"""
_WINDOWS = """
#include <stdlib.h>
#include <string.h>
typedef void *HANDLE;
#define GetStdHandle(...) 0
#define Beep(...)
#define Sleep(...)
#define SetConsoleOutputCP(...)
#define SetConsoleTextAttribute(...)
#define SetConsoleTitle(...)
"""
_PAUSES = """
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) unsigned sleep(unsigned seconds) { return 0; }
__attribute__((weak)) int usleep(unsigned microseconds) { return 0; }
__attribute__((weak)) int nanosleep(void *time, void *left) { return 0; }
#ifdef __cplusplus
}
#endif
"""

STUBS = {
    "pauses.c": _PAUSES,
    "conio.h": _CONIO,
    "windows.h": _WINDOWS,
    "Windows.h": _WINDOWS,
    "IPython/__init__.py": "",
    "IPython/display.py": "def clear_output(wait=False): pass",
    "sitecustomize.py": "import time; time.sleep = lambda seconds: None",
}
