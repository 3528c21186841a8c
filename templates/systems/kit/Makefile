CFLAGS = -Wall -Wextra -O2

shell: shell.c
	$(CC) $(CFLAGS) -o $@ $^
