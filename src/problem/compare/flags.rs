//! The flags of the Kattis default output validator.

use anyhow::{Context, Result, bail, ensure};

use super::comparison::{Comparison, number};

impl Comparison {
    /// This comparison with `flags`, such as `float_tolerance 1e-6`, applied on top.
    pub fn with_flags(&self, flags: &[String]) -> Result<Self> {
        let mut changed = self.clone();
        let mut seen = Vec::new();
        let mut words = flags.iter().map(String::as_str);
        while let Some(flag) = words.next() {
            ensure!(
                !seen.contains(&flag),
                "the comparison flag `{flag}` is given twice; keep one"
            );
            seen.push(flag);
            let mut value = || tolerance(flag, words.next()).map(Some);
            match flag {
                "case_sensitive" => changed.case_sensitive = true,
                "space_change_sensitive" => changed.space_sensitive = true,
                "float_absolute_tolerance" => changed.absolute_tolerance = value()?,
                "float_relative_tolerance" => changed.relative_tolerance = value()?,
                "float_tolerance" => {
                    changed.absolute_tolerance = value()?;
                    changed.relative_tolerance = changed.absolute_tolerance;
                }
                _ => bail!(
                    "`{flag}` is not a comparison flag; the flags are case_sensitive, \
                     space_change_sensitive, float_tolerance, float_absolute_tolerance and \
                     float_relative_tolerance"
                ),
            }
        }
        let tolerances = seen.iter().filter(|flag| flag.starts_with("float_"));
        ensure!(
            tolerances.count() == 1 || !seen.contains(&"float_tolerance"),
            "`float_tolerance` sets both the absolute and the relative tolerance; \
             give either it or the other two"
        );
        Ok(changed)
    }

    /// The flags that make this comparison out of the default one.
    pub fn flags(&self) -> Vec<String> {
        let switches = [
            ("case_sensitive", self.case_sensitive),
            ("space_change_sensitive", self.space_sensitive),
        ];
        let tolerances = [
            ("float_absolute_tolerance", self.absolute_tolerance),
            ("float_relative_tolerance", self.relative_tolerance),
        ];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on);
        let tolerances = (tolerances.into_iter())
            .filter_map(|(flag, value)| Some([flag.to_owned(), format!("{:e}", value?)]));
        (switches.map(|(flag, _)| flag.to_owned()))
            .chain(tolerances.flatten())
            .collect()
    }
}

fn tolerance(flag: &str, word: Option<&str>) -> Result<f64> {
    word.and_then(|word| number(word.as_bytes()))
        .filter(|value| *value >= 0.0)
        .with_context(|| {
            let found = word.map_or("nothing".into(), |word| format!("`{word}`"));
            format!("`{flag}` needs a number that is not negative, such as 1e-6, but got {found}")
        })
}
