//! Text as numbers, words and symbols, whatever spacing stands between them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AtomKind {
    /// With its sign and its fraction.
    Number,
    /// Letters, perhaps with digits among them.
    Word,
    /// One other character, or an arrow.
    Symbol,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Atom<'a> {
    pub kind: AtomKind,
    pub text: &'a str,
}

impl Atom<'_> {
    /// The same for every spelling in upper and lower case.
    pub fn key(&self) -> String {
        self.text.to_lowercase()
    }

    pub fn is_word(&self) -> bool {
        self.kind == AtomKind::Word
    }

    pub fn is_number(&self) -> bool {
        self.kind == AtomKind::Number
    }
}

pub fn atoms(text: &str) -> impl Iterator<Item = Atom<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let is_blank = |character: char| character != '\n' && character.is_whitespace();
        let rest = text[at..].trim_start_matches(is_blank);
        let first = rest.chars().next()?;
        let before = &text[..text.len() - rest.len()];
        // The dot in `1.2.3` or `no.5` starts no fraction.
        let is_glued = first == '.' && before.ends_with(|it: char| it.is_alphanumeric());
        let number = if is_glued { 0 } else { number_length(rest) };
        let letters = word_length(&rest[number..]);
        let (kind, length) = match first {
            '\n' => (AtomKind::LineEnd, 1),
            _ if letters > 0 => (AtomKind::Word, number + letters),
            _ if number > 0 => (AtomKind::Number, number),
            _ if rest.starts_with("->") || rest.starts_with("=>") => (AtomKind::Symbol, 2),
            _ => (AtomKind::Symbol, first.len_utf8()),
        };
        at = before.len() + length;
        let text = &rest[..length];
        Some(Atom { kind, text })
    })
}

/// An apostrophe between letters is part of the word, as in "isn't".
fn word_length(text: &str) -> usize {
    let is_inside = |(at, character): &(usize, char)| {
        let next = &text[at + character.len_utf8()..];
        character.is_alphanumeric()
            || (*at > 0 && "'’_".contains(*character) && next.starts_with(char::is_alphanumeric))
    };
    let end = text.char_indices().find(|it| !is_inside(it));
    end.map_or(text.len(), |(at, _)| at)
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_among = |at: usize, set: &[u8]| bytes.get(at).is_some_and(|byte| set.contains(byte));
    let digits = |from: usize| {
        let rest = bytes.get(from..).unwrap_or_default();
        rest.iter().take_while(|byte| byte.is_ascii_digit()).count()
    };
    let start = usize::from(is_among(0, b"-"));
    let mut end = start + digits(start);
    if is_among(end, b".") && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    if end == start {
        return 0;
    }
    let exponent = end + 1 + usize::from(is_among(end + 1, b"+-"));
    if is_among(end, b"eE") && digits(exponent) > 0 {
        end = exponent + digits(exponent);
    }
    end
}
