/* Stubs of the functions that Visual C++ offers in place of the standard ones. */
#pragma once
#ifndef _WIN32
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* scanf_s is given a size after each pointer to characters. Drop those, and call scanf. */
static int stub_scan(const char *text, const char *format, ...) {
    void *to[9] = {0};
    int count = 0;
    const char *at = format;
    va_list arguments;
    va_start(arguments, format);
    while (count < 9 && (at = strchr(at, '%')) && *++at) {
        int is_stored = *at != '*' && *at != '%';
        at += strspn(at, "*0123456789hlL");
        if (is_stored) to[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("cs[", *at)) va_arg(arguments, unsigned);
        if (*at) at++;
    }
    va_end(arguments);
    if (text) return sscanf(text, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8]);
    return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8]);
}

static char *stub_read_line(char *line, int size) {
    if (!fgets(line, size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}

#define scanf_s(...) stub_scan(NULL, __VA_ARGS__)
#define sscanf_s stub_scan
#define printf_s printf
#define sprintf_s snprintf
/* In C++ the size may be left out, where it is that of an array. */
#define STUB_SECOND(first, second, ...) second
#define STUB_THIRD(first, second, third, ...) third
#define gets_s(line, ...) stub_read_line(line, STUB_SECOND(0, ##__VA_ARGS__, sizeof(line)))
#define strcpy_s(to, ...) strcpy(to, STUB_THIRD(0, __VA_ARGS__, __VA_ARGS__))
#define strcat_s(to, ...) strcat(to, STUB_THIRD(0, __VA_ARGS__, __VA_ARGS__))
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define _strcmpi strcasecmp
#define _sleep(...)
#endif
