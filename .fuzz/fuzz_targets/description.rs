//! A description, and after a zero byte an input for it. The bytes after a second one are a seed.
#![no_main]

use grader::fuzzing::{Description, Seed, shapes};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(3, |byte| *byte == 0);
    let [text, input, seed] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let names_its_line = |message: &str| assert!(message.starts_with("input.ctd, line "));
    let description = match Description::parse("input.ctd", &String::from_utf8_lossy(text)) {
        Ok(description) => description,
        Err(error) => return names_its_line(&error.to_string()),
    };
    let objection = |mut input: &[u8]| {
        let objection = description.objection(&mut input).unwrap();
        objection.map(|objection| objection.message)
    };
    let given = objection(input).inspect(|message| names_its_line(message));

    let byte = |at: usize| seed.get(at).copied().unwrap_or(0);
    let shape = shapes().nth(usize::from(byte(0) % 40));
    let size = (byte(1) % 4 == 1).then(|| u64::from(byte(1) / 4));
    let made = description.generate(Seed(byte(2).into()), shape, size);
    match &made {
        Ok(made) => assert_eq!(objection(made), None),
        Err(error) => names_its_line(&error.to_string()),
    }

    let valid = made.as_deref().ok().filter(|_| byte(3) % 2 == 1);
    if let Some(valid) = valid.or(given.is_none().then_some(input)) {
        let mut runs = 0;
        let smallest = description.shrink(valid, &mut |candidate| {
            assert_eq!(objection(candidate), None);
            runs += 1;
            (runs < 8).then(|| byte(4) >> runs & 1 == 1)
        });
        assert!(smallest.len() <= valid.len());
    }
});
