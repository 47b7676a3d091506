/* A stub of the header that Windows and Turbo C have for the keyboard and the screen. */
#pragma once
#include <stdio.h>
#include <unistd.h>
/* A whole line is taken as one key, and a line that no single key could be as a wrong one. */
static int getch(void) {
    char line[256] = "";
    fflush(stdout);
    return read(0, line, sizeof line) > 2 ? '?' : line[0] == 10 ? 13 : line[0];
}
#define _getch getch
#define getche getch
#define _getche getch
#define clrscr()
