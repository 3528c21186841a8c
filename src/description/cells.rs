//! A row of cells. While they hold only 32-bit integers, they take a quarter of the memory.

use super::integer::Integer;
use super::value::Value;

const EMPTY: i32 = i32::MIN;

pub enum Cells {
    Narrow(Vec<i32>),
    Wide(Vec<Option<Value>>),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Cells {
    #[inline(always)]
    pub fn count(&self) -> usize {
        match self {
            Self::Narrow(cells) => cells.len(),
            Self::Wide(cells) => cells.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<Value> {
        match self {
            Self::Narrow(cells) => widened(*cells.get(at)?),
            Self::Wide(cells) => cells.get(at)?.clone(),
        }
    }

    /// Adds a cell, if `at` is the end of a narrow row and the value fits it.
    #[inline(always)]
    pub fn append(&mut self, at: usize, value: i64) -> bool {
        match (self, i32::try_from(value)) {
            (Self::Narrow(cells), Ok(narrow)) if at == cells.len() && narrow != EMPTY => {
                cells.push(narrow);
                true
            }
            _ => false,
        }
    }

    /// Sets or empties a cell, and returns what it held. The row grows to reach it.
    #[inline(always)]
    pub fn replace(&mut self, at: usize, value: Option<Value>) -> Option<Value> {
        match (&mut *self, narrowed(&value)) {
            (Self::Narrow(cells), Some(narrow)) => widened(put(cells, at, narrow, EMPTY)),
            (Self::Narrow(cells), None) => {
                let mut wide = Vec::from_iter(cells.iter().copied().map(widened));
                let old = put(&mut wide, at, value, None);
                *self = Self::Wide(wide);
                old
            }
            (Self::Wide(cells), _) => put(cells, at, value, None),
        }
    }
}

#[inline(always)]
fn put<T: Clone>(cells: &mut Vec<T>, at: usize, value: T, empty: T) -> T {
    if let Some(cell) = cells.get_mut(at) {
        return std::mem::replace(cell, value);
    }
    if at > cells.len() {
        cells.resize(at, empty.clone());
    }
    cells.push(value);
    empty
}

#[inline(always)]
fn narrowed(value: &Option<Value>) -> Option<i32> {
    match value {
        None => Some(EMPTY),
        Some(Value::Integer(Integer::Small(small))) => {
            i32::try_from(*small).ok().filter(|it| *it != EMPTY)
        }
        Some(_) => None,
    }
}

#[inline(always)]
fn widened(cell: i32) -> Option<Value> {
    match cell {
        EMPTY => None,
        _ => Some(Value::Integer(Integer::Small(cell.into()))),
    }
}
