//! Taking rounds out of loops, and bytes out of texts.

use super::candidates::Shrinking;
use crate::description::record::{Cut, Entry};
use crate::description::value::Value;

impl Shrinking<'_> {
    /// The value of an entry that counts rounds or bytes, or the length of a text; otherwise 0.
    fn length(&self, entry: Entry) -> usize {
        let role = &self.generator.dependencies.roles[entry.0];
        match self.record.get(entry) {
            Some(Value::Integer(count)) if !role.counts.is_empty() || !role.measures.is_empty() => {
                count.count().min(u32::MAX as usize)
            }
            Some(Value::Text(text)) => text.len(),
            _ => 0,
        }
    }

    /// Takes rounds out of every loop that `entry` counts, and bytes out of every text that it
    /// is or measures.
    fn cut(&mut self, entry: Entry, from: usize, count: usize) -> Option<bool> {
        let length = self.length(entry);
        let shorter = |text: &[u8]| Value::from([&text[..from], &text[from + count..]].concat());
        match self.record.get(entry) {
            _ if count == 0 || from + count > length => Some(false),
            Some(Value::Text(text)) => self.set(entry, shorter(text)),
            _ => {
                let role = &self.generator.dependencies.roles[entry.0];
                let cut = Cut {
                    loops: role.counts.clone(),
                    within: self.record.columns[entry.0].rounds(entry.1).to_vec(),
                    from: from as u32,
                    count: count as u32,
                };
                let mut values = vec![(entry, Value::count(length - count))];
                for step in &role.measures {
                    let column = &self.record.columns[*step];
                    for (row, value) in column.values.iter().enumerate() {
                        if let Value::Text(text) = value
                            && text.len() == length
                            && column.rounds(row).starts_with(&cut.within)
                        {
                            values.push(((*step, row), shorter(text)));
                        }
                    }
                }
                self.edit(values, Some(cut))
            }
        }
    }

    /// Short starts and ends come first, because they are quick to run.
    pub fn keep_one_end(&mut self, entry: Entry) -> Option<()> {
        let (mut too_few, mut kept) = (0, 0);
        while let length = self.length(entry)
            && kept < length
            && !self.cut(entry, kept, length - kept)?
            && !self.cut(entry, 0, length - kept)?
        {
            (too_few, kept) = (kept, (2 * kept).max(1));
        }
        while let length = self.length(entry)
            && too_few + 1 < length
        {
            let middle = too_few.midpoint(length);
            if !self.cut(entry, middle, length - middle)? {
                too_few = middle;
            }
        }
        Some(())
    }

    pub fn cut_rounds(&mut self, entry: Entry) -> Option<()> {
        let mut count = self.length(entry) / 2;
        while count > 0 {
            let mut from = 0;
            while from + count <= self.length(entry) {
                if !self.cut(entry, from, count)? {
                    from += count;
                }
            }
            count /= 2;
        }
        Some(())
    }
}
