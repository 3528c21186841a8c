//! A running `grader review`, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{GRADER, TestDir, eventually};

pub struct Review {
    process: Child,
    _stdout: BufReader<ChildStdout>,
    pub address: String,
    /// With the port.
    pub host: String,
    /// The token between slashes.
    pub path: String,
}

impl Review {
    /// Of the folder `out`.
    pub fn start(dir: &TestDir) -> Self {
        let mut command = dir.command(GRADER);
        let log = std::fs::File::create(dir.path("review.log")).unwrap();
        command
            .args(["review", "out"])
            .stdout(Stdio::piped())
            .stderr(log);
        let mut process = command.spawn().unwrap();
        let (mut stdout, mut line) = (
            BufReader::new(process.stdout.take().unwrap()),
            String::new(),
        );
        stdout.read_line(&mut line).unwrap();
        let rest = line
            .trim()
            .strip_prefix("Open http://")
            .unwrap_or_else(|| panic!("{}", dir.read("review.log")));
        let (host, path) = rest.split_at(rest.find('/').unwrap());
        Self {
            address: format!("http://{rest}"),
            host: host.into(),
            path: path.into(),
            process,
            _stdout: stdout,
        }
    }

    /// The status and the body of the answer. `head` is the request line and the headers.
    pub fn request(&self, head: &[&str], body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let (head, length) = (head.join("\r\n"), body.len());
        let request =
            format!("{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (
            answer[9..12].parse().unwrap(),
            answer.split_once("\r\n\r\n").unwrap().1.to_owned(),
        )
    }

    /// As the page asks.
    pub fn ask(&self, question: &Value) -> (u16, String) {
        let head = [
            &*format!("POST {}ask HTTP/1.1", self.path),
            &format!("Host: {}", self.host),
            &format!("Origin: http://{}", self.host),
        ];
        self.request(&head, &question.to_string())
    }

    pub fn answer(&self, question: &Value) -> Value {
        serde_json::from_str(&self.ask(question).1).unwrap()
    }

    /// What the student's page sends when a field that showed `was` is changed.
    pub fn change(
        &self,
        key: &str,
        part: Option<usize>,
        column: &str,
        was: &str,
        value: &str,
    ) -> Value {
        let page = self.answer(&json!({ "page": format!("student/{key}") }));
        json!({"decide": {
            "students": [key], "hand_ins": first_attribute(&page, "data-hand-ins"),
            "part": part, "column": column, "was": was, "value": value,
        }})
    }

    #[track_caller]
    pub fn set(&self, key: &str, part: Option<usize>, column: &str, was: &str, value: &str) {
        let (status, said) = self.ask(&self.change(key, part, column, was, value));
        assert_eq!(status, 200, "{said}");
    }

    /// Enters a lone problem's score for one of its `mistakes`. Returns the remark, and what the
    /// field then shows.
    #[track_caller]
    pub fn set_for_group(&self, group: &Value, value: &str) -> [String; 2] {
        let page =
            self.answer(&json!({ "page": format!("mistake/{}", group["id"].as_str().unwrap()) }));
        let (status, said) = self.ask(&json!({"decide": {
            "students": group["students"], "group": group["id"],
            "hand_ins": first_attribute(&page, "data-hand-ins"),
            "part": null, "column": "score", "was": first_attribute(&page, "data-saved"), "value": value,
        }}));
        assert_eq!(status, 200, "{said}");
        let answer: Value = serde_json::from_str(&said).unwrap();
        ["remark", "saved"].map(|name| answer[name].as_str().unwrap().to_owned())
    }

    /// The status, once nothing is being written or judged.
    pub fn settled(&self) -> Value {
        eventually("the folder is written", || {
            let status = self.answer(&json!("status"))["status"].take();
            status["progress"]
                .as_str()?
                .starts_with("Sheets")
                .then_some(status)
        })
    }

    /// As with Ctrl+C. Returns the exit status.
    pub fn interrupt(mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.process), Signal::INT).unwrap();
        self.process.wait().unwrap().code()
    }
}

fn first_attribute<'a>(page: &'a Value, name: &str) -> &'a str {
    let markup = page["markup"].as_str().unwrap();
    let rest = markup.split_once(&format!(" {name}=\""));
    rest.and_then(|(_, rest)| rest.split('"').next())
        .unwrap_or_default()
}

impl Drop for Review {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
