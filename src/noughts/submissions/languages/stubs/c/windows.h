/* A stub of the parts of Windows that games use to colour, clear and pause the console. */
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef char CHAR, TCHAR;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef long LONG;
typedef unsigned long DWORD;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define TEXT(text) text
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
enum {
    STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, STD_ERROR_HANDLE = -12, CP_UTF8 = 65001,
    FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8,
    BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128,
    ENABLE_PROCESSED_OUTPUT = 1, ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4
};

static BOOL stub_succeeds(void) { return TRUE; }
static HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static HWND GetConsoleWindow(void) { return (HWND)1; }
static DWORD GetTickCount(void) { static DWORD milliseconds; return ++milliseconds; }
static BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    *info = usual;
    return TRUE;
}
#define Beep(...) stub_succeeds()
#define FillConsoleOutputAttribute(...) stub_succeeds()
#define FillConsoleOutputCharacter(...) stub_succeeds()
#define FlushConsoleInputBuffer(...) stub_succeeds()
#define GetConsoleCursorInfo(...) stub_succeeds()
#define GetConsoleMode(...) stub_succeeds()
#define SetConsoleCP(...) stub_succeeds()
#define SetConsoleCursorInfo(...) stub_succeeds()
#define SetConsoleCursorPosition(...) stub_succeeds()
#define SetConsoleMode(...) stub_succeeds()
#define SetConsoleOutputCP(...) stub_succeeds()
#define SetConsoleScreenBufferSize(...) stub_succeeds()
#define SetConsoleTextAttribute(...) stub_succeeds()
#define SetConsoleTitle(...) stub_succeeds()
#define SetConsoleTitleA(...) stub_succeeds()
#define SetConsoleTitleW(...) stub_succeeds()
#define SetConsoleWindowInfo(...) stub_succeeds()
#ifdef NOUGHTS_BY_HAND
#include <poll.h>
#include <stdio.h>
#define Sleep(milliseconds) (fflush(stdout), poll(NULL, 0, milliseconds))
#else
#define Sleep(...) stub_succeeds()
#endif
