//! A program as statements of tokens, without what a disguise changes: the program's own names,
//! layout, comments, brackets, modifiers, and the file that a function stands in.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use super::source::Source;
use crate::syntax::{Lexeme, LexemeKind, NameRole};

/// The same on every run.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: LexemeKind,
    /// What is compared. It is the same for all names that the author was free to choose.
    pub symbol: u64,
    pub is_own_name: bool,
    pub is_call: bool,
    pub place: Place,
}

impl Token<'_> {
    /// Whether a variable or a field is defined here.
    pub fn is_new(&self) -> bool {
        matches!(
            self.kind,
            LexemeKind::Name(NameRole::NewVariable | NameRole::NewMember)
        )
    }
}

#[derive(Clone, Copy)]
pub struct Place {
    /// An index into the program's sources.
    pub file: u32,
    pub byte: u32,
}

#[derive(Clone, Default)]
pub struct Statement {
    pub tokens: Range<usize>,
    /// Counts up at the start and end of each function and file.
    pub section: usize,
    pub is_declaration: bool,
    pub is_in_function: bool,
    /// The innermost `if` or loop that it belongs to.
    pub control: Option<usize>,
    /// Whether it is part of that control's header or end, and not of its body.
    pub is_header: bool,
}

#[derive(Default)]
pub struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    pub statements: Vec<Statement>,
    /// For each `if` and loop, the one around it.
    pub outer_controls: Vec<Option<usize>>,
    pub comments: Vec<&'a str>,
}

/// What a program defines for itself, in any of its files.
#[derive(Default)]
struct OwnNames<'a> {
    all: HashSet<&'a str>,
    members: HashSet<&'a str>,
    /// Whether a name before a dot only says where something is defined, as a class or module does.
    qualifies: HashMap<&'a str, bool>,
}

impl<'a> OwnNames<'a> {
    fn of(files: &[(&'a Source, Vec<Lexeme>)]) -> Self {
        let mut own = Self::default();
        for (source, lexemes) in files {
            own.qualifies.entry(source.module()).or_insert(true);
            for lexeme in lexemes {
                let LexemeKind::Name(
                    role @ (NameRole::NewVariable | NameRole::NewMember | NameRole::NewType),
                ) = lexeme.kind
                else {
                    continue;
                };
                let name = text_of(source, lexeme);
                own.all.insert(name);
                match role {
                    NameRole::NewType => drop(own.qualifies.insert(name, true)),
                    NameRole::NewVariable => drop(own.qualifies.insert(name, false)),
                    _ => {}
                }
                if role != NameRole::NewVariable {
                    own.members.insert(name);
                }
            }
        }
        own
    }

    fn is_qualifier(&self, word: &str) -> bool {
        matches!(word, "this" | "self" | "Self" | "std" | "crate" | "super")
            || self.qualifies.get(word) == Some(&true)
    }
}

fn text_of<'a>(source: &'a Source, lexeme: &Lexeme) -> &'a str {
    source.text.get(lexeme.range.clone()).unwrap_or_default()
}

fn is_dot(text: &str) -> bool {
    matches!(text, "." | "->" | "::")
}

/// Signs and words that can be added or taken away with little or no effect.
fn is_ignored(text: &str) -> bool {
    is_dot(text)
        || matches!(
            text,
            "(" | ")"
                | "]"
                | "{"
                | "}"
                | ","
                | ":"
                | "\\"
                | "public"
                | "private"
                | "protected"
                | "static"
                | "final"
                | "const"
                | "extern"
                | "inline"
                | "mut"
                | "pass"
        )
}

impl<'a> Code<'a> {
    pub fn of(sources: &'a [Source]) -> Self {
        let files = Vec::from_iter(sources.iter().map(|source| (source, source.lexemes())));
        let mut reader = Reader {
            own: OwnNames::of(&files),
            code: Self::default(),
            open: Statement::default(),
            functions: 0,
        };
        for (file, (source, lexemes)) in (0..).zip(&files) {
            reader.read(file, source, lexemes);
        }
        reader.code
    }

    pub fn tokens_of(&self, statement: &Statement) -> &[Token<'a>] {
        &self.tokens[statement.tokens.clone()]
    }
}

struct Reader<'a> {
    own: OwnNames<'a>,
    code: Code<'a>,
    /// The statement being read.
    open: Statement,
    /// How many functions are open.
    functions: usize,
}

impl<'a> Reader<'a> {
    fn read(&mut self, file: u32, source: &'a Source, lexemes: &[Lexeme]) {
        // The text before a dot, and whether it is a library's name, as `System` and `math` are.
        let (mut follows_dot, mut follows_library, mut follows_qualifier) = (false, false, false);
        let mut squares = 0_usize;
        for (at, lexeme) in lexemes.iter().enumerate() {
            let (text, byte) = (text_of(source, lexeme), lexeme.range.start as u32);
            let place = Place { file, byte };
            if lexeme.kind == LexemeKind::Comment {
                self.code.comments.push(text);
                continue;
            }
            // The `;` of Rust's `[0; 10]` ends no statement.
            squares = match text {
                "" => 0,
                "[" => squares + 1,
                "]" => squares.saturating_sub(1),
                ";" if squares > 0 && source.grammar.is_some() => continue,
                _ => squares,
            };
            if text.is_empty() || text == ";" {
                self.mark(lexeme.kind);
                continue;
            }
            if lexeme.kind == LexemeKind::Symbol && is_ignored(text) {
                follows_dot = is_dot(text) && !std::mem::take(&mut follows_qualifier);
                follows_library &= follows_dot;
                continue;
            }
            let next = lexemes.get(at + 1).map_or("", |next| text_of(source, next));
            if is_dot(next) && !follows_dot && self.own.is_qualifier(text) {
                follows_qualifier = true;
                continue;
            }
            let mut token = Token {
                text,
                kind: lexeme.kind,
                symbol: 0,
                is_own_name: false,
                is_call: false,
                place,
            };
            let mut spelling = text;
            match lexeme.kind {
                LexemeKind::Name(role) => {
                    token.is_call = next == "(" || next == "!";
                    let is_defined = match follows_dot {
                        true => !follows_library && self.own.members.contains(text),
                        false => self.own.all.contains(text),
                    };
                    // A variable counts as the program's own even if its declaration did not parse.
                    let is_variable = !follows_dot && !token.is_call && role != NameRole::TypeUse;
                    // With no grammar, there is no telling which functions the program defines.
                    token.is_own_name = is_defined || is_variable || source.grammar.is_none();
                    follows_library = !is_defined && (follows_library || !follows_dot);
                    if token.is_own_name {
                        spelling = "";
                    }
                }
                LexemeKind::Text => spelling = text.trim_matches(['"', '\'']),
                _ => {}
            }
            token.symbol = hash((spelling, token.is_own_name, token.is_call, follows_dot));
            follows_dot = false;
            let is_first = self.open.tokens.start == self.code.tokens.len();
            self.code.tokens.push(token);
            // With or without braces after it, `else` is a part of its `if`'s header.
            if is_first && text == "else" && self.open.control.is_some() {
                let was_header = std::mem::replace(&mut self.open.is_header, true);
                self.end_statement();
                self.open.is_header = was_header;
            }
        }
        self.mark(LexemeKind::FunctionEnd);
    }

    fn mark(&mut self, kind: LexemeKind) {
        self.end_statement();
        let open = &mut self.open;
        match kind {
            LexemeKind::DeclarationStart => open.is_declaration = true,
            LexemeKind::FunctionStart => {
                self.functions += 1;
                open.section += 1;
            }
            LexemeKind::FunctionEnd => {
                self.functions = self.functions.saturating_sub(1);
                open.section += 1;
            }
            LexemeKind::ControlStart => {
                let outer = open.control.replace(self.code.outer_controls.len());
                self.code.outer_controls.push(outer);
                open.is_header = true;
            }
            LexemeKind::BodyStart => open.is_header = false,
            LexemeKind::BodyEnd => open.is_header = true,
            LexemeKind::ControlEnd => self.end_control(),
            _ => {}
        }
    }

    /// One token stands for the end of a body, whether a brace, an indent or nothing marks it.
    fn end_control(&mut self) {
        if let Some(last) = self.code.tokens.last() {
            self.code.tokens.push(Token {
                text: "",
                kind: LexemeKind::ControlEnd,
                symbol: hash("the end"),
                is_own_name: false,
                is_call: false,
                place: last.place,
            });
            self.end_statement();
        }
        self.open.control = self
            .open
            .control
            .and_then(|it| self.code.outer_controls[it]);
        self.open.is_header = false;
    }

    fn end_statement(&mut self) {
        let end = self.code.tokens.len();
        if self.open.tokens.start < end {
            self.open.tokens.end = end;
            // Without its type, `int x = 1` reads as `x = 1` does.
            let tokens = self.code.tokens_of(&self.open);
            if self.open.is_declaration && tokens.iter().any(|token| token.text == "=") {
                self.open.tokens.start += tokens.iter().position(Token::is_new).unwrap_or(0);
            }
            self.open.is_in_function = self.functions > 0;
            self.code.statements.push(self.open.clone());
        }
        (self.open.tokens, self.open.is_declaration) = (end..end, false);
    }
}
