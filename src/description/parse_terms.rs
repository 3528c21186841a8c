//! Parsing expressions and tests, and giving each name its slot.

use foldhash::HashMap;

use super::fault::SyntaxError;
use super::lexer::Word;
use super::program::{Expression, Name, Place, Relation, Slot, Test};
use super::state::State;
use super::value::{Operator, Value};

pub type Parsed<T> = Result<T, SyntaxError>;

/// Of brackets, and of blocks.
pub const DEEPEST: usize = 50;
/// In one command. Evaluation recurses once for each.
const MOST_OPERATORS: usize = 500;

/// An opening bracket does not tell which of the two follows.
enum Term {
    Expression(Expression),
    Test(Test),
}

pub struct Terms<'a> {
    words: Vec<Word<'a>>,
    pub at: usize,
    pub names: Vec<Name>,
    /// The line on which each variable is first read, in that order.
    pub first_uses: Vec<(Slot, usize)>,
    /// In the current command.
    pub operators: usize,
    /// Counts the work of computing constants.
    pub constants: State<'static>,
    slots: HashMap<&'a str, Slot>,
    depth: usize,
}

impl<'a> Terms<'a> {
    pub fn new(words: Vec<Word<'a>>) -> Self {
        Self {
            words,
            at: 0,
            names: Vec::new(),
            first_uses: Vec::new(),
            operators: 0,
            constants: State::new(&[], 0),
            slots: HashMap::default(),
            depth: 0,
        }
    }

    pub fn peek(&self) -> &Word<'a> {
        &self.words[self.at.min(self.words.len() - 1)]
    }

    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.take(text) {
            return Ok(());
        }
        // What is missing belongs after the last word, which may be on an earlier line.
        let hint = match (self.peek().text, self.words[self.at - 1].is_name()) {
            (next, true) if next.starts_with(|it: char| it == '_' || it.is_alphabetic()) => {
                ". A name has only small letters and digits"
            }
            ("=", _) => ". To compare, write ==",
            _ => "",
        };
        self.error(format!(
            "expected `{text}`, but found {}{hint}",
            self.peek().shown()
        ))
    }

    /// An error on the line of the word that was read last.
    pub fn error<T>(&self, message: impl Into<String>) -> Parsed<T> {
        SyntaxError::on(self.words[self.at.saturating_sub(1)].line, message)
    }

    fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        let found = self.peek();
        SyntaxError::on(
            found.line,
            format!("expected {wanted}, but found {}", found.shown()),
        )
    }

    /// One or more, with commas between.
    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn name(&mut self) -> Parsed<Slot> {
        if !self.peek().is_name() {
            return self.unexpected("a name of small letters and digits");
        }
        let text = self.peek().text;
        self.at += 1;
        Ok(*self.slots.entry(text).or_insert_with(|| {
            self.names.push(Name {
                text: text.to_owned(),
                ..Name::default()
            });
            self.names.len() - 1
        }))
    }

    fn used(&mut self, slot: Slot) -> Slot {
        if !std::mem::replace(&mut self.names[slot].is_used, true) {
            self.first_uses.push((slot, self.words[self.at - 1].line));
        }
        slot
    }

    pub fn place(&mut self) -> Parsed<Place> {
        let (slot, mut indices) = (self.name()?, Vec::new());
        if self.take("[") {
            indices = self.nested(|terms| terms.list(Self::expression))?;
            self.expect("]")?;
        }
        Ok(Place { slot, indices })
    }

    pub fn expression(&mut self) -> Parsed<Expression> {
        let term = self.sum()?;
        self.as_expression(term)
    }

    pub fn test(&mut self) -> Parsed<Test> {
        let term = self.logical()?;
        self.as_test(term)
    }

    fn as_expression(&self, term: Term) -> Parsed<Expression> {
        match term {
            Term::Expression(expression) => Ok(expression),
            Term::Test(_) => self.error("a value is needed here, not a condition"),
        }
    }

    fn as_test(&self, term: Term) -> Parsed<Test> {
        match term {
            Term::Test(test) => Ok(test),
            Term::Expression(_) => self.unexpected("a comparison such as == or <"),
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return self.error(format!(
                "this passes the limit of {DEEPEST} levels of nesting"
            ));
        }
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn in_brackets<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect("(")?;
        let inside = self.nested(parse)?;
        self.expect(")").map(|()| inside)
    }

    fn take_operator<T: Copy>(&mut self, signs: &[(&str, T)]) -> Parsed<Option<T>> {
        let found = signs.iter().find(|(sign, _)| self.take(sign));
        self.operators += usize::from(found.is_some());
        if self.operators > MOST_OPERATORS {
            return self.error(format!(
                "this passes the limit of {MOST_OPERATORS} operators in a command"
            ));
        }
        Ok(found.map(|(_, meaning)| *meaning))
    }

    fn logical(&mut self) -> Parsed<Term> {
        self.joined("||", Test::Or, |terms| {
            terms.joined("&&", Test::And, Self::comparison)
        })
    }

    fn joined(
        &mut self,
        sign: &str,
        join: fn(Box<[Test; 2]>) -> Test,
        part: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let mut left = part(self)?;
        while self.take_operator(&[(sign, ())])?.is_some() {
            let (first, right) = (self.as_test(left)?, part(self)?);
            left = Term::Test(join(Box::new([first, self.as_test(right)?])));
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Parsed<Term> {
        if self.take("!") {
            let inner = self.nested(Self::comparison)?;
            return Ok(Term::Test(Test::Not(Box::new(self.as_test(inner)?))));
        }
        let left = self.sum()?;
        let signs = ["<", ">", "<=", ">=", "==", "!="];
        let Some(sign) = self.take_operator(&signs.map(|sign| (sign, sign)))? else {
            return Ok(left);
        };
        let relation = Relation {
            less: sign.starts_with(['<', '!']),
            equal: sign.ends_with('=') && sign != "!=",
            greater: sign.starts_with(['>', '!']),
        };
        let sides = [self.as_expression(left)?, self.expression()?];
        Ok(Term::Test(Test::Compare(relation, sides)))
    }

    fn sum(&mut self) -> Parsed<Term> {
        self.chain(
            &[("+", Operator::Add), ("-", Operator::Subtract)],
            Self::product,
        )
    }

    fn product(&mut self) -> Parsed<Term> {
        let signs = [
            ("*", Operator::Multiply),
            ("/", Operator::Divide),
            ("%", Operator::Remainder),
        ];
        self.chain(&signs, Self::power)
    }

    fn power(&mut self) -> Parsed<Term> {
        self.chain(&[("^", Operator::Power)], Self::single)
    }

    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        part: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let mut left = part(self)?;
        while let Some(operator) = self.take_operator(signs)? {
            let right = part(self)?;
            left = self.binary(operator, left, right)?;
        }
        Ok(left)
    }

    fn binary(&self, operator: Operator, left: Term, right: Term) -> Parsed<Term> {
        let sides = [self.as_expression(left)?, self.as_expression(right)?];
        let is_constant = sides
            .iter()
            .all(|side| matches!(side, Expression::Constant(_)));
        let whole = Expression::Binary(operator, Box::new(sides));
        Ok(Term::Expression(match is_constant {
            true => Expression::Constant(
                (self.constants.value(&whole)).or_else(|fault| self.error(fault.message))?,
            ),
            false => whole,
        }))
    }

    fn single(&mut self) -> Parsed<Term> {
        let word = self.peek().clone();
        if word.is_name() {
            let place = self.place()?;
            self.used(place.slot);
            return Ok(Term::Expression(Expression::Variable(place)));
        }
        if word.text == "(" {
            return self.in_brackets(Self::logical);
        }
        self.at += 1;
        Ok(match (word.text, word.value) {
            (_, Some(value)) => Term::Expression(Expression::Constant(value)),
            ("-", _) => {
                let zero = Term::Expression(Expression::Constant(Value::count(0)));
                let negated = self.nested(Self::power)?;
                self.binary(Operator::Subtract, zero, negated)?
            }
            ("STRLEN", _) => Term::Expression(Expression::Length(Box::new(
                self.in_brackets(Self::expression)?,
            ))),
            ("ISEOF", _) => Term::Test(Test::IsEnd),
            ("MATCH", _) => Term::Test(Test::Match(self.in_brackets(Self::expression)?)),
            ("UNIQUE", _) => Term::Test(Test::Unique(self.in_brackets(|terms| {
                terms.list(|terms| terms.name().map(|slot| terms.used(slot)))
            })?)),
            ("INARRAY", _) => Term::Test(self.in_brackets(|terms| {
                let value = terms.expression()?;
                terms.expect(",")?;
                let slot = terms.place()?.slot;
                terms.names[slot].is_searched = true;
                Ok(Test::InArray(value, terms.used(slot)))
            })?),
            _ => {
                self.at -= 1;
                return self.unexpected("a number, a string or a name in small letters");
            }
        })
    }
}
