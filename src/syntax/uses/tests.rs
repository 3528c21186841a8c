use super::LibraryUses;
use crate::syntax::{Grammar, Syntax};

/// Whether the sources surely use `name`, or `None` if they do not.
fn find(grammar: Grammar, name: &str, sources: &[(&str, &str)]) -> Option<bool> {
    let parse = |source: &str| Syntax::parse(grammar, source.as_bytes()).unwrap();
    let sources = Vec::from_iter(sources.iter().map(|(name, source)| (*name, parse(source))));
    LibraryUses::new(&sources)
        .first(name)
        .map(|found| found.is_sure)
}

fn check(grammar: Grammar, name: &str, breaches: &[&str], allowed: &[&str]) {
    let mut wrong = Vec::new();
    for (sources, expected) in [(breaches, Some(true)), (allowed, None)] {
        for source in sources {
            let found = find(grammar, name, &[("hw", source)]);
            wrong.extend((found != expected).then_some((source, found)));
        }
    }
    assert!(wrong.is_empty(), "{name}: {wrong:#?}");
}

#[test]
fn a_python_function_counts_under_any_alias_and_the_students_own_name_does_not() {
    let breaches = [
        "print(sorted(xs))",
        "f = sorted\nf(xs)",
        "list(map(sorted, xss))",
        "print(f'{sorted(xs)}')",
        "sorted = sorted(xs)",
        "a, sorted = 1, sorted(xs)",
        "from builtins import sorted as s",
        "import builtins as b\ndef sorted(x):\n  return b.sorted(x)",
        "s = sorted\ndef sorted(x):\n  return s(x)",
        "def f():\n  sorted = 1\ndef g(x):\n  return sorted(x)",
        "class A:\n  def sorted(self):\n    return sorted(self.xs)",
    ];
    let allowed = [
        "# sorted(xs)\nprint('sorted(xs)', f'sorted {x}')\n\"\"\"sorted\"\"\"",
        "def f(x):\n  return sorted(x)\ndef sorted(x):\n  return x and sorted(x[1:])\nsorted([])",
        "sorted = False\nwhile not sorted:\n  sorted = True",
        "def f(sorted=True, *a):\n  return sorted\nf(sorted=False)",
        "def f():\n  global sorted\n  sorted = 1\ndef g():\n  return sorted",
        "for i, sorted in xs:\n  print(sorted, [sorted for sorted in xs])",
        "class A:\n  def f(self):\n    self.sorted = 1\n    x = self.sorted\n    return a.sorted",
        "with open('f') as sorted:\n  sorted.read()",
        "is_sorted(xs); sorted_xs = 1",
    ];
    check(Grammar::Python, "sorted", &breaches, &allowed);
    check(
        Grammar::Python,
        "list",
        &["list(x)"],
        &["def f(x: list[int]) -> list:\n  isinstance(x, list)"],
    );
    check(
        Grammar::Python,
        "while",
        &["while x: pass"],
        &["print('while') # while"],
    );
}

#[test]
fn a_python_method_counts_unless_it_is_the_students_own() {
    let own = "class A:\n  def sort(self): pass\n";
    let breaches = [
        "xs.sort()",
        "f(x)[0].sort()",
        "f = xs.sort\nf()",
        "list.sort(xs)",
        "def sort(xs):\n  xs.sort()",
        "class A:\n  def __init__(self):\n    self.xs = []\n  def sort(self):\n    self.xs.sort()",
    ];
    let allowed = [
        &format!("{own}a = A()\na.sort()\nA().sort()\nA.sort(a)"),
        &format!("{own}  def f(self):\n    self.sort()"),
        "def sort(xs): pass\nsort(xs)",
    ];
    for name in ["sort", "list.sort"] {
        let defined = breaches.map(|source| format!("xs = g()\n{source}"));
        check(
            Grammar::Python,
            name,
            &defined.each_ref().map(String::as_str),
            &allowed,
        );
    }
    let either = format!("{own}def f(x):\n  x.sort()");
    assert_eq!(
        find(Grammar::Python, "sort", &[("hw", &either)]),
        Some(false)
    );
}

#[test]
fn a_python_import_counts_in_every_form() {
    let breaches = [
        "import numpy",
        "import os, numpy.linalg as la",
        "from numpy.a import (b, c)",
        "__import__('numpy')",
    ];
    check(
        Grammar::Python,
        "numpy",
        &breaches,
        &["import numpy2", "numpy = 1\nprint(numpy)"],
    );
    let breaches = [
        "from math import pi, sqrt as root",
        "import math as m\nm.sqrt(2)",
        "import math\nm = math\nm.sqrt(2)",
        "from math import *\nsqrt(2)",
    ];
    let allowed = [
        "import math\nmath.pi",
        "import cmath\ncmath.sqrt(2)",
        "from math import *\ndef sqrt(x): pass\nsqrt(2)",
    ];
    check(Grammar::Python, "math.sqrt", &breaches, &allowed);
    for main in [
        "from mine import sort\nsort(x)",
        "import mine\nmine.sort(x)",
        "from mine import *\nsort(x)",
    ] {
        let sources = [("hw.py", main), ("mine.py", "def sort(x): pass")];
        assert_eq!(find(Grammar::Python, "sort", &sources), None, "{main}");
    }
}

#[test]
fn a_c_function_counts_through_macros_pointers_and_prototypes() {
    let breaches = [
        "int main() { qsort(a, n, 4, f); }",
        "#define S qsort\nint main() { S(a); }",
        "#define S(a) do { qsort(a, 1, 2, f); } while (0)\n",
        "void (*f)() = qsort;",
        "void qsort(void *, int);\nint main() { qsort(a, 1); }",
        "int f(int qsort);\nint g() { int qsort; }\nint main() { (qsort)(a); qsort(a); }",
    ];
    let allowed = [
        "/* qsort(a) */ // qsort(a)\nchar *s = \"qsort(a)\";\n#define M \"qsort\" /* qsort */\n",
        "#if 0\nqsort(a);\n#endif\n",
        "void qsort(int *);\nint main() { qsort(a); }\nstatic int *qsort(int *a) { return qsort(a); }",
        "void qsort(a, n) int *a; int n; { qsort(a, n); }",
        "#define qsort(a) mine(a)\nint main() { qsort(a); }",
        "struct s { int qsort; };\nint main() { struct s x; int qsort = x.qsort; return qsort; }",
        "void f(void (*qsort)(int)) { qsort(1); }",
    ];
    check(Grammar::C, "qsort", &breaches, &allowed);
    check(
        Grammar::C,
        "string.h",
        &["#include <string.h>", "# include <cstring>"],
        &["#include <strings.h>"],
    );
    check(
        Grammar::C,
        "goto",
        &["void f() { goto a; a:; }"],
        &["// goto"],
    );
}

#[test]
fn cpp_tells_the_librarys_overload_from_the_students() {
    let breaches = [
        "int main() { std::sort(a, b); }",
        "using namespace std;\nint main() { sort(a, b); }",
        "using std::sort;",
        "void sort(int *a, int *b) { return std::sort(a, b); }",
        "using namespace std;\nvoid sort(vector<int> &v) { sort(v.begin(), v.end()); }",
    ];
    let allowed = [
        "template <class T> void sort(T &v, int n = 0) {}\nint main() { sort(v); return ::sort(v, 1); }",
        "struct A { void sort(); void f() { sort(); this->sort(); } };\nvoid A::sort() {}\nint main() { A a; a.sort(); A *p; p->sort(); }",
        "namespace my { void sort(int) {} }\nint main() { my::sort(1); }",
        "class A { bool sort; A() : sort(true) {} bool f(); };\nbool A::f() { return sort; }",
    ];
    check(Grammar::Cpp, "sort", &breaches, &allowed);
    check(Grammar::Cpp, "std::sort", &breaches, &allowed);
    check(
        Grammar::Cpp,
        "sort",
        &["int main() { std::list<int> l; l.sort(); }"],
        &[],
    );
    check(
        Grammar::Cpp,
        "vector",
        &["void f(std::vector<int> v);", "#include <vector>"],
        &["int vector[3]; int x = vector[0];"],
    );
}

#[test]
fn java_counts_calls_references_and_types() {
    let class = |body: &str| format!("import java.util.*;\nclass A {{ {body} }}");
    let breaches = [
        &class("void f(int[] a) { Arrays.sort(a); }"),
        &class("static void sort(int[] a) { java.util.Arrays.sort(a); }"),
        &class("Object f = (C) Arrays::sort;"),
        "import static java.util.Arrays.sort;",
        "import static java.util.Arrays.*;\nclass A { void f() { sort(a); } }",
    ];
    let allowed = [
        class("static void sort(int[] a) { sort(a); A.sort(a); } // Arrays.sort(a)"),
        class("void sort() { this.sort(); A a = new A(); a.sort(); new A().sort(); }"),
        class(
            "boolean sort; String f(int[] a) { return sort ? \"Arrays.sort(a)\" : Arrays.toString(a); }",
        ),
    ];
    let allowed = allowed.each_ref().map(String::as_str);
    check(Grammar::Java, "sort", &breaches, &allowed);
    check(Grammar::Java, "Arrays.sort", &breaches, &allowed);
    let method = class("void sort(List<A> xs) { xs.sort(null); }");
    check(Grammar::Java, "sort", &[&method], &[]);
    check(Grammar::Java, "Arrays.sort", &[], &[&method]);
    check(
        Grammar::Java,
        "java.util.Stack",
        &[&class("Stack<A> s;")],
        &["class Stack { Stack s = new Stack(); }"],
    );
}

#[test]
fn rust_counts_calls_inside_macros_and_renamed_imports() {
    let breaches = [
        "fn main() { let v = vec![1]; v.iter().max(); }",
        "fn main() { let a = 1; println!(\"{}\", a.max(2)); }",
        "use std::{io, cmp::{min, max as larger}};",
        "use std::cmp::*;\nfn main() { let max = max(1, 2); }",
        "fn max(a: u8) -> u8 { u8::max(a, 1) }",
        "fn main() { let f = std::cmp::max::<u8>; }",
    ];
    let allowed = [
        "fn max(a: u8) -> u8 { max(a) } // a.max(b)\nfn main() { println!(\"a.max(b) {}\", max(1)); }",
        "fn main() { let (min, mut max) = (0, 0); max += 1; for i in 0..max { println!(\"{}\", max); } }",
        "fn main() { let max = |a| a; max(1); }",
        "struct A { max: u8 }\nimpl A { fn max(&self) -> u8 { self.max } }\nfn main() { let a = A { max: 1 }; a.max(); A::max(&a); }",
    ];
    check(Grammar::Rust, "max", &breaches, &allowed);
    check(
        Grammar::Rust,
        "std::cmp::max",
        &["use std::cmp::{self as c};\nfn f() { c::max(1, 2); }"],
        &breaches[..2],
    );
}
