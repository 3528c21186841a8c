//! Parsing a description's commands into steps.

use std::sync::Arc;

use super::fault::SyntaxError;
use super::lexer;
use super::parse_terms::{DEEPEST, Parsed, Terms};
use super::pattern::Pattern;
use super::program::{Command, Expression, FloatToken, Notation, Place, Program, Step, Token};

const MOST_COMMANDS: usize = 10_000;
const COMMANDS: [&str; 18] = [
    "SPACE", "NEWLINE", "EOF", "INT", "FLOAT", "FLOATP", "STRING", "REGEX", "ASSERT", "SET",
    "UNSET", "REP", "REPI", "WHILE", "WHILEI", "IF", "ELSE", "END",
];

pub fn parse(text: &str) -> Parsed<Program> {
    let mut parser = Parser {
        terms: Terms::new(lexer::words(text)?),
        steps: Vec::new(),
        loops: Arc::default(),
        guards: Vec::new(),
    };
    parser.block()?;
    let (stray, line) = (parser.terms.peek().text, parser.terms.peek().line);
    if !stray.is_empty() {
        return SyntaxError::on(line, format!("this {stray} belongs to no open block"));
    }
    if parser.steps.is_empty() {
        return SyntaxError::on(
            line,
            "the description has no command. For an empty input, write EOF",
        );
    }
    parser.push(Command::Token(Token::End, None), line, parser.terms.at);
    let Parser { terms, steps, .. } = parser;
    let mut is_set = vec![false; terms.names.len()];
    for place in steps.iter().filter_map(|step| step.command.place()) {
        is_set[place.slot] = true;
    }
    if let Some((slot, line)) = terms.first_uses.iter().find(|(slot, _)| !is_set[*slot]) {
        let name = &terms.names[*slot].text;
        return SyntaxError::on(
            *line,
            format!(
                "`{name}` is never given a value; read it, as INT(1, 9, {name}) does, or SET it"
            ),
        );
    }
    Ok(Program {
        steps,
        names: terms.names,
    })
}

struct Parser<'a> {
    terms: Terms<'a>,
    steps: Vec<Step>,
    loops: Arc<[usize]>,
    guards: Vec<usize>,
}

impl Parser<'_> {
    /// Returns the step's number. `first_word` is where its text starts.
    fn push(&mut self, command: Command, line: usize, first_word: usize) -> usize {
        self.steps.push(Step {
            command,
            line,
            cost: 1 + (self.terms.at - first_word) as u64 / 4,
            loops: self.loops.clone(),
            guard: self.guards.last().copied(),
        });
        self.steps.len() - 1
    }

    fn block(&mut self) -> Parsed<()> {
        if self.guards.len() > DEEPEST {
            return (self.terms).error(format!(
                "this passes the limit of {DEEPEST} levels of nesting"
            ));
        }
        loop {
            self.terms.operators = 0;
            match self.terms.peek().text {
                "" | "END" | "ELSE" => return Ok(()),
                "REP" | "REPI" | "WHILE" | "WHILEI" => self.repetition()?,
                "IF" => self.branches()?,
                _ => self.simple()?,
            }
            if self.steps.len() > MOST_COMMANDS {
                return (self.terms)
                    .error(format!("this passes the limit of {MOST_COMMANDS} commands"));
            }
        }
    }

    /// Takes the `END` of the block that `opener` began on `line`.
    fn end(&mut self, opener: &str, line: usize) -> Parsed<()> {
        self.guards.pop();
        if self.terms.take("ELSE") {
            return self.terms.error("this ELSE belongs to no open IF");
        }
        match self.terms.take("END") {
            true => Ok(()),
            false => SyntaxError::on(line, format!("this {opener} has no END")),
        }
    }

    fn repetition(&mut self) -> Parsed<()> {
        let (word, start) = (self.terms.peek().clone(), self.terms.at);
        self.terms.at += 1;
        self.terms.expect("(")?;
        let mut index = None;
        if word.text.ends_with('I') {
            index = Some(self.terms.place()?);
            self.terms.expect(",")?;
        }
        let after_index = self.terms.at;
        let (count, condition) = match word.text.starts_with("REP") {
            true => (Some(self.terms.expression()?), None),
            false => (None, Some(self.terms.test()?)),
        };
        let check_start = if condition.is_some() {
            start
        } else {
            self.terms.at
        };
        let enter = self.push(
            Command::Enter {
                count,
                index: index.clone(),
            },
            word.line,
            start,
        );
        let outer_loops = self.loops.clone();
        self.loops = outer_loops.iter().copied().chain([enter]).collect();
        let check = self.push(Command::Jump(0), word.line, check_start);
        self.guards.push(check);
        if self.terms.take(",") {
            self.simple()?;
        }
        self.terms.expect(")")?;
        let body = self.steps.len();
        self.block()?;
        let exit = self.push(
            Command::Next { enter, index },
            word.line,
            self.terms.at - (after_index - start),
        ) + 1;
        self.steps[check].command = Command::Check {
            condition,
            body,
            exit,
        };
        self.loops = outer_loops;
        self.end(word.text, word.line)
    }

    fn branches(&mut self) -> Parsed<()> {
        let (line, start) = (self.terms.peek().line, self.terms.at);
        self.terms.at += 1;
        self.terms.expect("(")?;
        let condition = self.terms.test()?;
        self.terms.expect(")")?;
        let fork = self.push(Command::Jump(0), line, start);
        self.guards.push(fork);
        self.block()?;
        let mut otherwise = self.steps.len();
        if self.terms.take("ELSE") {
            let jump = self.push(Command::Jump(0), line, self.terms.at);
            otherwise = jump + 1;
            self.block()?;
            self.steps[jump].command = Command::Jump(self.steps.len());
        }
        self.steps[fork].command = Command::If {
            condition,
            otherwise,
        };
        self.end("IF", line)
    }

    /// A command that opens no block.
    fn simple(&mut self) -> Parsed<()> {
        let (word, start) = (self.terms.peek().clone(), self.terms.at);
        if !COMMANDS[..11].contains(&word.text) {
            let typed = word.text.to_uppercase();
            let is_near = |command: &&&str| {
                **command != word.text
                    && typed.len() > 1
                    && strsim::osa_distance(command, &typed) <= 1
            };
            let near = COMMANDS
                .iter()
                .filter(is_near)
                .min_by_key(|command| **command != typed);
            let hint = near
                .map(|near| format!(". Did you mean {near}?"))
                .unwrap_or_default();
            return SyntaxError::on(
                word.line,
                format!(
                    "expected a command such as INT or SPACE, but found {}{hint}",
                    word.shown()
                ),
            );
        }
        self.terms.at += 1;
        let commands = match word.text {
            "SPACE" => vec![Command::Token(Token::Byte(b' '), None)],
            "NEWLINE" => vec![Command::Token(Token::Byte(b'\n'), None)],
            "EOF" => vec![Command::Token(Token::End, None)],
            name => {
                self.terms.expect("(")?;
                let commands = self.with_arguments(name)?;
                self.terms.expect(")")?;
                commands
            }
        };
        for (number, command) in commands.into_iter().enumerate() {
            self.push(
                command,
                word.line,
                if number == 0 { start } else { self.terms.at },
            );
        }
        Ok(())
    }

    fn with_arguments(&mut self, name: &str) -> Parsed<Vec<Command>> {
        Ok(vec![match name {
            "INT" => {
                let (low, high) = (self.terms.expression()?, self.next_expression()?);
                for bound in [&low, &high] {
                    if let Expression::Constant(value) = bound {
                        (value.clone().into_integer())
                            .or_else(|fault| self.terms.error(fault.message))?;
                    }
                }
                Command::Token(Token::Integer { low, high }, self.optional_place()?)
            }
            "FLOAT" | "FLOATP" => self.float(name == "FLOATP")?,
            "STRING" => Command::Token(Token::Text(self.terms.expression()?), None),
            "REGEX" => self.regex()?,
            "ASSERT" => Command::Assert(self.terms.test()?),
            "UNSET" => Command::Unset(self.terms.list(Terms::name)?),
            _ => {
                return self.terms.list(|terms| {
                    let place = terms.place()?;
                    terms.expect("=")?;
                    Ok(Command::Set(place, terms.expression()?))
                });
            }
        }])
    }

    fn next_expression(&mut self) -> Parsed<Expression> {
        self.terms.expect(",")?;
        self.terms.expression()
    }

    fn optional_place(&mut self) -> Parsed<Option<Place>> {
        self.terms.take(",").then(|| self.terms.place()).transpose()
    }

    fn float(&mut self, has_decimals: bool) -> Parsed<Command> {
        let (low, high) = (self.terms.expression()?, self.next_expression()?);
        let decimals = match has_decimals {
            true => Some([self.next_expression()?, self.next_expression()?]),
            false => None,
        };
        let place = self.optional_place()?;
        let notation = if !self.terms.take(",") {
            None
        } else if self.terms.take("FIXED") {
            Some(Notation::Fixed)
        } else if self.terms.take("SCIENTIFIC") {
            Some(Notation::Scientific)
        } else {
            return self
                .terms
                .error("expected FIXED or SCIENTIFIC after the name");
        };
        let float = FloatToken {
            low,
            high,
            decimals,
            notation,
        };
        Ok(Command::Token(Token::Float(Box::new(float)), place))
    }

    fn regex(&mut self) -> Parsed<Command> {
        let (source, mut compiled) = (self.terms.expression()?, None);
        if let Expression::Constant(text) = &source {
            let text =
                (text.clone().into_text()).or_else(|fault| self.terms.error(fault.message))?;
            let pattern = Pattern::new(&text).or_else(|why| self.terms.error(why))?;
            if self.terms.constants.spend(pattern.cost()).is_err() {
                return self.terms.error("the regular expressions are too large together; use * and STRLEN in place of large counts");
            }
            compiled = Some(Arc::new(pattern));
        }
        Ok(Command::Token(
            Token::Regex(source, compiled),
            self.optional_place()?,
        ))
    }
}
