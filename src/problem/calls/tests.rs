use super::*;
use crate::finding::Unlike;

fn written(text: &str) -> Value {
    Value::written(text).unwrap_or_else(|why| panic!("{text}: {why}"))
}

#[test]
fn literals_are_read_as_python_reads_them() {
    for (text, value) in [
        (
            "[ 1_000, -0, +7, 0xFf, 0b11, 0o17, ]",
            "[1000, 0, 7, 255, 3, 15]",
        ),
        ("(1), (1,), ()", "(1, (1,), ())"),
        (
            "[1., .5, -1e-7, 1E3, float('-inf')]",
            "[1.0, 0.5, -1e-7, 1000.0, float('-inf')]",
        ),
        ("1-2j", "complex(1.0, -2.0)"),
        ("{10, 9, 9} # a comment", "{9, 10}"),
        (
            "{'a': set(), (1, 2): {}, None: ...}",
            "{'a': set(), (1, 2): {}, None: ...}",
        ),
        (r#"'a\tb\x41\101\u00e9\d' "'" r'\n'"#, r#""a\tbAAé\\d'\\n""#),
        ("'''two\nlines'''", r"'two\nlines'"),
        (r"b'\xff\0a'", r"b'\xff\x00a'"),
        (
            "123456789012345678901234567890123456789012",
            "123456789012345678901234567890123456789012",
        ),
    ] {
        assert_eq!(written(text).to_string(), value);
        assert_eq!(written(value), written(text));
    }
}

#[test]
fn what_is_no_literal_is_refused_with_a_remedy() {
    let deep = |depth| "[".repeat(depth) + &"]".repeat(depth);
    written(&deep(32));
    for (text, words) in [
        ("hello", "quotation marks"),
        ("true", "True"),
        ("[1, 2", "ends where"),
        ("1 + 2", "write its value out"),
        ("range(3)", "write its value out"),
        ("object('x')", "not a literal"),
        ("010", "plain decimal"),
        ("{[1]}", "cannot hold a list"),
        ("“a”", "typographic"),
        (r"'\ud800'", "no character"),
        (&deep(33), "32 levels"),
        (&"set(".repeat(100_000), "32 levels"),
        (&"1".repeat(1_000_001), "1000000 bytes"),
    ] {
        let why = Value::written(text).unwrap_err();
        assert!(why.contains(words), "{why}");
    }
}

#[test]
fn no_piece_of_a_call_makes_the_reader_panic() {
    let call = r#"f([1.5e-3, -0x1F, 2+3j], {'é\u00e9\x41\7': (rb'\'', """x""")}, set([1]), k=...)"#;
    assert_eq!(Call::parse(call).unwrap().keywords.len(), 1);
    for (cut, _) in call.char_indices() {
        assert!(Call::parse(&call[..cut]).is_err(), "{cut}");
        for (resume, _) in call.char_indices().filter(|(at, _)| *at > cut) {
            let changed = [&call[..cut], &call[resume..]].concat();
            if let Ok(call) = Call::parse(&changed) {
                assert_eq!(Call::parse(&call.to_string()), Ok(call));
            }
        }
    }
}

#[test]
fn values_differ_by_type_and_by_content() {
    let differs = |expected, got| {
        let got = Value::from_driver(got).unwrap();
        let found = Tolerance::default().difference(&written(expected), &got);
        found.map(|it| (it.path, it.what))
    };
    for (expected, got) in [
        ("{'a': 1, 'b': 2}", "{'b':2,'a':1}"),
        ("{1, 'x'}", "set(['x',1,])"),
        ("0.3", "0.30000000000000004"),
        ("0.1", "float32('0.100000001')"),
        ("[float('nan'), float('-inf'), 0.0]", "[nan,-inf,-1e-17]"),
    ] {
        assert_eq!(differs(expected, got), None, "{got}");
    }
    for (expected, got, path, what) in [
        ("1", "True", "", Unlike::Type),
        ("2", "2.0", "", Unlike::Type),
        ("[1]", "(1,)", "", Unlike::Type),
        ("1", "object('int')", "", Unlike::Type),
        ("{'a': [1, 2]}", "{'a':[1,3]}", "['a'][1]", Unlike::Value),
        ("{1: 1}", "{True:1}", "", Unlike::Value),
        ("[[1], []]", "[[1],[2]]", "[1]", Unlike::Length),
        ("6.6e-34", "0.0", "", Unlike::Value),
        ("1.0", "nan", "", Unlike::Value),
        ("1000000.0", "1000000.01", "", Unlike::Value),
    ] {
        assert_eq!(
            differs(expected, got),
            Some((path.to_owned(), what)),
            "{got}"
        );
    }
}
