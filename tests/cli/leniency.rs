//! `mode = "lines"`, ignored prompts and credit for another layout, with real programs.

use crate::own_problems::{judge_script, problem};
use crate::support::{TestDir, assert_verdict, have};
use crate::written_tests::{judge_file, written};

fn sums(compare: &str) -> TestDir {
    written(&format!(
        r#"[compare]
mode = "lines"
{compare}
[[test]]
stdin = "2\n3\n"
stdout = "5\n"
[[test]]
stdin = "-4\n1\n"
stdout = "-3\n""#
    ))
}

const IGNORE: &str = "prompts = 'ignore'";

/// Each adds two numbers: its tool, its file and its source.
const WITH_PROMPTS: [(&str, &str, &str); 10] = [
    (
        "gcc",
        "a.c",
        r#"#include <stdio.h>
int ask(int n) { printf("Number %d: ", n); scanf("%d", &n); return n; }
int main(void) { int a; puts("Type 2 numbers"); a = ask(1); printf("%d\n", a + ask(2)); }"#,
    ),
    (
        "g++",
        "a.cpp",
        r#"#include <iostream>
int main() { int a, b; std::cout << "Width\n"; std::cin >> a; std::cout << "Height\n"; std::cin >> b; std::cout << a + b; }"#,
    ),
    (
        "python3",
        "a.py",
        "import sys\na = int(input('1st? '))\nprint('Now number 2:')\nprint(a + int(sys.stdin.readline()))",
    ),
    (
        "javac",
        "A.java",
        r#"public class A { public static void main(String[] x) {
var in = new java.util.Scanner(System.in);
System.out.println("Enter number 1"); int a = in.nextInt();
System.out.print("Enter number 2: "); System.out.println(a + in.nextInt()); } }"#,
    ),
    (
        "rustc",
        "a.rs",
        r#"fn main() { println!("Two numbers, please"); let mut sum = 0;
for n in 1..3 { print!("Number {n}: "); let mut line = String::new();
std::io::stdin().read_line(&mut line).unwrap(); sum += line.trim().parse::<i32>().unwrap(); }
println!("{sum}"); }"#,
    ),
    (
        "node",
        "a.js",
        r#"const lines = require('readline').createInterface({input: process.stdin})[Symbol.asyncIterator]();
const ask = async text => { process.stdout.write(text); return Number((await lines.next()).value); };
(async () => console.log(await ask('Number 1: ') + await ask('Enter number 2\n')))();"#,
    ),
    (
        "go",
        "a.go",
        r#"package main
import "fmt"
func main() { var a, b int; fmt.Print("Number 1: "); fmt.Scan(&a); fmt.Println("Enter number 2"); fmt.Scan(&b); fmt.Println(a + b) }"#,
    ),
    (
        "kotlinc",
        "a.kt",
        r#"fun main() { print("Number 1: "); val a = readLine()!!.toInt(); println("Enter number 2"); println(a + readLine()!!.toInt()) }"#,
    ),
    (
        "mcs",
        "a.cs",
        r#"using System; class A { static void Main() { Console.Write("Number 1: "); int a = int.Parse(Console.ReadLine());
Console.WriteLine("Enter number 2"); Console.WriteLine(a + int.Parse(Console.ReadLine())); } }"#,
    ),
    (
        "ghc",
        "a.hs",
        "main = do\n  putStr \"Number 1: \"\n  a <- readLn\n  putStrLn \"Enter number 2\"\n  b <- read <$> getLine\n  print (a + b :: Int)\n",
    ),
];

#[test]
fn lines_count_but_not_the_blanks_at_their_ends() {
    let dir = problem("compare.mode = 'lines'", "a b\n\nc\n");
    for (printed, verdict) in [
        (r"a b \t\r\n \nc", "accepted"),
        (r"a b\n\nc\n\n", "accepted"),
        (r"a  b\n\nc\n", "wrong_answer"),
        (r" a b\n\nc\n", "wrong_answer"),
        (r"a b\nc\n", "wrong_answer"),
        (r"A b\n\nc\n", "wrong_answer"),
        (r"a b\n\n", "wrong_answer"),
    ] {
        let judgement = judge_script(&dir, &format!("printf '{printed}'"), &[]);
        assert_eq!(judgement["verdict"], verdict, "{printed}");
    }
}

#[test]
fn prompts_are_ignored_in_every_language() {
    let dir = sums(IGNORE);
    let installed = WITH_PROMPTS.into_iter().filter(|(tool, ..)| have(tool));
    let judged = installed.map(|(_, name, source)| judge_file(&dir, name, source));
    let failed = Vec::from_iter(judged.filter(|judgement| judgement["score"] != 100.0));
    assert!(failed.is_empty(), "{:#}", serde_json::json!(failed));
    let script = "printf 'a: '; read a; printf 'b: '; read b; echo $((a + b))";
    assert_eq!(judge_script(&dir, script, &[])["score"], 100.0);
    assert_eq!(judge_script(&sums(""), script, &[])["score"], 0.0);
}

#[test]
fn neither_a_wrong_value_nor_a_guess_hides_behind_a_prompt() {
    let dir = sums(&format!("{IGNORE}\nformat_credit = 0.8"));
    for (script, score) in [
        ("printf 'a: '; read a; read b; echo Sum: $((a + b))", 80.0),
        ("printf 'a: '; read a; read b; echo $((a + b)).0", 80.0),
        ("printf 'a: '; read a; read b; echo $((a - b))", 0.0),
        ("printf 'Is it 5 or -3? '; read a; read b", 0.0),
        ("echo 5; read a; echo -3; read b", 0.0),
        ("read a; echo 5; echo -3; read b", 0.0),
        ("echo 4; echo 6; read a; read b; echo $((a + b))", 0.0),
        ("read a; read b; echo $a + $b = $((a + b))", 0.0),
    ] {
        assert_eq!(judge_script(&dir, script, &[])["score"], score, "{script}");
    }
    let judgement = judge_script(&dir, "printf 'a: '; read a; echo 9", &[]);
    assert_verdict(&judgement, "wrong_answer", "expected \"5\", got \"9\"");
    let labelled = "read a; read b; echo Sum: $((a + b))";
    assert_verdict(&judge_script(&dir, labelled, &[]), "partial", "earns 80%");
    assert_eq!(judge_script(&sums(IGNORE), labelled, &[])["score"], 0.0);
}

#[test]
fn output_between_many_prompts_is_still_compared() {
    if !have("gcc") {
        return;
    }
    let dir = written(&format!("[compare]\n{IGNORE}"));
    let parity = |number: u32| ["even\n", "odd\n"][number as usize % 2];
    dir.write(
        "p/data/1.in",
        String::from_iter((0..300).map(|it| format!("{it}\n"))),
    );
    dir.write("p/data/1.ans", String::from_iter((0..300).map(parity)));
    let program = |is_odd: &str| {
        format!(
            r#"#include <stdio.h>
int main(void) {{ int n, i = 0; while (printf("Value %d: ", ++i), scanf("%d", &n) == 1) puts({is_odd} ? "odd" : "even"); }}"#
        )
    };
    assert_eq!(judge_file(&dir, "a.c", &program("n % 2"))["score"], 100.0);
    for wrong in ["n % 2 || n == 10", "n % 2 || n == 290"] {
        assert_eq!(judge_file(&dir, "a.c", &program(wrong))["score"], 0.0);
    }
}

#[test]
fn the_references_own_prompts_need_not_be_copied() {
    let tests = "[[test]]\nstdin = \"2\\n3\\n\"\n[[test]]\nstdin = \"4\\n4\\n\"";
    let dir = written(&format!(
        "programs.reference = 'sum'\n[compare]\nmode = 'lines'\n{IGNORE}\n{tests}"
    ));
    let program = |first: &str, second: &str, sum: &str| {
        format!("printf '{first}'; read a; printf '{second}'; read b; echo Sum: $(({sum}))")
    };
    let reference = program("Enter number 1: ", "Enter number 2: ", "a + b");
    dir.write("p/sum", format!("#!/bin/sh\n{reference}"));
    let verified = dir.grader(&["verify", "p"]).exits(0);
    verified.says("\"Enter number 1:\", \"Enter number 2:\"");
    for (script, score) in [
        (reference, 100.0),
        (program("", "", "a + b"), 100.0),
        (
            program("Enter number 1: ", r"And another?\n", "a + b"),
            100.0,
        ),
        (
            program("Enter number 1: ", "Enter number 2: ", "a * b"),
            0.0,
        ),
    ] {
        assert_eq!(judge_script(&dir, &script, &[])["score"], score, "{script}");
    }
}

#[test]
fn an_empty_line_goes_with_its_prompt_unless_the_answer_has_one() {
    let source = "a = int(input('a: '))\nb = int(input('\\nb: '))\nprint(f'\\n{a + b}')";
    let more = "[[test]]\nstdin = \"1\\n1\\n\"\nstdout = \"\\n\\n2\\n\"";
    let dir = sums(&format!("{IGNORE}\n{more}"));
    dir.write("spaced.py", source);
    assert_eq!(dir.judge(&["p", "spaced.py"])["score"], 100.0);
}
