// The driver of C++ functions: a fork for each case, and JSON in and out. The protocol is in
// runner/protocol.rs. This is compiled apart from the user's code, whose globals stay private.

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "call.hpp"

namespace {

enum { REQUESTS = 3, REPLIES = 4, ANSWER = 5 };

bool warm;
char *cursor;
__judge::Size input_size;
int parameters, argument;
FILE *answer;
long long started, elapsed, queued;

// The nanoseconds that this thread has waited for a core, where the system tells.
long long time_queued() {
    long long waited = 0;
    if (FILE *file = fopen("/proc/thread-self/schedstat", "r")) {
        if (fscanf(file, "%*s %lld", &waited) != 1) waited = 0;
        fclose(file);
    }
    return waited;
}

template <class... Values> void reply(const char *format, Values... values) {
    char line[512];
    int length = snprintf(line, sizeof line - 1, format, values...);
    if (length > 510) length = 510;
    line[length++] = '\n';
    if (write(REPLIES, line, length) < 0) _exit(1);
}

long long now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

[[noreturn]] void mismatch(const char *wanted) {
    reply("unfit takes %s in argument %d, but the case has %.*s", wanted, argument,
          int(strcspn(cursor + 1, ",]\n")) % 40 + 1, cursor);
    _exit(0);
}

// A fresh fork faults on every page that it first touches, which can cost more than a short call.
void take_page_faults() {
#if defined(__linux__) && defined(__GLIBC__)
    const unsigned long most = 16 << 20;
    enum { POPULATE_READ = 22, POPULATE_WRITE = 23 };
    mallopt(M_MMAP_THRESHOLD, 2 * most);
    mallopt(M_TRIM_THRESHOLD, 4 * most);
    unsigned long heap = (256 << 10) + 64 * input_size;
    void *volatile block = malloc(heap < most ? heap : most);
    free(block);
    FILE *maps = fopen("/proc/self/maps", "r");
    unsigned long from, to;
    char mode[5];
    while (maps && fscanf(maps, "%lx-%lx %4s%*[^\n]", &from, &to, mode) == 3) {
        unsigned long length = to - from < 2 * most ? to - from : 2 * most;
        madvise((void *)from, length, mode[1] == 'w' ? POPULATE_WRITE : POPULATE_READ);
    }
    if (maps) fclose(maps);
#endif
}

void flush_and_die(int number) {
    fflush(stdout);
    raise(number);
}

// Runs before the user's static initialisers, so each case gets its own run of them.
__attribute__((constructor(101))) void serve() {
    struct sigaction action = {};
    action.sa_handler = flush_and_die;
    action.sa_flags = SA_RESETHAND;
    const int crashes[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL, SIGBUS};
    for (int number : crashes) sigaction(number, &action, nullptr);
    answer = fdopen(ANSWER, "w");
    reply("%s", "ready");
    for (char request[64]; read(REQUESTS, request, sizeof request) > 0;) {
        warm = request[0] == 'w';
        pid_t child = fork();
        if (child == 0) return;
        int status;
        rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
            reply("error cannot fork: %s", strerror(errno));
            break;
        }
        long long micros = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                           usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        reply("done %d %lld %ld", status, micros, usage.ru_maxrss);
    }
    _exit(0);
}

}  // namespace

namespace __judge {

void unfit(const char *problem, const char *detail) {
    const char *type = strstr(detail, "T = ");
    type = type ? type + 4 : detail;
    reply("unfit %s%.*s", problem, int(strcspn(type, "]")), type);
    _exit(0);
}

void begin_arguments(int count) {
    parameters = count;
    begin_list();
}

void expect_argument(bool expected) {
    argument++;
    if (has_item() == expected) return;
    reply("unfit takes %d argument%s, but the case has %s", parameters, parameters == 1 ? "" : "s",
          expected ? "fewer" : "more");
    _exit(0);
}

void begin_list() {
    if (*cursor != '[') mismatch("a list");
    cursor++;
}

bool has_item() {
    if (*cursor == ']') return cursor++, false;
    cursor += *cursor == ',';
    return true;
}

bool read_bool() {
    if (*cursor != 't' && *cursor != 'f') mismatch("a bool");
    bool value = *cursor == 't';
    cursor += value ? 4 : 5;
    return value;
}

unsigned long long read_integer(Size bytes, bool is_signed) {
    bool negative = *cursor == '-';
    char *end;
    errno = 0;
    unsigned long long size = strtoull(cursor + negative, &end, 10);
    unsigned long long most = ~0ULL >> (64 - 8 * bytes + is_signed);
    if (end == cursor + negative || (*end != ',' && *end != ']')) mismatch("an integer");
    if (errno || (negative && !is_signed) || size > most + negative) mismatch("a narrower integer");
    cursor = end;
    return negative ? -size : size;
}

double read_real() {
    char *end;
    double value = strtod(cursor, &end);
    if (end == cursor) mismatch("a number");
    cursor = end;
    return value;
}

// Unescapes in place. The judge uses \u only for control characters.
const char *read_text(Size &length) {
    if (*cursor != '"') mismatch("a string");
    char *text = ++cursor, *end = text;
    while (*cursor != '"') {
        char letter = *cursor++;
        if (letter == '\\' && *cursor == 'u') {
            char digits[] = {cursor[3], cursor[4], 0};
            letter = char(strtol(digits, nullptr, 16));
            cursor += 5;
        } else if (letter == '\\') {
            letter = strchr("b\bf\fn\nr\rt\t\"\"\\\\//", *cursor++)[1];
        }
        *end++ = letter;
    }
    cursor++;
    length = end - text;
    return text;
}

void put(const char *json) { fputs(json, answer); }

void put_integer(unsigned long long bits, bool is_signed) {
    if (is_signed) fprintf(answer, "%lld", (long long)bits);
    else fprintf(answer, "%llu", bits);
}

// The fewest digits that read back as the same value.
void put_real(double value, bool is_float) {
    if (value != value) return put("NaN");
    if (value - value != 0) return put(value > 0 ? "Infinity" : "-Infinity");
    char text[32];
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? strtof(text, nullptr) : strtod(text, nullptr)) == value) break;
    }
    put(text);
}

void put_text(const char *text, Size length) {
    fputc('"', answer);
    for (Size i = 0; i < length; i++) {
        unsigned char letter = text[i];
        if (letter == '"' || letter == '\\') fputc('\\', answer);
        if (letter < ' ') fprintf(answer, "\\u%04x", letter);
        else fputc(letter, answer);
    }
    fputc('"', answer);
}

void start_clock() {
    if (warm) queued = time_queued();
    now();  // The first reading maps the clock's page.
    started = now();
}

void stop_clock() {
    elapsed = now() - started;
    long long waited = warm ? time_queued() - queued : 0;
    if (0 < waited && waited < elapsed) elapsed -= waited;
}

}  // namespace __judge

int main() {
    struct stat input;
    if (fstat(0, &input) < 0) return 1;
    input_size = input.st_size;
    cursor = (char *)calloc(input_size + 1, 1);
    if (!cursor || pread(0, cursor, input_size, 0) != input.st_size) return 1;
    lseek(0, 0, SEEK_END);
    // Before the arguments are read, or it would push them out of the CPU's cache.
    if (warm) take_page_faults();
    __judge::__enter();
    __judge::put("\n");
    fflush(answer);
    reply("called %lld", elapsed);
}
