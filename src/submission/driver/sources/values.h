/* What the code that calls a student's function needs. It follows the student's source, so it
   includes nothing, and avoids short names and `int`, which programs define as macros. */
#ifndef GRADER_VALUES_H
#define GRADER_VALUES_H
#ifndef GRADER_LINT
#pragma GCC system_header
#endif

#ifdef __cplusplus
#define GRADER_EXTERN extern "C"
#else
#define GRADER_EXTERN extern
#endif

GRADER_EXTERN void grader_start_up(void) __attribute__((weak));
GRADER_EXTERN void grader_start(void);
GRADER_EXTERN void grader_reply(const char *);
GRADER_EXTERN void grader_write(const char *);
GRADER_EXTERN void grader_finish(void);
GRADER_EXTERN void grader_too_narrow(void);
GRADER_EXTERN long long grader_read_integer(void);
GRADER_EXTERN double grader_read_float(void);
GRADER_EXTERN char *grader_read_text(void);
GRADER_EXTERN void grader_write_integer(long long, long);
GRADER_EXTERN void grader_write_float(double, long);
GRADER_EXTERN void grader_write_text(const char *, long);
GRADER_EXTERN void *grader_part(long, long);
GRADER_EXTERN void grader_read_parts(char);
GRADER_EXTERN void grader_write_parts(char);

/* GCC's and Clang's classes of types: 1 to 4 are integers, and 8 is floating point. */
#define GRADER_IS_INTEGER(value) (__builtin_classify_type(value) >= 1 && __builtin_classify_type(value) <= 4)
#define GRADER_IS_FLOAT(value) (__builtin_classify_type(value) == 8)
#define GRADER_SIZE_IF(condition, value) sizeof(char[(condition) ? (long)sizeof(value) : -1])

/* Each makes room for a value with `value` at its bottom, and does not compile for another type. */
#define GRADER_INTEGER(value) grader_part(GRADER_SIZE_IF(GRADER_IS_INTEGER(value), value), (__typeof__(value))-1 < 0)
#define GRADER_FLOAT(value) grader_part(GRADER_SIZE_IF(GRADER_IS_FLOAT(value), value), 1)
#define GRADER_TEXT(value) grader_part(GRADER_SIZE_IF(GRADER_IS_INTEGER(*(value)) && sizeof *(value) == 1, value), 0)

#endif
