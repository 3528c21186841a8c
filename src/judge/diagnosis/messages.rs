//! A compiler's messages as data.

use std::sync::LazyLock;

use regex_lite::Regex;

/// As GCC, Clang and javac write it.
static MESSAGE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(.+?):(\d+):(?:\d+:)? (?:fatal )?(error|warning|note): (.*?)(?: \[-W(?:error[=,])?(?:-W)?([^\]=]*)=?\])?$";
    Regex::new(pattern).expect("a valid pattern")
});

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub file: String,
    pub line: u32,
    /// `error`, `warning` or `note`.
    pub level: String,
    /// With plain quotes, whatever the locale.
    pub text: String,
    /// The warning's name, such as `format` for `-Wformat=`.
    pub option: String,
}

impl Message {
    /// The parts between quotes, in order.
    pub fn quoted(&self) -> Vec<&str> {
        self.text.split('\'').skip(1).step_by(2).collect()
    }
}

pub fn parse(output: &str) -> Vec<Message> {
    let message = |line| {
        let parts = MESSAGE.captures(line)?;
        Some(Message {
            file: parts[1].to_owned(),
            line: parts[2].parse().ok()?,
            level: parts[3].to_owned(),
            text: parts[4].replace(['‘', '’'], "'"),
            option: parts.get(5).map_or("", |it| it.as_str()).to_owned(),
        })
    };
    output.lines().filter_map(message).collect()
}

/// The first error in the words of any of the built-in languages.
pub fn first_error(output: &str) -> Option<Message> {
    let error = |file: &str, line: &str, text: &str| {
        Some(Message {
            file: file.to_owned(),
            line: line.parse().ok()?,
            level: "error".to_owned(),
            text: text.to_owned(),
            option: String::new(),
        })
    };
    let python = || {
        let (file, rest) = output.split_once("File \"")?.1.split_once("\", line ")?;
        error(file, rest.lines().next()?, output.lines().next_back()?)
    };
    let rust = || {
        let mut lines = output.lines().skip_while(|line| !line.starts_with("error"));
        let text = lines.next()?.split_once(": ")?.1;
        let mut place = lines
            .next()?
            .trim_start()
            .strip_prefix("--> ")?
            .rsplitn(3, ':')
            .skip(1);
        let line = place.next()?;
        error(place.next()?, line, text)
    };
    let mut first = parse(output)
        .into_iter()
        .find(|message| message.level == "error");
    // javac names the symbol on a later line.
    let mut symbols = output
        .lines()
        .filter_map(|it| it.trim().strip_prefix("symbol:"));
    if let Some(first) = first.as_mut().filter(|it| it.text == "cannot find symbol") {
        first
            .text
            .extend(symbols.next().map(|symbol| format!(": {}", symbol.trim())));
    }
    first.or_else(rust).or_else(python)
}
