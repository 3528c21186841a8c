//! The sizes that only an `ASSERT` bounds: the length of a text, and the rounds of a `WHILE`.
//!
//! They only tell the generator what "largest" means. The `ASSERT` itself still decides.

use super::program::{Command, Expression, Program, Test, Token};
use super::value::{Operator, Value};

/// Each `REGEX` or `Enter` whose size an `ASSERT` compares with a constant, and the most that this
/// allows. `writers` are the steps that set each variable.
pub fn find(program: &Program, writers: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let finder = Finder { program, writers };
    let mut found = Vec::new();
    for (at, step) in program.steps.iter().enumerate() {
        if let Command::Assert(test) = &step.command
            && !finder.is_in_branch(at)
        {
            finder.add(at, test, &mut found);
        }
    }
    found
}

struct Finder<'a> {
    program: &'a Program,
    writers: &'a [Vec<usize>],
}

impl Finder<'_> {
    fn is_in_branch(&self, step: usize) -> bool {
        let steps = &self.program.steps;
        std::iter::successors(steps[step].guard, |guard| steps[*guard].guard)
            .any(|guard| matches!(steps[guard].command, Command::If { .. }))
    }

    fn add(&self, assert: usize, test: &Test, found: &mut Vec<(usize, usize)>) {
        match test {
            Test::And(sides) => sides.iter().for_each(|side| self.add(assert, side, found)),
            Test::Compare(relation, [left, right]) => {
                for (size, bound, may_pass) in [
                    (left, right, relation.greater),
                    (right, left, relation.less),
                ] {
                    if let Some(bound) = self.constant(bound).filter(|_| !may_pass) {
                        let most = bound.saturating_sub((!relation.equal).into());
                        found.extend(self.bounded(assert, size, most));
                    }
                }
            }
            _ => {}
        }
    }

    /// A number, or a name that is only ever set to one.
    fn constant(&self, expression: &Expression) -> Option<usize> {
        let mut expression = expression;
        if let Expression::Variable(place) = expression
            && let [only] = self.writers[place.slot][..]
            && let Command::Set(_, value) = &self.program.steps[only].command
        {
            expression = value;
        }
        match expression {
            Expression::Constant(Value::Integer(integer)) => Some(integer.count()),
            _ => None,
        }
    }

    /// The step that decides `size`, and its largest draw if `size` may be `most` at `assert`.
    fn bounded(&self, assert: usize, size: &Expression, most: usize) -> Option<(usize, usize)> {
        let (variable, is_length) = match size {
            Expression::Length(text) => (&**text, true),
            other => (other, false),
        };
        let Expression::Variable(place) = variable else {
            return None;
        };
        let steps = &self.program.steps;
        let writer = *self.writers[place.slot].iter().rfind(|at| **at < assert)?;
        match &steps[writer].command {
            Command::Token(Token::Regex(..), _) if is_length => Some((writer, most)),
            // Inside its loop, an index is one less than the rounds begun.
            Command::Enter { count: None, .. } => {
                let is_inside = steps[assert].loops.contains(&writer);
                Some((writer, most.saturating_add(is_inside.into())))
            }
            // A counter, such as `SET(k = k + 1)`.
            Command::Set(_, value @ Expression::Binary(Operator::Add, _))
                if value.slots() == [place.slot] && !self.is_in_branch(writer) =>
            {
                Some((*steps[writer].loops.last()?, most))
            }
            _ => None,
        }
    }
}
