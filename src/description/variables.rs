//! The cells that one name stands for: a plain value, and any number under indices.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::cells::Cells;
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
    listed: Cells,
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

    #[inline(always)]
    pub fn get(&self, index: &Index) -> Option<Value> {
        match index {
            Index::None => self.plain.clone(),
            Index::One(at) => (self.listed.get(*at)).or_else(|| self.scattered.get(index).cloned()),
            Index::Other(_) => self.scattered.get(index).cloned(),
        }
    }

    /// Sets cell `at`, if it only lengthens a plain list.
    #[inline(always)]
    pub fn append(&mut self, at: usize, value: i64) -> bool {
        let is_plain = self.occurrences.is_none() && self.scattered.is_empty();
        let is_set = is_plain && self.listed.append(at, value);
        self.cells += usize::from(is_set);
        is_set
    }

    /// Sets or empties a cell, and returns what it held.
    #[inline(always)]
    pub fn replace(&mut self, index: &Index, value: Option<Value>) -> Option<Value> {
        match self.occurrences {
            None => self.put(index, value),
            Some(_) => self.put_and_count(index, value),
        }
    }

    #[inline(always)]
    fn put(&mut self, index: &Index, value: Option<Value>) -> Option<Value> {
        self.cells += usize::from(value.is_some());
        let old = match index {
            Index::None => std::mem::replace(&mut self.plain, value),
            Index::One(at)
                if (*at == self.listed.count() && self.scattered.is_empty())
                    || (*at < self.listed.count().max(2 * self.cells + 16)
                        && !self.scattered.contains_key(index)) =>
            {
                self.listed.replace(*at, value)
            }
            _ => self.scatter(index.clone(), value),
        };
        self.cells -= usize::from(old.is_some());
        old
    }

    fn scatter(&mut self, index: Index, value: Option<Value>) -> Option<Value> {
        match value {
            Some(value) => self.scattered.insert(index, value),
            None => self.scattered.remove(&index),
        }
    }

    fn put_and_count(&mut self, index: &Index, value: Option<Value>) -> Option<Value> {
        let old = self.put(index, value.clone());
        let occurrences = self.occurrences.get_or_insert_default();
        if let Some(value) = value {
            *occurrences.entry(value).or_default() += 1;
        }
        if let Some(old) = &old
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

    pub fn entries(&self) -> impl Iterator<Item = (Index, Value)> {
        let plain = self.plain.iter().map(|value| (Index::None, value.clone()));
        let listed =
            (0..self.listed.count()).filter_map(|at| Some((Index::One(at), self.listed.get(at)?)));
        let scattered = (self.scattered.iter()).map(|(at, value)| (at.clone(), value.clone()));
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
