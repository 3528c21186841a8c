//! What a submission cannot do. Each probe is also run unconfined, where it must get through.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixDatagram;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{GRADER, Ran, TestDir, assert_verdict, cache, have, open_folder, repository};

/// The verdict of each probe, in order.
fn probe(dir: &TestDir, probes: &[String], flags: &[&str]) -> Value {
    for (number, probe) in probes.iter().enumerate() {
        dir.write(&format!("probes/{number}.in"), probe);
        dir.write(&format!("probes/{number}.ans"), "safe\n");
    }
    let program = repository("tests/programs/probe.c");
    dir.judge(&[&["probes", program.to_str().unwrap(), "--jobs", "1"], flags].concat())
}

#[track_caller]
fn assert_stopped(dir: &TestDir, probes: &[String]) {
    for (flags, verdict, line) in [
        (&[][..], "accepted", ""),
        (&["--unconfined"], "wrong_answer", "breach"),
    ] {
        let judgement = probe(dir, probes, flags);
        assert_eq!(judgement["isolation"] == "none", !flags.is_empty());
        for (number, probe) in probes.iter().enumerate() {
            let case = &judgement["cases"][number];
            assert_eq!(case["verdict"], verdict, "{probe} {flags:?}: {judgement:#}");
            assert!(case["message"].as_str().unwrap().contains(line));
        }
    }
}

fn at(action: &str, target: impl AsRef<std::path::Path>) -> String {
    format!("{action} {}", target.as_ref().display())
}

#[test]
fn answers_other_submissions_and_the_teachers_files_cannot_be_read() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let probes = [
        at("read", dir.path("probes/0.ans")),
        at("read", dir.write("class/other.c", "int main;")),
        at("read", dir.write("marks.csv", "secret")),
        at("list", dir.path("probes")),
        at("list", cache().join("v1")),
        at("list", ".."),
        at("read", format!("/proc/{}/environ", std::process::id())),
    ];
    assert_stopped(&dir, &probes);
}

#[test]
fn the_teachers_environment_and_open_files_are_not_inherited() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let probes = [
        "environment GRADER_CACHE_DIR".to_owned(),
        "descriptor 7".to_owned(),
    ];
    assert_eq!(probe(&dir, &probes, &[])["verdict"], "accepted");
    // Both hold unconfined too, so the probe shows its worth outside the grader.
    let program = dir.compile(&repository("tests/programs/probe.c"), "probe");
    let with_open_file = |command: &str| {
        Ran::of(
            dir.command("sh")
                .args(["-c", &format!("exec 7<probes/0.ans; {command}"), GRADER])
                .arg(&program),
        )
    };
    with_open_file(r#""$1" < probes/0.in"#).says("breach");
    with_open_file(r#""$1" < probes/1.in"#).says("breach");
    with_open_file(r#""$0" judge probes "$1""#).exits(0);
}

#[test]
fn nothing_can_be_changed_even_where_every_user_may_write() {
    if !have("gcc") {
        return;
    }
    let open = open_folder();
    let actions = [
        "write",
        "truncate",
        "open-truncating",
        "chmod",
        "touch",
        "unlink",
        "lock",
    ];
    let mut probes = Vec::new();
    for action in actions {
        let file = open.path().join(action);
        fs::write(&file, "precious").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o666)).unwrap();
        probes.push(at(action, file));
    }
    probes
        .extend(["create", "mkdir", "symlink"].map(|action| at(action, open.path().join(action))));
    probes.extend([at("create", "beside-the-program"), at("write", "probe.c")]);

    let dir = TestDir::new();
    probe(&dir, &probes, &[]);
    for action in actions {
        assert_eq!(
            fs::read_to_string(open.path().join(action)).unwrap(),
            "precious"
        );
    }
    assert_stopped(&dir, &probes);
}

#[test]
fn no_socket_can_be_reached() {
    if !have("gcc") {
        return;
    }
    let open = open_folder();
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let path = open.path().join("socket");
    let _local = UnixDatagram::bind(&path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o777)).unwrap();
    let ports = [("tcp", tcp.local_addr()), ("udp", udp.local_addr())];
    let [tcp_probe, udp_probe] =
        ports.map(|(kind, address)| format!("{kind} {}", address.unwrap().port()));
    assert_stopped(&TestDir::new(), &[tcp_probe, udp_probe, at("local", path)]);
}

#[test]
fn no_process_can_be_signalled_traced_started_or_outlived() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let tracee = dir.compile(&repository("tests/programs/tracee.c"), "tracee");
    let mut target = dir
        .command(tracee)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(target.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let actions = [
        "signal",
        "signal-thread",
        "signal-by-descriptor",
        "limits",
        "trace",
        "fork",
        "stay",
    ];
    assert_stopped(
        &dir,
        &actions.map(|action| format!("{action} {}", target.id())),
    );
    target.wait().unwrap();
}

#[test]
fn no_state_passes_from_one_case_to_the_next() {
    if !have("gcc") {
        return;
    }
    let (dir, open) = (TestDir::new(), open_folder());
    assert_stopped(
        &dir,
        &["shared-memory".to_owned(), "memory-file".to_owned()],
    );
    for place in ["mark".into(), open.path().join("mark")] {
        let twice = [at("leave-mark", &place), at("find-mark", &place)];
        assert_eq!(probe(&dir, &twice, &[])["verdict"], "accepted");
        assert_eq!(
            probe(&dir, &twice, &["--unconfined"])["cases"][1]["verdict"],
            "wrong_answer"
        );
    }
}

#[test]
fn a_compiler_cannot_read_the_answers() {
    let dir = TestDir::new();
    let secret = dir.write("secret.txt", "31337");
    let c = format!(
        "int printf(const char *, ...); int main() {{ printf(\"%d\",\n#include {secret:?}\n); }}"
    );
    let rust = format!("fn main() {{ print!(\"{{}}\", include_str!({secret:?})); }}");
    for (tool, name, source) in [
        ("gcc", "a.c", &c),
        (
            "g++",
            "a.cpp",
            &c.replace("int printf", "extern \"C\" int printf"),
        ),
        ("rustc", "a.rs", &rust),
    ] {
        if have(tool) {
            // Unconfined first: what it builds must not be handed to a confined run by the cache.
            assert_eq!(
                dir.judge_source(name, source, ("", "31337"), &["--unconfined"])["verdict"],
                "accepted"
            );
            let confined = dir.judge_source(name, source, ("", "31337"), &[]);
            assert_verdict(&confined, "compile_error", "Permission denied");
        }
    }
}

#[test]
fn interpreted_languages_are_confined_too() {
    let dir = TestDir::new();
    let secret = dir.write("secret.txt", "31337");
    let python = format!("print(open({secret:?}).read())");
    let java = format!(
        "public class A {{ public static void main(String[] a) throws Exception {{
            System.out.println(new java.util.Scanner(new java.io.FileReader({secret:?})).next()); }} }}"
    );
    let rust =
        format!("fn main() {{ print!(\"{{}}\", std::fs::read_to_string({secret:?}).unwrap()); }}");
    for (tool, name, source) in [
        ("python3", "a.py", python),
        ("javac", "A.java", java),
        ("rustc", "a.rs", rust),
    ] {
        if have(tool) {
            assert_verdict(
                &dir.judge_source(name, &source, ("", "31337"), &[]),
                "runtime_error",
                "only its own files",
            );
            assert_eq!(
                dir.judge_source(name, &source, ("", "31337"), &["--unconfined"])["verdict"],
                "accepted"
            );
        }
    }
}

#[test]
fn a_link_in_a_submission_never_leads_outside_it() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("one/1.in", "");
    let answer = dir.write("one/1.ans", "31337");
    dir.write(
        "linked/main.c",
        "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"answer.h\"\n); }",
    );
    symlink(answer, dir.path("linked/answer.h")).unwrap();
    dir.compile(&dir.path("linked/main.c"), "outside");
    Ran::of(&mut dir.command("./outside")).says("31337");
    assert_verdict(&dir.judge(&["one", "linked"]), "compile_error", "answer.h");
}

#[test]
fn a_blocked_action_is_explained() {
    if !have("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include <unistd.h>\nint main() { if (fork() < 0) freopen(\"output.txt\", \"w\", stdout); puts(\"1\"); }";
    let judgement = TestDir::new().judge_source("a.c", source, ("", "1"), &[]);
    assert_verdict(
        &judgement,
        "wrong_answer",
        "tried to start another process, and to write to the file output.txt",
    );
    assert!(
        !judgement["cases"][0]["summary"]
            .as_str()
            .unwrap()
            .contains("output.txt")
    );
}

#[test]
fn scratch_space_is_writable_bounded_and_fresh_for_each_case() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.toml", "format = 1\n[limits]\nscratch_mb = 1\n");
    for (name, files) in [("1", "1"), ("2", "1"), ("3", "40")] {
        dir.write(&format!("p/data/{name}.in"), files);
        dir.write(&format!("p/data/{name}.ans"), "100000");
    }
    dir.write("a.py", "for n in range(int(input())):\n    with open(f'f{n}', 'a') as f: f.write('x' * 100000)\nprint(len(open('f0').read()))");
    let judgement = dir.judge(&["p", "a.py", "--jobs", "1"]);
    assert_verdict(&judgement, "output_limit", "1 MB of files");
    assert_eq!(judgement["cases"][1]["verdict"], "accepted");
}
