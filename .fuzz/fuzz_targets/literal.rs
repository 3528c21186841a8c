//! Text as a teacher's literal, call and signature, and as all that a driver printed.
#![no_main]

use std::io::Cursor;

use grader::fuzzing::{Call, CallReply, Signature, TestReply, Tolerance, Value};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    if let Ok(value) = Value::written(&text) {
        // A written value is kept as its text, and a function that returns it must pass.
        let printed = value.to_string();
        for again in [Value::written(&printed), Value::from_driver(&printed)] {
            assert_same(&value, &again.unwrap());
        }
    }
    if let Ok(call) = Call::parse(&text) {
        let again = Call::parse(&call.to_string()).unwrap();
        assert_eq!(format!("{call:?}"), format!("{again:?}"));
    }
    if let Some((signature, call)) = text.split_once('\n')
        && let (Ok(signature), Ok(call)) = (signature.parse::<Signature>(), Call::parse(call))
        && let Ok(fitted) = call.fitted(&signature)
    {
        assert_eq!(fitted.arguments.len(), signature.parameters.len());
    }

    let (reply, printed) = CallReply::read(&mut Cursor::new(data)).unwrap();
    assert!(printed.len() <= data.len());
    if let CallReply::Returned(value) = reply {
        assert!(!value.shown().contains(char::is_control));
        // The reference's result is kept in this form.
        if !value.any(&|it| matches!(it, Value::Object(_))) {
            assert_same(&value, &Value::from_driver(&format!("{value:#}")).unwrap());
        }
    }
    TestReply::read_all(&mut Cursor::new(data), "token").unwrap();
});

/// By `Debug`, in which a NaN equals itself.
fn assert_same(value: &Value, again: &Value) {
    assert_eq!(format!("{value:?}"), format!("{again:?}"));
    assert_eq!(Tolerance::default().difference(value, again), None);
}
