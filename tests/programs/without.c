/* without FEATURE COMMAND...
 * Runs a command as on a host that lacks the feature. The table below names them. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A call fails with `error` if the bits `mask` of one argument equal `value`. */
static const struct feature {
    const char *name;
    unsigned call, error, argument, mask, value;
} features[] = {
    {"landlock", SYS_landlock_create_ruleset, ENOSYS, 0, 0, 0},
    {"seccomp", SYS_seccomp, ENOSYS, 0, 0, 0},
    {"listeners", SYS_seccomp, ENOSYS, 1, SECCOMP_FILTER_FLAG_NEW_LISTENER, SECCOMP_FILTER_FLAG_NEW_LISTENER},
    /* As before Linux 5.9. */
    {"listener-files", SYS_ioctl, EINVAL, 1, ~0u, SECCOMP_IOCTL_NOTIF_ADDFD},
    /* As before Linux 5.5, which refuses only the answer that lets a call go ahead. */
    {"listener-answers", SYS_ioctl, EINVAL, 1, ~0u, SECCOMP_IOCTL_NOTIF_SEND},
    {"fixed-addresses", SYS_personality, EPERM, 0, ADDR_NO_RANDOMIZE, ADDR_NO_RANDOMIZE},
    {"namespaces", SYS_unshare, EPERM, 0, 0, 0},
    {"ptrace", SYS_ptrace, EPERM, 0, 0, 0},
    {"file-flags", SYS_ioctl, ENOTTY, 1, ~0u, _IOW('f', 2, long)},
};

static int remove_feature(const struct feature *feature) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, feature->call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + 8 * feature->argument),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, feature->mask),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, feature->value, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | feature->error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc > 2 && i < sizeof features / sizeof *features; i++) {
        if (strcmp(argv[1], features[i].name) == 0 && remove_feature(&features[i])) {
            execvp(argv[2], argv + 2);
        }
    }
    fputs("without: cannot remove that feature and run that command\n", stderr);
    return 2;
}
