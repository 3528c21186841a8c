//! Which files `grader similar` reads, and how it names those that it does not.

use serde_json::json;

use crate::similar::{compared, honest_class, made_up, pairs, work};

#[test]
fn a_copy_is_found_in_whatever_file_it_is_saved() {
    let dir = honest_class();
    let copy = |seed| made_up::renamed(&work(seed));
    let stub = |name: &str| format!("#include \"{name}\"\nint main() {{}}\n");
    dir.write("class/text.txt", copy(0));
    dir.write("class/beside/main.c", "int main() {}\n");
    dir.write("class/beside/answer.txt", copy(1));
    dir.write("class/beside/README.txt", "Run it with make.\n");
    dir.write("class/inc/main.c", stub("body.inc"));
    dir.write("class/inc/body.inc", copy(2));
    dir.write("class/odd/main.c", stub("body.csv"));
    dir.write("class/odd/body.csv", copy(3));
    dir.write("class/nul.c", format!("/* \0 */{}", copy(4)));
    dir.write(
        "class/wide.c",
        Vec::from_iter(copy(5).encode_utf16().flat_map(u16::to_le_bytes)),
    );
    dir.write("class/other.py", "print(sum(map(int, input().split())))\n");
    let found = compared(&dir, &[]);
    assert_eq!(
        pairs(&found),
        [
            "beside s1",
            "inc s2",
            "nul s4",
            "odd s3",
            "s0 text",
            "s5 wide"
        ]
    );
    assert_eq!(found["left_out"], json!([]));
}

#[test]
fn a_notebooks_code_cells_are_compared() {
    let dir = honest_class();
    let function = "def spread(rows, limit):
    best = {}
    for name, *marks in rows:
        marks = sorted(int(mark) for mark in marks if mark.isdigit())
        while len(marks) > limit and marks[0] * 3 < marks[-1]:
            marks.pop(0)
        best[name.title()] = max(marks) - min(marks) + 17
    return best
";
    let call = "print(spread([line.split(',') for line in open(0)], 4))";
    dir.write("class/script.py", format!("{function}{call}\n"));
    let lines = Vec::from_iter(
        function
            .split_inclusive('\n')
            .map(|it| it.replace("best", "out")),
    );
    let picture = json!([{"data": {"image/png": "A".repeat(300_000)}}]);
    let notebook = json!({"cells": [
        {"cell_type": "markdown", "source": ["# My (own work"]},
        {"cell_type": "code", "source": "%matplotlib inline"},
        {"cell_type": "code", "source": lines, "outputs": picture},
        {"cell_type": "code", "source": call},
    ]});
    dir.write("class/book.ipynb", notebook.to_string());
    assert_eq!(pairs(&compared(&dir, &[])), ["book script"]);
}

#[test]
fn whatever_is_not_compared_is_named() {
    let dir = honest_class();
    dir.write("class/big/table.c", "int x;\n".repeat(40_000));
    dir.write("class/big/main.c", work(5));
    dir.write("class/big/old.bak", work(6));
    dir.write("class/big/more.zip", "PK\x03\x04 cut short");
    dir.write("class/deep.py", "(".repeat(100_000));
    dir.write("class/angles.cpp", "a<b=a<b,".repeat(1_000));
    let stairs = (0..300).map(|depth| " ".repeat(depth) + "if x:\n");
    dir.write("class/stairs.py", String::from_iter(stairs));
    dir.write("class/binary.c", "\x7fELF\x02\x01\x01\0\0\0");
    dir.write("class/book.ipynb", "{\"cells\": [");
    dir.write("class/cut.zip", "PK\x03\x04 cut short");
    dir.write("class/essay.pdf", "%PDF");
    // Comparisons are no brackets, however many there are.
    dir.write("class/flat.py", "if x < y:\n    print(x)\n".repeat(300));
    assert_eq!(pairs(&compared(&dir, &[])), ["big s5"]);
    dir.grader(&["similar", "class"])
        .says("Not compared (10)")
        .says("big: table.c is larger than 256 K")
        .says("big: old.bak looks like code")
        .says("big: more.zip ")
        .says("deep: deep.py has brackets or indents more than 200 deep")
        .says("angles: angles.cpp has brackets")
        .says("stairs: stairs.py has brackets")
        .says("binary: binary.c is not text")
        .says("book: book.ipynb cannot be read as a notebook")
        .says("cut: cut.zip ")
        .says("essay: no source");
}

#[test]
fn those_who_handed_back_the_starter_are_named() {
    let dir = honest_class();
    dir.write("kit/start.c", work(50));
    dir.write("class/ann.c", work(50));
    dir.write(
        "class/bob.c",
        format!("// By Bob.\n{}", work(50).replace("    ", "\t")),
    );
    dir.write("class/cy.c", work(50) + &work(51));
    let found = compared(&dir, &["--starter", "kit"]);
    assert_eq!(found["only_starter"], json!(["ann", "bob"]));
    assert_eq!(found["programs"], 13);
    dir.grader(&["similar", "class", "--starter", "kit"])
        .says("ann: nothing but the starter code");
}
