//! Taking rounds out of loops, and bytes out of texts.

use super::candidates::Shrinking;
use crate::description::record::{Cut, Entry};
use crate::description::value::Value;

impl Shrinking<'_> {
    /// The value of an entry that counts rounds, or the length of a text; otherwise 0.
    fn length(&self, entry: Entry) -> usize {
        match self.record.get(entry) {
            Some(Value::Integer(count))
                if !self.generator.dependencies.roles[entry.0].counts.is_empty() =>
            {
                count.count().min(u32::MAX as usize)
            }
            Some(Value::Text(text)) => text.len(),
            _ => 0,
        }
    }

    /// Takes rounds out of every loop that `entry` counts, or bytes out of its text.
    fn cut(&mut self, entry: Entry, from: usize, count: usize) -> Option<bool> {
        let length = self.length(entry);
        match self.record.get(entry) {
            _ if count == 0 || from + count > length => Some(false),
            Some(Value::Text(text)) => self.set(
                entry,
                [&text[..from], &text[from + count..]].concat().into(),
            ),
            _ => {
                let cut = Cut {
                    loops: self.generator.dependencies.roles[entry.0].counts.clone(),
                    within: self.record.columns[entry.0].rounds(entry.1).to_vec(),
                    from: from as u32,
                    count: count as u32,
                };
                self.edit([(entry, Value::count(length - count))], Some(cut))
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
