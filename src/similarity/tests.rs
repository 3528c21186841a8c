//! Each disguise must leave a program's code features exactly as they were.

use super::features::{self, Feature};
use super::source::Program;
use crate::random::Seed;
use crate::syntax::Grammar;

type Files<'a> = &'a [(&'a str, &'a str)];

fn program(grammar: Option<Grammar>, files: Files) -> Program {
    let mut program = Program::default();
    program.add_sources(
        files
            .iter()
            .map(|(name, text)| (*name, text.as_bytes(), grammar)),
    );
    program
}

fn code(grammar: Option<Grammar>, files: Files) -> Vec<Feature> {
    let mut features = features::of(&program(grammar, files));
    features.retain(|feature| feature.kind().role() != features::Role::Detail);
    features
}

/// Also checks that a change of meaning does show.
#[track_caller]
fn assert_seen_through(grammar: Option<Grammar>, (name, original): (&str, &str), disguised: Files) {
    let features = code(grammar, &[(name, original)]);
    assert!(features.len() > 20);
    assert!(
        features == code(grammar, disguised),
        "the disguise changed the features"
    );
    assert!(features != code(grammar, &[(name, &original.replacen(" + ", " % ", 1))]));
}

const C: &str = r#"#include <stdio.h>
struct range { int low, high; };
int width(struct range *r) { return r->high - r->low + 1; }
int main(void) {
    struct range all;
    int sum = 0;
    while (scanf("%d %d", &all.low, &all.high) == 2)
        if (all.low < all.high) sum += width(&all);
    printf("%d\n", sum);
    return 0;
}
"#;

#[test]
fn c_is_seen_through() {
    let header = "#ifndef SPAN_H\n#define SPAN_H\nstruct span {\n  int from, to;\n};\nint size(struct span *s);\n#endif\n";
    let main = r#"#include <stdio.h>
#include "span.h"
int main(void)
{
    int spare = 41; /* Never read. */
    int total = 0;
    struct span s;
    while ((scanf("%d %d", &s.from, &s.to)) == 2) {
        spare = spare * 2 + total;
        if (s.from < s.to) { ; total += size(&s); }
        if (spare > 99) { spare--; }
        total = total;
    }
    if (0) { puts("never"); }
    for (int k = 0; k < 3; k++) { }
    printf("%d\n", total);
    return (0);
}
"#;
    let size =
        "#include \"span.h\"\nint size(struct span *s)\n{\n\treturn (s->to - s->from) + 1;\n}\n";
    let disguised = [("a.c", main), ("span.h", header), ("span.c", size)];
    assert_seen_through(Some(Grammar::C), ("main.c", C), &disguised);
}

#[test]
fn cpp_is_seen_through() {
    let original = "#include <bits/stdc++.h>
using namespace std;
long twice(const vector<int> &v) { long s = 0; for (int x : v) s += x + x; return s; }
int main() { int n; cin >> n; vector<int> v; v.push_back(n); cout << twice(v) << endl; }
";
    let disguised = "#include <iostream>
long sum(std::vector<int> &);
int main() {
    int size;
    std::cin >> size;
    bool unused = false;
    std::vector<int> items;
    items.push_back(size);
    std::cout << sum(items) << std::endl;
}
// Adds up.
long sum(std::vector<int> &items) {
    long result = 0;
    for (int item : items) { result += item + item; }
    return result;
}
";
    assert_seen_through(
        Some(Grammar::Cpp),
        ("a.cpp", original),
        &[("b.cpp", disguised)],
    );
}

#[test]
fn python_is_seen_through() {
    let original = "import math
def area(r):
    return math.pi * r * r + 1
def main():
    areas = []
    for word in input().split():
        if word.isdigit():
            areas.append(area(int(word)))
    print(sorted(areas, reverse=True))
";
    let main = "import shapes
def run():
    \"\"\"Reads the radii.\"\"\"
    count = 0
    out = [
    ]
    for w in input().split():
        count += 1
        spare = len(w)
        if (w.isdigit()): out.append(shapes.disc(int(w)))  # One more.
        pass
    if False:
        print(count)
    print(sorted(out, reverse=True))
";
    let shapes = "import math\r\n\r\ndef disc(x):\r\n\treturn math.pi*x*x+1\r\n";
    let disguised = [("main.py", main), ("shapes.py", shapes)];
    assert_seen_through(Some(Grammar::Python), ("a.py", original), &disguised);
}

#[test]
fn java_is_seen_through() {
    let original = "public class Sum {
    static int next(int[] a, int i) { return a[i] + a.length; }
    public static void main(String[] args) {
        int[] a = new int[10];
        for (int i = 0; i < a.length; i++) System.out.print(next(a, i));
    }
}";
    let main = "package work;
import java.util.*;
class Main {
    public static void main(String[] words) {
        final int[] cells = new int[10];
        String note = \"unused\";
        for (int length = 0; length < cells.length; length++) {
            System.out.print(Helper.print(cells, length));
        }
    }
}";
    let helper =
        "class Helper { public static int print(int[] b, int k) { return b[k] + b.length; } }";
    let disguised = [("Main.java", main), ("Helper.java", helper)];
    assert_seen_through(Some(Grammar::Java), ("Sum.java", original), &disguised);
}

#[test]
fn rust_is_seen_through() {
    let original = "fn step(n: u64) -> u64 { if n % 2 == 0 { n / 2 } else { 3 * n + 1 } }
fn main() { let mut n = 27; while n != 1 { n = step(n); println!(\"{}\", n.to_string()); } }";
    let main = "mod rule;
use std::io;
fn main() {
    let _spare = 5;
    let mut value = 27;
    while value != 1 {
        value = rule::next(value);
        println!(\"{}\", value.to_string());
    }
}";
    let rule = "/// The rule.\npub fn next(x: u64) -> u64 {\n if x % 2 == 0 {\n x / 2\n } else {\n (3 * x) + 1\n }\n}";
    assert_seen_through(
        Some(Grammar::Rust),
        ("a.rs", original),
        &[("main.rs", main), ("rule.rs", rule)],
    );
}

#[test]
fn a_language_with_no_grammar_is_seen_through() {
    let original = "function f(list) {\n  let s = 0;\n  for (const x of list) { s = s + x * x; }\n  return s;\n}\nconsole.log(f([1, 2]));\n";
    let disguised = "// It's mine.\nfunction squares(xs)\n{\n  let unused = 7;\n  let total = 0;\n  for (const\n v of xs) {\n total = total + (v * v); /* Add. */\n }\n  return total;\n}\nconsole.log(squares([1, 2]));\n";
    assert_seen_through(None, ("a.js", original), &[("b.js", disguised)]);
}

#[test]
fn a_program_that_does_not_parse_keeps_most_of_its_features() {
    let whole = code(Some(Grammar::C), &[("a.c", C)]);
    for (right, wrong) in [
        ("sum = 0;", "sum = 0"),
        ("return 0;\n}", "return 0;"),
        ("== 2)", "== 2"),
        ("int main", "int int @ main"),
    ] {
        let broken = code(Some(Grammar::C), &[("a.c", &C.replace(right, wrong))]);
        let kept = whole.iter().filter(|it| broken.contains(it)).count();
        assert!(kept * 2 > whole.len(), "{wrong}: {kept} of {}", whole.len());
    }
}

#[test]
fn scraps_of_source_never_cause_a_panic() {
    let scraps = Vec::from_iter("if|(|)|{|}|\n| |x|é|=|++|;|\"|'|\\|/*|*/|#define X |#if 0\n|#endif|for|do|else|.|::|0|def f():|fn |class |\u{feff}|\0|//".split('|'));
    let mut random = Seed(1).random();
    let grammars = [
        Grammar::C,
        Grammar::Cpp,
        Grammar::Java,
        Grammar::Python,
        Grammar::Rust,
    ];
    for grammar in grammars.map(Some).into_iter().chain([None]) {
        let programs = (0..40).map(|number| {
            let text = String::from_iter((0..150).map(|_| scraps[random.below(scraps.len())]));
            [0, 1].map(|copy| Program {
                key: format!("{number} {copy}"),
                ..program(grammar, &[("a", &text)])
            })
        });
        let corpus = super::Corpus::new(programs.flatten().collect(), &Program::default(), 1);
        assert_eq!(corpus.unwrap().compare().programs, 80);
    }
}
