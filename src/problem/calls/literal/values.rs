//! Whole values: collections, and the few names that stand for a value.

use super::reader::{Parsed, Reader};
use crate::problem::calls::value::Value;
use crate::text;

const DEEPEST: usize = 32;
const BRACKETS: [char; 3] = ['[', '(', '{'];

impl Value {
    /// A literal that the teacher wrote.
    pub fn written(text: &str) -> Parsed<Self> {
        Reader::of_written(text)?.whole()
    }

    pub fn from_driver(text: &str) -> Parsed<Self> {
        let reader = Reader {
            rest: text,
            is_from_driver: true,
        };
        reader.whole()
    }
}

impl Reader<'_> {
    fn whole(mut self) -> Parsed<Value> {
        let mut items = vec![self.value(0)?];
        let is_tuple = self.sees(",");
        while self.takes(",") && !self.is_at_end() {
            items.push(self.value(1)?);
        }
        self.end()?;
        Ok(if is_tuple {
            Value::Tuple(items)
        } else {
            items.remove(0)
        })
    }

    /// `depth` is the number of brackets around it.
    pub fn value(&mut self, depth: usize) -> Parsed<Value> {
        self.skip_blanks();
        if depth > DEEPEST + 1 || (depth >= DEEPEST && self.rest.starts_with(BRACKETS)) {
            return Err(format!(
                "this is nested deeper than the limit of {DEEPEST} levels"
            ));
        }
        if self.takes("[") {
            Ok(Value::List(self.until("]", |it| it.value(depth + 1))?))
        } else if self.takes("(") {
            let mut has_comma = false;
            let mut items = self.until(")", |it| {
                let item = it.value(depth + 1);
                has_comma |= it.sees(",");
                item
            })?;
            Ok(if items.len() == 1 && !has_comma {
                items.remove(0)
            } else {
                Value::Tuple(items)
            })
        } else if self.takes("{") {
            self.set_or_dict(depth + 1)
        } else if self.takes("...") {
            Ok(Value::Ellipsis)
        } else if self.string_prefix().is_some() {
            self.strings()
        } else if let Some(name) = self.name() {
            self.named(name, depth)
        } else {
            self.sum()
        }
    }

    fn set_or_dict(&mut self, depth: usize) -> Parsed<Value> {
        let entries = self.until("}", |it| {
            let key = it.value(depth)?;
            let item = it.takes(":").then(|| it.value(depth)).transpose()?;
            Ok((hashable(key)?, item))
        })?;
        if entries.iter().all(|(_, item)| item.is_some()) {
            let pairs = entries
                .into_iter()
                .filter_map(|(key, item)| Some((key, item?)));
            Ok(Value::Dict(pairs.collect()))
        } else if entries.iter().all(|(_, item)| item.is_none()) {
            Ok(Value::Set(sorted(
                entries.into_iter().map(|(key, _)| key).collect(),
            )))
        } else {
            Err("every key of a dict needs a colon and a value".to_owned())
        }
    }

    fn named(&mut self, name: &str, depth: usize) -> Parsed<Value> {
        let (from_driver, shown) = (self.is_from_driver, || text::one_line(name, 40));
        if !self.takes("(") {
            return match name {
                "None" => Ok(Value::None),
                "True" | "False" => Ok(Value::Bool(name == "True")),
                "inf" | "nan" if from_driver => Ok(Value::Float(name.parse().unwrap_or_default())),
                "true" | "false" | "null" | "none" => Err(format!(
                    "`{name}` is spelled True, False or None here, as in Python"
                )),
                _ => Err(format!(
                    "`{0}` is not a literal. A string needs quotation marks of its own, as in \"'{0}'\"",
                    shown()
                )),
            };
        }
        // The brackets of `set([..])` are one level, but a chain of such calls must not be endless.
        let inner = |it: &mut Self| {
            it.skip_blanks();
            it.value(depth + usize::from(!it.rest.starts_with(BRACKETS)))
        };
        let mut arguments = self.until(")", inner)?;
        let number = |value: &Value| match value {
            Value::Str(digits) | Value::Int(digits) => digits.trim().parse().ok(),
            Value::Float(number) => Some(*number),
            _ => None,
        };
        let make_set = if name == "set" {
            Value::Set
        } else {
            Value::FrozenSet
        };
        let made = match (name, &mut arguments[..]) {
            ("set" | "frozenset", []) => Some(make_set(Vec::new())),
            (
                "set" | "frozenset",
                [Value::List(items) | Value::Tuple(items) | Value::Set(items)],
            ) => {
                let items = items.drain(..).map(hashable).collect::<Parsed<_>>()?;
                Some(make_set(sorted(items)))
            }
            ("float", [it]) => number(it).map(Value::Float),
            ("complex", [real, imaginary]) => number(real)
                .zip(number(imaginary))
                .map(|(a, b)| Value::Complex(a, b)),
            ("float32", [it]) if from_driver => number(it).map(|it| Value::Float32(it as f32)),
            ("object", [Value::Str(class)]) if from_driver => {
                Some(Value::Object(text::one_line(class, 80)))
            }
            _ => None,
        };
        made.ok_or_else(|| format!("`{}(...)` is not a literal; write its value out", shown()))
    }
}

fn hashable(key: Value) -> Parsed<Value> {
    match key.any(&|it| matches!(it, Value::List(_) | Value::Set(_) | Value::Dict(_))) {
        true => Err("a set's item or a dict's key cannot hold a list, a set or a dict".to_owned()),
        false => Ok(key),
    }
}

fn sorted(mut items: Vec<Value>) -> Vec<Value> {
    items.sort_by_cached_key(|item| match item {
        Value::Int(digits) => (digits.len(), digits.clone()),
        _ => (usize::MAX, item.to_string()),
    });
    items.dedup();
    items
}
