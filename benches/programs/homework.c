/* A first-year exercise: the numbers in reverse, and then their mean. */
#include <stdio.h>

int main(void)
{
    int numbers[100], count, sum = 0;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    for (int at = 0; at < count; at++) {
        if (scanf("%d", &numbers[at]) != 1) {
            return 1;
        }
        sum += numbers[at];
    }
    for (int at = count - 1; at >= 0; at--) {
        printf("%d\n", numbers[at]);
    }
    printf("%.2f\n", (double)sum / count);
    return 0;
}
