/* Reads a call's arguments and writes its result, for C and C++. It is linked after the hand-in.

   A system header meets none of the teacher's warning flags. It is C89 and C++, and avoids the
   library functions that homework often defines anew, such as strlen and read. */
#ifndef GRADER_LINT
#pragma GCC system_header
#endif

#include <stdio.h>
#include <stdlib.h>

#include "values.h"

#define MOST_PARTS 16
#define LONGEST_LIST 4000000

/* An array or a plain value, or one of the array's lengths. */
typedef struct {
    char *slot;
    long size; /* Of the numbers at its bottom. */
    long is_signed;
} Part;

typedef struct Block {
    struct Block *next;
    void *memory;
} Block;

/* Keeps all that the driver holds reachable, so that a leak check blames only the hand-in. */
static Block *volatile blocks;
static Part parts[MOST_PARTS];
static long part_count;

static void *allocate(long size)
{
    Block *block = (Block *)calloc(1, sizeof *block);
    if (!block || !(block->memory = calloc(1, (size_t)size))) {
        abort();
    }
    block->next = blocks;
    blocks = block;
    return block->memory;
}

void grader_reply(const char *words)
{
    fprintf(stdout, "\n\036%s", words);
}

void grader_write(const char *words)
{
    fprintf(stdout, "%s", words);
}

void grader_finish(void)
{
    grader_write("\n");
    fflush(stdout);
    exit(0);
}

void grader_too_narrow(void)
{
    grader_reply("signature");
    grader_finish();
}

void grader_start(void)
{
    while (getc(stdin) == ' ') {
    }
    /* Gives back what was read ahead, for a function that reads the rest in another way. */
    fflush(stdin);
    grader_reply("start\n");
    fflush(stdout);
    if (grader_start_up) {
        grader_start_up();
    }
}

long long grader_read_integer(void)
{
    long long number;
    if (fscanf(stdin, " %*c %lld", &number) != 1) {
        abort();
    }
    return number;
}

double grader_read_float(void)
{
    double number;
    if (fscanf(stdin, " %*c %lf", &number) != 1) {
        abort();
    }
    return number;
}

char *grader_read_text(void)
{
    long length = (long)grader_read_integer();
    char *text = (char *)allocate(length + 1);
    getc(stdin);
    if (fread(text, 1, (size_t)length, stdin) != (size_t)length) {
        abort();
    }
    return text;
}

void grader_write_integer(long long number, long is_signed)
{
    if (is_signed) {
        fprintf(stdout, "%lld", number);
    } else {
        fprintf(stdout, "%llu", (unsigned long long)number);
    }
}

void grader_write_float(double number, long size)
{
    fprintf(stdout, size == sizeof(float) ? "float32('%.9g')" : "float('%.17g')", number);
}

/* With a negative length, the text ends at its first zero. */
void grader_write_text(const char *text, long length)
{
    long at;
    if (!text && length < 0) {
        grader_write("None");
        return;
    }
    grader_write("'");
    for (at = 0; length < 0 ? text[at] != 0 : at < length; at++) {
        unsigned char byte = (unsigned char)text[at];
        fprintf(stdout, byte < ' ' || byte == '\'' || byte == '\\' ? "\\x%02x" : "%c", byte);
    }
    grader_write("'");
}

void *grader_part(long size, long is_signed)
{
    Part *part = &parts[part_count++];
    part->slot = (char *)allocate(sizeof(long double));
    part->size = size;
    part->is_signed = is_signed;
    return part->slot;
}

static long long integer_in(Part part)
{
    void *slot = part.slot;
    switch (part.is_signed ? -part.size : part.size) {
    case -1: return *(signed char *)slot;
    case 1: return *(unsigned char *)slot;
    case -2: return *(short *)slot;
    case 2: return *(unsigned short *)slot;
    case -4: return *(int *)slot;
    case 4: return *(unsigned *)slot;
    default: return *(long long *)slot;
    }
}

static void store_integer(Part part, long long number)
{
    void *slot = part.slot;
    switch (part.size) {
    case 1: *(signed char *)slot = (signed char)number; break;
    case 2: *(short *)slot = (short)number; break;
    case 4: *(int *)slot = (int)number; break;
    default: *(long long *)slot = number;
    }
    if (integer_in(part) != number || (number < 0 && !part.is_signed)) {
        grader_too_narrow();
    }
}

/* A list is its array and a length for each level. `inner` becomes the parts of its first item,
   and `steps` how far each lies from the next item's. */
static void open_list(const Part *list, long depth, Part *inner, long *steps)
{
    long at;
    for (at = 0; at < depth; at++) {
        int holds_values = at == 0 ? depth == 1 : at == 1;
        inner[at] = list[at == 0 ? 0 : at + 1];
        steps[at] = holds_values ? inner[at].size : (long)sizeof(void *);
    }
}

static void read_value(char kind, const Part *value, long depth)
{
    Part inner[MOST_PARTS];
    long steps[MOST_PARTS], length, item, at;
    void *slot = value->slot;
    if (depth > 0) {
        length = (long)grader_read_integer();
        store_integer(value[1], length);
        open_list(value, depth, inner, steps);
        for (at = 0; at < depth; at++) {
            char *array = (char *)allocate(length * steps[at]);
            *(char **)inner[at].slot = array;
            inner[at].slot = array;
        }
        for (item = 0; item < length; item++) {
            read_value(kind, inner, depth - 1);
            for (at = 0; at < depth; at++) {
                inner[at].slot += steps[at];
            }
        }
    } else if (kind == 's') {
        *(char **)slot = grader_read_text();
    } else if (kind != 'f') {
        store_integer(*value, grader_read_integer());
    } else if (value->size == sizeof(float)) {
        *(float *)slot = (float)grader_read_float();
    } else if (value->size == sizeof(double)) {
        *(double *)slot = grader_read_float();
    } else {
        *(long double *)slot = grader_read_float();
    }
}

static void write_value(char kind, const Part *value, long depth);

static void write_list(char kind, const Part *list, long depth)
{
    Part inner[MOST_PARTS];
    long steps[MOST_PARTS], item, at;
    long long length = integer_in(list[1]);
    if (length < 0 || length > LONGEST_LIST) {
        fprintf(stdout, "object('array of length %lld')", length);
        return;
    }
    open_list(list, depth, inner, steps);
    for (at = 0; at < depth; at++) {
        inner[at].slot = *(char **)inner[at].slot;
        if (!inner[at].slot && length > 0) {
            grader_write(at == 0 ? "None" : "object('array without the lengths of its rows')");
            return;
        }
    }
    grader_write("[");
    for (item = 0; item < length; item++) {
        write_value(kind, inner, depth - 1);
        grader_write(",");
        for (at = 0; at < depth; at++) {
            inner[at].slot += steps[at];
        }
    }
    grader_write("]");
}

static void write_value(char kind, const Part *value, long depth)
{
    void *slot = value->slot;
    if (depth > 0) {
        write_list(kind, value, depth);
    } else if (kind == 's') {
        grader_write_text(*(char **)slot, -1);
    } else if (kind == 'b') {
        grader_write(integer_in(*value) ? "True" : "False");
    } else if (kind == 'i') {
        grader_write_integer(integer_in(*value), value->is_signed);
    } else if (value->size == sizeof(float)) {
        grader_write_float(*(float *)slot, value->size);
    } else if (value->size == sizeof(double)) {
        grader_write_float(*(double *)slot, value->size);
    } else {
        grader_write_float((double)*(long double *)slot, value->size);
    }
}

void grader_read_parts(char kind)
{
    read_value(kind, parts, part_count - 1);
    part_count = 0;
}

void grader_write_parts(char kind)
{
    write_value(kind, parts, part_count - 1);
}

static void grader_call(long long function);

/* Runs after the hand-in's own constructors and before its main, which a call never reaches. */
__attribute__((constructor)) static void call_if_asked(void)
{
    if (getenv("GRADER_CALL")) {
        grader_call(grader_read_integer());
        grader_finish();
    }
}

__attribute__((weak)) int main(void)
{
    fprintf(stderr, "The program has no main function.\n");
    return 1;
}
