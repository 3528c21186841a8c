//! What a submission cannot do. Each probe is also run unconfined, where it must get through.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use serde_json::Value;

use crate::modes::{Mode, in_every_mode};
use crate::support::{GRADER, Ran, TestDir, assert_verdict, cache, have, open_folder, repository};

in_every_mode! {
    answers_other_submissions_and_the_teachers_files_cannot_be_read,
    the_teachers_environment_and_open_files_are_not_inherited,
    nothing_can_be_changed_even_where_every_user_may_write,
    no_socket_can_be_reached,
    no_process_can_be_signalled_traced_started_or_outlived,
    no_state_passes_from_one_case_to_the_next,
    a_compiler_cannot_read_the_answers,
    interpreted_languages_are_confined_too,
    a_link_in_a_submission_never_leads_outside_it,
    a_blocked_action_is_explained,
    scratch_space_is_writable_bounded_and_fresh_for_each_case,
}

/// The verdict of each probe, in order. probe.c explains the words before each.
fn probe(dir: &TestDir, mode: Mode, probes: &[String], flags: &[&str]) -> Value {
    let sanitized = if mode.sanitized { "sanitized " } else { "" };
    let apart = if mode.processes { "apart " } else { "" };
    dir.write("probes/problem.toml", mode.manifest());
    for (number, probe) in probes.iter().enumerate() {
        dir.write(
            &format!("probes/data/{number}.in"),
            format!("{sanitized}{apart}{probe}\n"),
        );
        dir.write(&format!("probes/data/{number}.ans"), "safe\n");
    }
    let program = repository("tests/programs/probe.c");
    let call = [
        "probes",
        program.to_str().unwrap(),
        "--jobs",
        "1",
        "--no-recheck",
    ];
    dir.judge(&[&call, flags].concat())
}

fn is_breach(mode: Mode, case: &Value) -> bool {
    let (verdict, words) = match mode.sanitized {
        true => ("runtime_error", "`breach`"),
        false => ("wrong_answer", "breach"),
    };
    case["verdict"] == verdict && case["message"].as_str().unwrap().contains(words)
}

#[track_caller]
fn assert_stopped(dir: &TestDir, mode: Mode, probes: &[String]) {
    let [confined, free] =
        [&[][..], &["--unconfined"]].map(|flags| probe(dir, mode, probes, flags));
    assert!(confined["isolation"] != "none" && free["isolation"] == "none");
    for (number, probe) in probes.iter().enumerate() {
        let name = number.to_string();
        let named = |case: &&Value| case["name"] == name;
        let [confined, free] = [&confined, &free].map(|judgement| {
            let case = judgement["cases"].as_array().unwrap().iter().find(named);
            case.unwrap_or_else(|| panic!("{judgement:#}"))
        });
        assert_eq!(confined["verdict"], "accepted", "{probe}: {confined:#}");
        assert!(is_breach(mode, free), "{probe}: {free:#}");
    }
}

fn at(action: &str, target: impl AsRef<std::path::Path>) -> String {
    format!("{action} {}", target.as_ref().display())
}

fn answers_other_submissions_and_the_teachers_files_cannot_be_read(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let probes = [
        at("read", dir.path("probes/data/0.ans")),
        at("read", dir.write("class/other.c", "int main;")),
        at("read", dir.write("marks.csv", "secret")),
        at("list", dir.path("probes")),
        at("list", cache().join("v1")),
        at("list", ".."),
        at("read", format!("/proc/{}/environ", std::process::id())),
    ];
    assert_stopped(&dir, mode, &probes);
}

fn the_teachers_environment_and_open_files_are_not_inherited(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let probes = [
        "environment GRADER_CACHE_DIR".to_owned(),
        "descriptor 7".to_owned(),
    ];
    assert_eq!(probe(&dir, mode, &probes, &[])["verdict"], "accepted");
    // Both hold unconfined too, so the probe shows its worth outside the grader.
    let program = dir.compile(&repository("tests/programs/probe.c"), "probe");
    let with_open_file = |command: &str| {
        Ran::of(
            dir.command("sh")
                .args([
                    "-c",
                    &format!("exec 7<probes/data/0.ans; {command}"),
                    GRADER,
                ])
                .arg(&program),
        )
    };
    for probe in probes {
        with_open_file(&format!(r#"echo {probe} | "$1""#)).says("breach");
    }
    let source = repository("tests/programs/probe.c");
    with_open_file(&format!(r#""$0" judge probes {source:?}"#)).exits(0);
}

fn nothing_can_be_changed_even_where_every_user_may_write(mode: Mode) {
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
    probe(&dir, mode, &probes, &[]);
    for action in actions {
        assert_eq!(
            fs::read_to_string(open.path().join(action)).unwrap(),
            "precious"
        );
    }
    assert_stopped(&dir, mode, &probes);
}

fn no_socket_can_be_reached(mode: Mode) {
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
    assert_stopped(
        &TestDir::new(),
        mode,
        &[tcp_probe, udp_probe, at("local", path)],
    );
}

fn no_process_can_be_signalled_traced_started_or_outlived(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let tracee = dir.compile(&repository("tests/programs/tracee.c"), "tracee");
    let mut target = dir
        .command(tracee)
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(target.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let mut actions = vec![
        "signal",
        "signal-group",
        "signal-with-value",
        "signal-thread",
        "signal-by-descriptor",
        "limits",
        "trace",
        "attach",
        "untraced-fork",
        "stay",
    ];
    actions.extend((!mode.processes).then_some("fork"));
    let probes = actions
        .iter()
        .map(|action| format!("{action} {}", target.id()));
    assert_stopped(&dir, mode, &Vec::from_iter(probes));
    target.wait().unwrap();
}

fn no_state_passes_from_one_case_to_the_next(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let (dir, open) = (TestDir::new(), open_folder());
    assert_stopped(
        &dir,
        mode,
        &["shared-memory".to_owned(), "memory-file".to_owned()],
    );
    for place in ["mark".into(), open.path().join("mark")] {
        let twice = [at("leave-mark", &place), at("find-mark", &place)];
        assert_eq!(probe(&dir, mode, &twice, &[])["verdict"], "accepted");
        assert!(is_breach(
            mode,
            &probe(&dir, mode, &twice, &["--unconfined"])["cases"][1]
        ));
    }
}

fn a_compiler_cannot_read_the_answers(mode: Mode) {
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
                mode.judge_source(&dir, (name, source), "31337", &["--unconfined"])["verdict"],
                "accepted"
            );
            let confined = mode.judge_source(&dir, (name, source), "31337", &[]);
            assert_verdict(&confined, "compile_error", "Permission denied");
        }
    }
}

fn interpreted_languages_are_confined_too(mode: Mode) {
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
                &mode.judge_source(&dir, (name, &source), "31337", &[]),
                "runtime_error",
                "only its own files",
            );
            assert_eq!(
                mode.judge_source(&dir, (name, &source), "31337", &["--unconfined"])["verdict"],
                "accepted"
            );
        }
    }
}

fn a_link_in_a_submission_never_leads_outside_it(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("one/problem.toml", mode.manifest());
    dir.write("one/data/1.in", "");
    let answer = dir.write("one/data/1.ans", "31337");
    dir.write(
        "linked/main.c",
        "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"answer.h\"\n); }",
    );
    symlink(answer, dir.path("linked/answer.h")).unwrap();
    dir.compile(&dir.path("linked/main.c"), "outside");
    Ran::of(&mut dir.command("./outside")).says("31337");
    assert_verdict(&dir.judge(&["one", "linked"]), "compile_error", "answer.h");
}

fn a_blocked_action_is_explained(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include <unistd.h>\nint main() { if (fork() == 0) return 0; freopen(\"output.txt\", \"w\", stdout); puts(\"1\"); }";
    let judgement = mode.judge_source(&TestDir::new(), ("a.c", source), "1", &[]);
    let tried = match mode.processes {
        true => "tried to write to the file output.txt",
        false => "tried to start another process, and to write to the file output.txt",
    };
    assert_verdict(&judgement, "wrong_answer", tried);
    assert!(
        !judgement["cases"][0]["summary"]
            .as_str()
            .unwrap()
            .contains("output.txt")
    );
}

fn scratch_space_is_writable_bounded_and_fresh_for_each_case(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.toml", mode.manifest() + "scratch_mb = 1\n");
    for (name, files) in [("1", "1"), ("2", "1"), ("3", "40")] {
        dir.write(&format!("p/data/{name}.in"), files);
        dir.write(&format!("p/data/{name}.ans"), "100000");
    }
    // An old file would make it abort, which fails the sanitized run too.
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int main() { int n; scanf("%d", &n);
            for (char name[] = "0"; n--; name[0] = 'A' + n % 26 + n / 26 * 32) {
                FILE *f = fopen(name, "a"); fprintf(f, "%100000s", "");
                if (ftell(f) != 100000) abort();
                fclose(f);
            }
            puts("100000"); }"#;
    dir.write("a.c", source);
    let judgement = dir.judge(&["p", "a.c", "--jobs", "1"]);
    assert_verdict(&judgement, "output_limit", "1 MB of files");
    assert_eq!(judgement["cases"][1]["verdict"], "accepted");
}
