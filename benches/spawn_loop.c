// The floor for a judge that starts a process for each case: it only starts them.
// Usage: spawn_loop JOBS CASES FOLDER PROGRAM [ARGUMENT...], with stdin from FOLDER/N.in.

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static int run(const char *folder, int number, char **command) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.in", folder, number);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, path, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 1;
    if (posix_spawn(&child, command[0], &actions, NULL, command, environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status;
}

int main(int count, char **arguments) {
    if (count < 5) return 2;
    int jobs = atoi(arguments[1]), cases = atoi(arguments[2]), failed = 0;
    for (int job = 0; job < jobs; job++) {
        if (fork() != 0) continue;
        for (int number = job; number < cases; number += jobs) {
            if (run(arguments[3], number, arguments + 4) != 0) return 1;
        }
        return 0;
    }
    for (int status; wait(&status) > 0;) failed |= status != 0;
    return failed;
}
