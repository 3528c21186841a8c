mod generating;
mod language;
mod made_up;
mod properties;
mod shrinking;

use super::Description;

fn described(text: &str) -> Description {
    Description::parse("input.ctd", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn objection(description: &Description, input: &[u8]) -> Option<String> {
    let objection = description.objection(&mut &*input).unwrap();
    objection.map(|objection| objection.message)
}

fn numbers(input: &[u8]) -> Vec<i64> {
    let words = std::str::from_utf8(input).unwrap().split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

/// Descriptions of the kinds that courses and contests have. Their digests are pinned, so add to the end.
const USUAL: [&str; 35] = [
    "REP(3, SPACE) INT(-1000, 1000) END NEWLINE",
    "INT(1, 100, n) NEWLINE REP(n, SPACE) INT(-10^9, 10^9) END NEWLINE",
    "INT(1, 100, n) NEWLINE REPI(i, n, SPACE) INT(1, n, p[i]) END NEWLINE ASSERT(UNIQUE(p))",
    "INT(1, 99, a) SPACE INT(1, 99, b) NEWLINE ASSERT(a < b)",
    "INT(2, 12, n) SPACE INT(0, n * (n - 1) / 2, m) NEWLINE
     REPI(i, m) INT(1, n, u[i]) SPACE INT(1, n, v[i]) NEWLINE ASSERT(u[i] < v[i]) END ASSERT(UNIQUE(u, v))",
    "INT(1, 20, t) NEWLINE SET(total = 0)
     REP(t) INT(1, 100, n) NEWLINE SET(total = total + n) REP(n, SPACE) INT(0, 9) END NEWLINE END ASSERT(total <= 100)",
    "INT(1, 100, n) NEWLINE REPI(i, n, SPACE) INT(-100, 100, a[i]) IF(i > 0) ASSERT(a[i] > a[i - 1]) END END NEWLINE",
    "INT(1, 100, n) NEWLINE SET(last = 0) REP(n) INT(last + 1, 1000, last) NEWLINE END",
    r#"INT(1, 12, h) SPACE INT(1, 12, w) NEWLINE REP(h) REGEX("[.#]+", row) ASSERT(STRLEN(row) == w) NEWLINE END"#,
    "WHILEI(i, !ISEOF) INT(0, 9) SPACE INT(0, 9) NEWLINE END ASSERT(i >= 1 && i <= 40)",
    r#"WHILE(!MATCH("0")) INT(1, 500) NEWLINE END STRING("0") NEWLINE"#,
    "INT(-9, 9, x) NEWLINE WHILE(x != 0) INT(-9, 9, x) NEWLINE END",
    "SET(a = 1, b = 1) WHILE(a != 0 || b != 0) INT(0, 1000, a) SPACE INT(0, 1000, b) NEWLINE END",
    "INT(1, 50, n) NEWLINE REP(n, SPACE) FLOATP(-100, 100, 0, 2) END NEWLINE",
    "FLOAT(0.001, 1e30, x, SCIENTIFIC) SPACE FLOAT(-1, 1 / 3.0, y, FIXED) NEWLINE ASSERT(x > y)",
    "INT(-10^30, 10^30, a) SPACE INT(-10^30, 10^30, b) SPACE INT(-10^30, 10^30, c) NEWLINE ASSERT(a + b == c)",
    "INT(1, 1000, n) SPACE INT(2, 50, m) NEWLINE ASSERT(n % m == 0)",
    r#"INT(1, 40, n) NEWLINE REPI(i, n) REGEX("[A-Z][a-z]{0,9}", name[i]) NEWLINE END ASSERT(UNIQUE(name))"#,
    r#"INT(1, 40, q) NEWLINE REP(q) REGEX("push|pop|size", what) IF(what == "push") SPACE INT(0, 99) END NEWLINE END"#,
    r#"REP(5) IF(MATCH("n")) STRING("none") ELSE INT(-5, 5) END NEWLINE END"#,
    "INT(1, 30, n) NEWLINE REPI(i, n, SPACE) INT(0, 10^6, a[i]) END NEWLINE INT(0, 10^6, x) NEWLINE ASSERT(INARRAY(x, a))",
    "INT(1, 50, n) NEWLINE SET(sum = 0) REP(n, SPACE) INT(0, 100, x) SET(sum = sum + x) END NEWLINE ASSERT(sum == 100)",
    "INT(1, 100, r) SPACE INT(1, 100, c) NEWLINE ASSERT(r * c <= 100) REP(r) REP(c, SPACE) INT(0, 1) END NEWLINE END",
    "INT(1, 30, n) NEWLINE REP(n) INT(-99, 99, x) SPACE INT(-99, 99, y) NEWLINE ASSERT(x * x + y * y <= 2500) END",
    "REP(3) INT(1, 20, n) NEWLINE REPI(i, n, SPACE) INT(1, 20, a[i]) END NEWLINE ASSERT(UNIQUE(a)) UNSET(a) END",
    r#"INT(1, 9, rows) NEWLINE REP(rows) WHILEI(k, !MATCH("\n"), SPACE) INT(0, 9) END ASSERT(k <= 12) NEWLINE END"#,
    "INT(1, 6, n) NEWLINE REPI(i, n) REPI(j, n, SPACE) INT(0, 999, d[i, j]) END NEWLINE END
     REPI(i, n) ASSERT(d[i, i] == 0) REPI(j, n) ASSERT(d[i, j] == d[j, i]) END END",
    "INT(1, 40, n) NEWLINE REPI(i, n, SPACE) INT(0, 999, a[i]) END NEWLINE REPI(i, n, SPACE) INT(0, 999, b[i]) END NEWLINE
     REPI(i, n) SET(k[a[i]] = 0, k[b[i]] = 0) END REPI(i, n) SET(k[a[i]] = k[a[i]] + 1, k[b[i]] = k[b[i]] - 1) END
     REPI(i, n) ASSERT(k[a[i]] == 0) END",
    "INT(1, 100, n) NEWLINE REPI(i, n, SPACE) INT(0, 999, a[i]) END NEWLINE REPI(i, n - 1) ASSERT(a[i] >= a[i + 1]) END",
    r#"REGEX("[^\n]{0,80}") NEWLINE REGEX("(0|[1-9][0-9]*)(\.[0-9]+)?") IF(!ISEOF) NEWLINE END"#,
    "INT(2, 15, n) SPACE INT(0, n * (n - 1), m) NEWLINE
     REPI(i, m) INT(1, n, u[i]) SPACE INT(1, n, v[i]) NEWLINE ASSERT(u[i] != v[i]) END ASSERT(UNIQUE(u, v))",
    "INT(2, 60, n) SPACE INT(1, 200, m) NEWLINE REPI(i, m) INT(1, n, a) SPACE INT(1, n, b) NEWLINE ASSERT(a != b)
     IF(a < b) SET(u[i] = a, v[i] = b) ELSE SET(u[i] = b, v[i] = a) END END ASSERT(UNIQUE(u, v))",
    "INT(2, 200, n) NEWLINE REPI(i, n) SET(p[i + 1] = i + 1) END REP(n - 1) INT(1, n, a) SPACE INT(1, n, b) NEWLINE
     WHILE(p[a] != a) SET(a = p[a]) END WHILE(p[b] != b) SET(b = p[b]) END ASSERT(a != b) SET(p[b] = a) END",
    "INT(1, 100, n) NEWLINE SET(x = -1000) REP(n, SPACE) INT(x, 1000, x) END NEWLINE",
    r#"REGEX("[A-Za-z]+( [A-Za-z]+)*", line) NEWLINE ASSERT(STRLEN(line) <= 500)"#,
];
