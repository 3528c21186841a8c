//! Honest programs must not notice the sandbox.

use crate::support::{TestDir, assert_verdict, have};

#[track_caller]
fn passes(tool: &str, name: &str, source: &str) {
    if have(tool) {
        let judgement = TestDir::new().judge_source(
            name,
            source,
            ("20 22\n", "42\n"),
            &["--memory-limit", "128"],
        );
        assert_verdict(&judgement, "accepted", "");
    }
}

#[test]
fn c_may_use_devices_clocks_locales_mmap_and_system() {
    let source = r#"
#include <assert.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
static void ignore(int number) {}
int main(void) {
    struct stat input;
    struct rlimit stack;
    time_t now = time(NULL);
    int a, b;
    assert(fstat(0, &input) == 0 && input.st_size == 6);
    char *mapped = mmap(NULL, input.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0);
    assert(mapped != MAP_FAILED && atoi(mapped) == 20);
    assert(fscanf(fopen("/dev/stdin", "r"), "%d %d", &a, &b) == 2);
    assert(fgetc(fopen("/dev/urandom", "r")) != EOF && fgetc(fopen("/dev/random", "r")) != EOF);
    assert(fputs("x", fopen("/dev/null", "w")) >= 0 && fputs("debug", fopen("/dev/stderr", "w")) >= 0);
    assert(setlocale(LC_ALL, "") && localtime(&now) && clock() >= 0 && usleep(100) == 0);
    assert(getrlimit(RLIMIT_STACK, &stack) == 0);
    stack.rlim_cur = stack.rlim_max;
    assert(setrlimit(RLIMIT_STACK, &stack) == 0);
    signal(SIGUSR1, ignore);
    assert(raise(SIGUSR1) == 0);
    fprintf(fopen("/dev/stdout", "w"), "%d\n", a + b);
    system("pause");
    return 0;
}"#;
    passes("gcc", "a.c", source);
}

#[test]
fn ninety_megabytes_of_recursion_fit_in_the_limit() {
    let source = "#include <stdio.h>
int deep(int n) { volatile char frame[1000]; frame[0] = frame[999] = 0; return n ? deep(n - 1) + frame[0] : 42; }
int main() { printf(\"%d\", deep(92000)); }";
    if have("gcc") {
        let judgement =
            TestDir::new().judge_source("a.c", source, ("", "42"), &["--memory-limit", "128"]);
        assert_verdict(&judgement, "accepted", "");
        assert!(judgement["cases"][0]["memory_kib"].as_u64().unwrap() > 88 * 1024);
    }
}

#[test]
fn cpp_may_use_bits_and_threads() {
    let source = "#include <bits/stdc++.h>
int main() {
    int a, b;
    std::cin >> a >> b;
    std::atomic<int> sum(std::random_device{}() % 1);
    std::barrier all(a);
    std::vector<std::jthread> threads;
    for (int i = 0; i < a; i++) threads.emplace_back([&] { all.arrive_and_wait(); sum++; });
    threads.clear();
    std::cout << sum + b << std::endl;
}";
    passes("g++", "a.cpp", source);
}

#[test]
fn rust_may_use_threads_and_hash_maps() {
    let source = "fn main() {
    let work = || {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: std::collections::HashSet<i32> = text.split_whitespace().flat_map(str::parse).collect();
        println!(\"{}\", numbers.iter().sum::<i32>());
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(work).unwrap().join().unwrap();
}";
    passes("rustc", "a.rs", source);
}

#[test]
fn python_may_use_its_standard_library() {
    let source = "
import asyncio, bisect, collections, datetime, decimal, fractions, functools, hashlib, heapq, itertools
import json, locale, math, mmap, os, random, re, secrets, statistics, sys, threading, time, uuid
from concurrent.futures import ThreadPoolExecutor
locale.setlocale(locale.LC_ALL, '')
secrets.token_hex(), uuid.uuid4(), datetime.datetime.now(), time.process_time(), os.cpu_count()
asyncio.run(asyncio.sleep(0.001))
mmap.mmap(-1, 4096)
os.system('pause')
sys.setrecursionlimit(10 ** 6)
threading.stack_size(64 << 20)
@functools.cache
def deep(n): return n and deep(n - 1)
total = sum(map(int, open('/dev/stdin').read().split())) + ThreadPoolExecutor().submit(deep, 20000).result()
print('é', file=sys.stderr)
with open('/dev/stdout', 'w') as out: print(total, file=out)
assert __name__ == '__main__' and sys.argv == [__file__] and 'site' not in globals()
exit()
";
    passes("python3", "a.py", source);
}

#[test]
fn java_may_use_scanner_threads_recursion_and_most_of_its_heap() {
    let source = "import java.util.*;
public class Main {
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1); }
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        byte[] big = new byte[100 << 20];
        int[] sum = { in.nextInt() + deep(200000) + new java.security.SecureRandom().nextInt(1) };
        java.time.LocalDateTime.now();
        Thread thread = new Thread(null, () -> sum[0] += in.nextInt(), \"work\", 1 << 26);
        thread.start();
        thread.join();
        System.out.printf(\"%d%n\", List.of(sum[0]).parallelStream().reduce(0, Integer::sum) + big[5]);
    }
}";
    passes("javac", "Main.java", source);
}
