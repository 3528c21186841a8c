/* Runs each line of its input as a pipeline. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 31 };

_Noreturn static void become(char *command) {
    char *words[MOST_WORDS + 1] = {strtok(command, " \n")};
    for (int at = 1; at < MOST_WORDS && words[at - 1]; at++) {
        words[at] = strtok(NULL, " \n");
    }
    if (words[0]) {
        execvp(words[0], words);
        dprintf(STDOUT_FILENO, "%s: not found\n", words[0]);
    }
    _exit(127);
}

static void run(char *line) {
    int input = dup(STDIN_FILENO);
    while (line) {
        char *command = strsep(&line, "|");
        int ends[2];
        if (pipe(ends) != 0) {
            exit(1);
        }
        if (fork() == 0) {
            dup2(input, STDIN_FILENO);
            if (line) {
                dup2(ends[1], STDOUT_FILENO);
            }
            close(input);
            close(ends[0]);
            close(ends[1]);
            become(command);
        }
        close(input);
        close(ends[1]);
        input = ends[0];
    }
    close(input);
    while (wait(NULL) > 0) {
    }
}

int main(void) {
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        run(line);
    }
    free(line);
    return 0;
}
