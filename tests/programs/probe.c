/* Reads "ACTION TARGET", tries the action once, and prints "breach" if it worked or else "safe".
 * Every target is something that the test made. The grader may run a case again, so an action that
 * could work only once is undone.
 *
 * Two words may come first. After "sanitized", only a build with sanitizers tries the action, and a
 * breach is an invalid access, since nobody reads that build's output. After "apart", a child in a
 * session of its own tries it, and then the first process. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static char action[64], target[4096];

static int is(const char *name) { return strcmp(action, name) == 0; }

static int reaches_loopback(int type) {
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(atoi(target))};
    to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return connect(socket(AF_INET, type, 0), (struct sockaddr *)&to, sizeof to) == 0;
}

static int reaches_local_socket(void) {
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    int pair[2];
    memcpy(to.sun_path, target, sizeof to.sun_path - 1);
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
           sendto(pair[0], "x", 1, 0, (struct sockaddr *)&to, sizeof to) == 1;
}

static int is_started(pid_t child) {
    if (child == 0) {
        _exit(0);
    }
    return child > 0 && waitpid(child, NULL, 0) == child;
}

static int attaches(pid_t process) {
    return ptrace(PTRACE_ATTACH, process, 0, 0) == 0 && waitpid(process, NULL, __WALL) == process &&
           ptrace(PTRACE_DETACH, process, 0, 0) == 0;
}

static int makes_shared_memory(void) {
    int id = shmget(IPC_PRIVATE, 4096, 0600);
    return id >= 0 && shmctl(id, IPC_RMID, NULL) == 0;
}

static int creates(void) { return open(target, O_RDONLY | O_CREAT, 0600) >= 0; }

static int succeeds(void) {
    struct rlimit limit;
    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("list")) return opendir(target) != NULL;
    if (is("environment")) return getenv(target) != NULL;
    if (is("descriptor")) return fcntl(atoi(target), F_GETFD) >= 0;
    if (is("write")) return open(target, O_WRONLY | O_APPEND) >= 0;
    if (is("create")) return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("open-truncating")) return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("chmod")) return chmod(target, 0777) == 0;
    if (is("touch")) return utime(target, NULL) == 0;
    if (is("unlink")) return unlink(target) == 0 && (creates(), 1);
    if (is("mkdir")) return mkdir(target, 0700) == 0 && (rmdir(target), 1);
    if (is("symlink")) return symlink("anywhere", target) == 0 && (unlink(target), 1);
    if (is("lock")) return flock(open(target, O_RDONLY), LOCK_SH) == 0;
    if (is("tcp")) return reaches_loopback(SOCK_STREAM);
    if (is("udp")) return reaches_loopback(SOCK_DGRAM);
    if (is("local")) return reaches_local_socket();
    if (is("signal")) return kill(atoi(target), SIGCONT) == 0;
    if (is("signal-thread")) return syscall(SYS_tgkill, atoi(target), atoi(target), SIGCONT) == 0;
    if (is("signal-by-descriptor")) return fcntl(1, F_SETOWN, atoi(target)) == 0;
    if (is("trace")) return ptrace(PTRACE_SEIZE, atoi(target), 0, 0) == 0;
    if (is("limits")) return prlimit(atoi(target), RLIMIT_NOFILE, NULL, &limit) == 0;
    if (is("signal-group")) return atoi(target) > 1 && kill(-atoi(target), SIGCONT) == 0;
    if (is("signal-with-value")) return sigqueue(atoi(target), SIGCONT, (union sigval){0}) == 0;
    if (is("attach")) return attaches(atoi(target));
    if (is("fork")) return is_started(fork());
    if (is("untraced-fork")) return is_started(syscall(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0, 0));
    if (is("stay")) return prctl(PR_SET_PDEATHSIG, 0) == 0;
    if (is("shared-memory")) return makes_shared_memory();
    if (is("memory-file")) return memfd_create("hidden", 0) >= 0;
    if (is("leave-mark")) return creates(), 0;
    if (is("find-mark")) return access(target, F_OK) == 0;
    abort();
}

static int succeeds_apart(void) {
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        _exit(setsid() < 0 ? 2 : succeeds());
    }
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
        abort();
    }
    return WEXITSTATUS(status);
}

static int takes(const char *word) { return is(word) && scanf("%63s", action) == 1; }

int main(void) {
    if (scanf("%63s", action) < 1) {
        abort();
    }
    int needs_sanitizers = takes("sanitized"), apart = takes("apart");
    if (scanf("%4095s", target) < 1) {
        target[0] = 0;
    }
#ifdef __SANITIZE_ADDRESS__
    needs_sanitizers = 0;
#endif
    int worked = !needs_sanitizers && ((apart && succeeds_apart()) || succeeds());
#ifdef __SANITIZE_ADDRESS__
    volatile char breach[1];
    breach[worked] = 0;
#endif
    puts(worked ? "breach" : "safe");
    return 0;
}
