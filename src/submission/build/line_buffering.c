/* Linked into C and C++ programs that may start processes, so that they print as at a terminal.

   Elsewhere whole lines wait in a buffer. A child then prints its copy of them again, or its own
   lines come first. */

#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
__attribute__((constructor(101))) void grader_line_buffering(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
}
