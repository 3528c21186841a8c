#include <stdlib.h>

static int descending(const void *a, const void *b)
{
    int left = *(const int *)a, right = *(const int *)b;
    return (left < right) - (left > right);
}

int *top_k(int *numbers, int size, int k, int *result_size)
{
    qsort(numbers, (size_t)size, sizeof *numbers, descending);
    *result_size = k;
    return numbers;
}

double mean(const int *numbers, int size)
{
    double sum = 0;
    for (int at = 0; at < size; at++) {
        sum += numbers[at];
    }
    return sum / size;
}
