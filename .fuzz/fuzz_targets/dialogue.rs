//! A box of Guess the Ball, and after a zero byte the lines that a program writes.
//! The line `=` stands for the right answer, which a fuzzer would seldom find many times in a row.
#![no_main]

use grader::fuzzing::{BuiltinRules, Credit, Seed, builtin};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |byte| *byte == 0);
    let [input, lines] = [(); 2].map(|()| parts.next().unwrap_or_default());
    for name in ["triples", "guess-the-ball"] {
        let tidy = builtin(name).unwrap().tidy;
        if let Ok(exact) = tidy(&String::from_utf8_lossy(input)) {
            assert_eq!(tidy(&exact), Ok(exact));
        }
    }
    play(input, lines);
});

fn play(input: &[u8], lines: &[u8]) -> Option<()> {
    let BuiltinRules::Interactive(referee) = builtin("guess-the-ball")?.rules else {
        panic!("Guess the Ball has a referee");
    };
    let referee = referee(Credit {
        allowance_percent: 5.0,
        partial: input.len() % 2 == 0,
    });
    let mut game = referee.start(input, Seed(1)).ok()?;
    let setup = referee.python_setup(input, Seed(1)).unwrap();
    let balls = setup["balls"].as_array().unwrap();
    let mut balls = balls.iter().map(|ball| ball.as_u64().unwrap()).peekable();

    for line in lines.split(|byte| *byte == b'\n') {
        let line = match (line, balls.peek()) {
            (b"=", Some(ball)) => format!("! {ball}").into_bytes(),
            _ => line.to_vec(),
        };
        let mut reply = Vec::new();
        if let Some(foul) = game.hear(&line, &mut reply) {
            assert!(foul.score == 0.0 && !foul.verdict.is_right() && reply.is_empty());
            assert!(!foul.message.contains(char::is_control));
            return None;
        }
        // The referee took the line, so it must be a move by the statement's rules.
        let mut words = str::from_utf8(&line).unwrap().split_ascii_whitespace();
        let sign = words.next();
        let numbers = Vec::from_iter(words.map(|word| word.parse::<u64>().unwrap()));
        let expected: &[u8] = match (sign, &numbers[..]) {
            (None, _) => b"",
            (Some("!"), &[kind]) if balls.next() == Some(kind) => b"",
            (Some("?"), [size, kinds @ ..]) if *size == kinds.len() as u64 => {
                match kinds.contains(balls.peek().unwrap()) {
                    true => b"1\n",
                    false => b"0\n",
                }
            }
            _ => panic!("a foul was let pass"),
        };
        assert_eq!(reply, expected);
    }
    let (ruling, is_empty) = (game.finish(), balls.peek().is_none());
    assert_eq!(game.is_over(), is_empty);
    assert!((0.0..=1.0).contains(&ruling.score) && (is_empty || ruling.score == 0.0));
    Some(())
}
