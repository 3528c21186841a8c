//! Headless Chromium, driven over its debugging pipe: JSON messages, each ending in a zero byte.
//!
//! The benchmarks use it too.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage";

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    pub events: Vec<Value>,
}

impl Chromium {
    /// With one empty tab. `shell` is `sh`, and `home` a folder for the profile.
    pub fn start(mut shell: Command, home: &Path) -> Self {
        // Chromium reads descriptor 3 and writes descriptor 4.
        let script = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let as_root = rustix::process::geteuid().is_root();
        let mut process = (shell.args(["-c", script, "sh"]))
            .args(FLAGS.split(' '))
            .arg(format!(
                "--user-data-dir={}",
                home.join("profile").display()
            ))
            .args(as_root.then_some("--no-sandbox"))
            .env("HOME", home)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut chromium = Self {
            replies: BufReader::new(process.stdout.take().unwrap()),
            process,
            session: None,
            calls: 0,
            events: Vec::new(),
        };
        let tab = chromium.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        chromium.session = Some(chromium.call("Target.attachToTarget", tab)["sessionId"].take());
        chromium.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        chromium.call("Page.enable", json!({}));
        chromium
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut message = self.receive(method);
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Calls a `method` that loads a page, and waits until that is loaded.
    pub fn load(&mut self, method: &str, params: Value) {
        let earlier = self.events.len();
        self.call(method, params);
        while !self.events[earlier..]
            .iter()
            .any(|it| it["method"] == "Page.loadEventFired")
        {
            let event = self.receive(method);
            self.events.push(event);
        }
    }

    fn receive(&mut self, method: &str) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "Chromium ended during {method}");
        serde_json::from_slice(&message).unwrap()
    }

    /// A promise is waited for.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }
}

impl Drop for Chromium {
    /// Chromium ends, with all its processes, when its pipe is closed.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        std::io::copy(&mut self.replies, &mut std::io::sink()).ok();
        self.process.wait().ok();
    }
}
