//! A page in a real browser, used as a person uses it.

use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::support::{TestDir, eventually};

pub struct Browser(Chromium);

impl Browser {
    /// Opens `page`, a file of `dir` with or without a fragment, and waits for its script.
    pub fn open(dir: &TestDir, page: &str) -> Self {
        Self::at(dir, &format!("file://{}", dir.path(page).display()))
    }

    pub fn at(dir: &TestDir, address: &str) -> Self {
        let mut browser = Self(Chromium::start(dir.command("sh"), &dir.path("")));
        for domain in ["Network", "Log", "Runtime"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.go_to(address);
        browser
    }

    /// For another file or server than the one in view.
    pub fn go_to(&mut self, address: &str) {
        self.load("Page.navigate", json!({ "url": address }));
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn load(&mut self, method: &str, params: Value) {
        self.evaluate("window.isOld = true");
        self.0.load(method, params);
        self.wait_until("!window.isOld && document.readyState == 'complete'");
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.0.call(method, params)
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.0.evaluate(expression)
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Waits until the first element of `selector` is visible and holds `text`.
    pub fn wait_for_text(&mut self, selector: &str, text: &str) {
        self.wait_until(&format!(
            "[document.querySelector({selector:?})].some(e => e?.checkVisibility() && e.textContent.includes({text:?}))"
        ));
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

    /// Such as `Escape` or `Ctrl+Enter`.
    pub fn press(&mut self, key: &str) {
        let (key, modifiers) = key.strip_prefix("Ctrl+").map_or((key, 0), |key| (key, 2));
        let event = json!({"type": "keyDown", "key": key, "modifiers": modifiers});
        self.call("Input.dispatchKeyEvent", event);
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    /// Asserts that the page asked for nothing but itself, and that nothing was thrown or blocked.
    #[track_caller]
    pub fn assert_offline_and_quiet(&mut self) {
        self.evaluate("0");
        let of = |method: &'static str| self.0.events.iter().filter(move |e| e["method"] == method);
        let requests = of("Network.requestWillBeSent").map(|e| &e["params"]["request"]["url"]);
        let requests: Vec<&str> = requests.filter_map(Value::as_str).collect();
        assert!(
            matches!(requests[..], [own] if own.ends_with(".html")),
            "{requests:?}"
        );
        let complaints = of("Log.entryAdded").chain(of("Runtime.exceptionThrown"));
        assert_eq!(complaints.collect::<Vec<_>>(), [] as [&Value; 0]);
    }

    #[track_caller]
    pub fn assert_nothing_was_thrown(&mut self) {
        self.evaluate("0");
        let thrown = self
            .0
            .events
            .iter()
            .filter(|e| e["method"] == "Runtime.exceptionThrown");
        assert_eq!(thrown.collect::<Vec<_>>(), [] as [&Value; 0]);
    }
}
