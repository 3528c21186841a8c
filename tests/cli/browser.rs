//! Headless Chromium, driven over its debugging pipe: JSON messages, each ending in a zero byte.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{TestDir, eventually};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage";

pub struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    events: Vec<Value>,
}

impl Browser {
    /// Opens `page`, a file of `dir` with or without a fragment, and waits for its script.
    pub fn open(dir: &TestDir, page: &str) -> Self {
        // Chromium reads descriptor 3 and writes descriptor 4.
        let script = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let as_root = rustix::process::geteuid().is_root();
        let mut chromium = (dir.command("sh").args(["-c", script, "sh"]))
            .args(FLAGS.split(' '))
            .arg(format!("--user-data-dir={}", dir.path("profile").display()))
            .args(as_root.then_some("--no-sandbox"))
            .env("HOME", dir.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Self {
            replies: BufReader::new(chromium.stdout.take().unwrap()),
            chromium,
            session: None,
            calls: 0,
            events: Vec::new(),
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Network", "Log", "Runtime"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let url = format!("file://{}", dir.path(page).display());
        browser.call("Page.navigate", json!({ "url": url }));
        browser.wait_until("location.protocol == 'file:' && document.readyState == 'complete'");
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.chromium.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut message = Vec::new();
            self.replies.read_until(0, &mut message).unwrap();
            assert_eq!(message.pop(), Some(0), "Chromium ended during {method}");
            let mut message: Value = serde_json::from_slice(&message).unwrap();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        eventually(condition, || {
            (self.evaluate(condition) == true).then_some(())
        });
    }

    /// The text of each visible element that `selector` picks.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.evaluate(&format!(
            "[...document.querySelectorAll({selector:?})]
                .filter(e => e.checkVisibility()).map(e => e.textContent.trim())"
        ));
        serde_json::from_value(texts).unwrap()
    }

    /// Clicks, with the mouse, the first visible element of `selector` whose text is `text`.
    pub fn click(&mut self, selector: &str, text: &str) {
        let mut mouse = self.evaluate(&format!(
            "{{ const e = [...document.querySelectorAll({selector:?})]
                    .find(e => e.checkVisibility() && e.textContent == {text:?});
                e.scrollIntoView({{block: 'center', inline: 'center'}});
                const box = e.getClientRects()[0];
                ({{x: box.x + box.width / 2, y: box.y + box.height / 2, button: 'left', clickCount: 1}}) }}"
        ));
        for action in ["mousePressed", "mouseReleased"] {
            mouse["type"] = action.into();
            self.call("Input.dispatchMouseEvent", mouse.clone());
        }
    }

    pub fn press(&mut self, key: &str) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key}),
        );
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    /// Asserts that the page asked for nothing but itself, and that nothing was thrown or blocked.
    #[track_caller]
    pub fn assert_offline_and_quiet(&mut self) {
        self.evaluate("0");
        let of = |method: &'static str| self.events.iter().filter(move |e| e["method"] == method);
        let requests = of("Network.requestWillBeSent").map(|e| &e["params"]["request"]["url"]);
        let requests: Vec<&str> = requests.filter_map(Value::as_str).collect();
        assert!(
            matches!(requests[..], [own] if own.ends_with(".html")),
            "{requests:?}"
        );
        let complaints = of("Log.entryAdded").chain(of("Runtime.exceptionThrown"));
        assert_eq!(complaints.collect::<Vec<_>>(), [] as [&Value; 0]);
    }
}

impl Drop for Browser {
    /// Chromium ends, with all its processes, when its pipe is closed.
    fn drop(&mut self) {
        drop(self.chromium.stdin.take());
        std::io::copy(&mut self.replies, &mut std::io::sink()).ok();
        self.chromium.wait().ok();
    }
}
