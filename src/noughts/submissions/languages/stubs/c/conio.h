/* A stub of the header that Windows and Turbo C have for the keyboard and the screen. */
#pragma once
#include <stdio.h>
#include <unistd.h>
#ifdef NOUGHTS_BY_HAND
#include <termios.h>
/* One key is taken as soon as it is pressed. */
static int getch(void) {
    struct termios usual, at_once;
    unsigned char key = 0;
    tcgetattr(0, &usual);
    at_once = usual;
    at_once.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(0, TCSANOW, &at_once);
    fflush(stdout);
    read(0, &key, 1);
    tcsetattr(0, TCSANOW, &usual);
    return key == 10 ? 13 : key;
}
#else
/* A whole line is taken as one key, and a line that no single key could be as a wrong one. */
static int getch(void) {
    char line[256] = "";
    fflush(stdout);
    return read(0, line, sizeof line) > 2 ? '?' : line[0] == 10 ? 13 : line[0];
}
#endif
#define _getch getch
#define getche getch
#define _getche getch
#define clrscr()
