/* Assertions that end the test with the line, and with the library's last error. */

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wits.h"

static inline void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, what, wits_last_error());
        exit(1);
    }
}

static inline int is_refused(WitsStatus status, WitsStatus expected, const char *cause) {
    return status == expected && strstr(wits_last_error(), cause) != NULL;
}

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) check((call) == WITS_OK, #call, __FILE__, __LINE__)
/* The call fails with WITS_ERROR_<status>, and its text has `cause` in it. */
#define REFUSED(call, status, cause) \
    check(is_refused(call, WITS_ERROR_##status, cause), #call, __FILE__, __LINE__)

#endif
