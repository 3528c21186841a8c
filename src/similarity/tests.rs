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
fn code_that_never_runs_or_is_never_read_is_seen_through() {
    let python = "def f(n):\n    t = 0\n    for _ in range(n):\n        t = t + n\n        @\n    print(t, sorted([n, t * 2]), max(n, 3))\n";
    let c =
        "int f(int n) { int t = 0; while (n--) { t = t + n; @ } printf(\"%d\", t * 2); return t; }";
    let rust = "fn f(n: u8) -> u8 { let mut t = 0; for i in 0..n { t = t + i; @ } println!(\"{}\", t * 2); t }";
    let java = "class A { int f(int n) { int t = 0; while (n > t) { t = t + n; @ } System.out.print(t * 2); return t; } }";
    let in_c = [
        "if (1 > 2) { puts(\"x\"); }",
        "if (0 && n) g(t); else { }",
        "if (!1) g(1); else if (2 + 2 == 5) g(2);",
        "if (1) { } else { g(t); }",
        "while (1 == 0) g(t);",
        "for (int k = 0; k < 0; k++) g(k);",
        "for (; 0;) g(t);",
        "int spare[9]; spare[0] = t; spare[n] += 2;",
        "int s = 0; if (s > t) s = 1; else s = 2;",
        "(void)(t + 1);",
    ];
    let in_python = [
        "if 1 == 2: print(t)",
        "if not True: print(t)\n        elif None: print(n)",
        "while 0 > 1: print(t)",
        "for k in range(0): print(k)",
        "_ = t * 3",
        "spare = [0] * 9\n        spare[1] = t\n        spare.append(n)",
    ];
    let in_rust = [
        "let _ = t * 3;",
        "let _ = t.pow(2);",
        "if 1 > 2 { g(t); }",
        "for k in 0..0 { g(k); }",
        "let mut spare = [0; 9]; spare[1] = t;",
        "let mut spare = vec![0; 9]; spare.push(t);",
    ];
    let in_java = [
        "if (false) { g(t); } else { }",
        "int[] spare = new int[9]; spare[1] = t;",
    ];
    for (grammar, name, source, insertions) in [
        (Grammar::C, "a.c", c, &in_c[..]),
        (Grammar::Cpp, "a.cpp", c, &in_c),
        (Grammar::Python, "a.py", python, &in_python),
        (Grammar::Rust, "a.rs", rust, &in_rust),
        (Grammar::Java, "A.java", java, &in_java),
    ] {
        let with = |insertion| code(Some(grammar), &[(name, &source.replace('@', insertion))]);
        for insertion in insertions {
            assert!(with(insertion) == with(""), "{name}: {insertion}");
        }
        assert!(with("g(t);") != with(""), "{name}");
    }
    let with = |insertion| code(Some(Grammar::C), &[("a.c", &c.replace('@', insertion))]);
    assert!(with("if (0) h(n); else g(t);") == with("g(t);"));
    assert!(with("if (2 > 1) { g(t); }") == with("g(t);"));
    assert!(with("if (n || 0) g(t);") != with("g(t);"));
    assert!(with("if (n || 0) g(t);") != with(""));
}

#[test]
fn python_with_errors_reads_as_it_does_without() {
    let source = r#"import sys
class Tally:
    """Counts words."""
    def add(self, word, step=1):
        self.seen[word] = self.seen.get(word, 0) + step
def main(lines):
    total, tally = 0, Tally()
    for line in lines:
        words = [w.lower() for w in line.split()
                 if w]
        if len(words) > 3:  # Long.
            total //= max(2, len(words))
        elif not words:
            continue
        else:
            tally.add(words[0])
        while total > 9: total -= 2
    print(f"{total} words", sorted(tally.seen, key=lambda w: -len(w)))
    return total
"#;
    let whole = code(Some(Grammar::Python), &[("a.py", source)]);
    for (right, wrong) in [
        (":\n", "\n"),
        ("main(lines):", "main(lines:"),
        ("len(words))", "len(words)"),
        ("words[0])", "words[0]))"),
        ("import sys", "import sys, ("),
    ] {
        let broken = code(
            Some(Grammar::Python),
            &[("a.py", &source.replace(right, wrong))],
        );
        assert!(broken == whole, "{wrong}");
    }
}

#[test]
fn scraps_of_source_never_cause_a_panic() {
    let scraps = Vec::from_iter("if|(|)|{|}|\n| |x|é|=|++|;|\"|'|\\|/*|*/|#define X |#if 0\n|#endif|for|do|else|elif |while |[|]|<|1|not |.|::|0|def f():|fn |class |\u{feff}|\0|//".split('|'));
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
        let corpus = super::Corpus::new(programs.flatten().collect(), Program::default(), 1);
        assert_eq!(corpus.unwrap().compare(true).programs, 80);
    }
}
