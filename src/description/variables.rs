//! The cells that one name stands for: a plain value, and any number under indices.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::integer::Integer;
use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Index {
    None,
    One(usize),
    Other(Vec<Integer>),
}

#[derive(Default)]
pub struct Variable {
    plain: Option<Value>,
    /// Most arrays are filled from 0 or 1 upwards.
    listed: Vec<Option<Value>>,
    scattered: BTreeMap<Index, Value>,
    /// How often each value occurs, if the variable is searched.
    occurrences: Option<HashMap<Value, usize>>,
    pub cells: usize,
}

impl Variable {
    pub fn new(is_searched: bool) -> Self {
        Self {
            occurrences: is_searched.then(HashMap::default),
            ..Self::default()
        }
    }

    #[inline]
    pub fn get(&self, index: &Index) -> Option<&Value> {
        match index {
            Index::None => self.plain.as_ref(),
            Index::One(at) => (self.listed.get(*at).and_then(Option::as_ref))
                .or_else(|| self.scattered.get(index)),
            Index::Other(_) => self.scattered.get(index),
        }
    }

    /// Sets or empties a cell, and returns what it held.
    #[inline(always)]
    pub fn replace(&mut self, index: &Index, value: Option<Value>) -> Option<Value> {
        if let Some((occurrences, value)) = self.occurrences.as_mut().zip(value.as_ref()) {
            *occurrences.entry(value.clone()).or_default() += 1;
        }
        self.cells += usize::from(value.is_some());
        let old = match (index, value) {
            (Index::One(at), value) if *at == self.listed.len() && self.scattered.is_empty() => {
                self.listed.push(value);
                None
            }
            (Index::None, value) => std::mem::replace(&mut self.plain, value),
            (Index::One(at), value)
                if *at < self.listed.len().max(2 * self.cells + 16)
                    && !self.scattered.contains_key(index) =>
            {
                if *at >= self.listed.len() {
                    self.listed.resize(at + 1, None);
                }
                std::mem::replace(&mut self.listed[*at], value)
            }
            (_, Some(value)) => self.scattered.insert(index.clone(), value),
            (_, None) => self.scattered.remove(index),
        };
        self.cells -= usize::from(old.is_some());
        if let Some((occurrences, old)) = self.occurrences.as_mut().zip(old.as_ref())
            && let Some(count) = occurrences.get_mut(old)
        {
            *count -= 1;
            if *count == 0 {
                occurrences.remove(old);
            }
        }
        old
    }

    pub fn contains(&self, value: &Value) -> bool {
        (self.occurrences.as_ref()).is_some_and(|all| all.contains_key(value))
    }

    pub fn entries(&self) -> impl Iterator<Item = (Index, &Value)> {
        let plain = self.plain.iter().map(|value| (Index::None, value));
        let listed = (self.listed.iter().enumerate())
            .filter_map(|(at, value)| Some((Index::One(at), value.as_ref()?)));
        let scattered = self.scattered.iter().map(|(at, value)| (at.clone(), value));
        plain.chain(listed).chain(scattered)
    }
}

impl Index {
    /// As it follows a name.
    pub fn shown(&self) -> String {
        match self {
            Self::None => String::new(),
            Self::One(at) => format!("[{at}]"),
            Self::Other(all) => {
                let all = all.iter().map(|it| Value::Integer(it.clone()).to_string());
                format!("[{}]", Vec::from_iter(all).join(","))
            }
        }
    }
}
