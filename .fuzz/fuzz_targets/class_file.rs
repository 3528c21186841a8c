//! A compiled Java class, in which the grader looks for `main`.
#![no_main]

use std::collections::BTreeMap;

use grader::fuzzing::main_class;

libfuzzer_sys::fuzz_target!(|class: &[u8]| {
    let found = |class: &[u8]| {
        let compiled = BTreeMap::from([("lab/Sum.class".to_owned(), class.to_vec())]);
        main_class(&compiled, "Sum.java").ok()
    };
    if let Some(name) = found(class) {
        assert_eq!(name, "lab.Sum");
        assert!(class.windows(4).any(|word| word == b"main"));
        assert_eq!(found(&[class, b"\0\0\0\0"].concat()), Some(name));
    }
});
