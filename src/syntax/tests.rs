use super::*;

fn parse(grammar: Grammar, source: &str) -> Syntax {
    Syntax::parse(grammar, source.as_bytes()).unwrap()
}

#[test]
fn a_main_function_is_found_in_every_style_and_never_in_text() {
    for (grammar, source, has_main) in [
        (Grammar::C, "main() { return 0; }", true),
        (Grammar::C, "int main(n, v) int n; char **v; { }", true),
        (Grammar::C, "int main(void) { int x = ; ", true),
        (
            Grammar::C,
            "int main(void); /* int main() {} */ char *s = \"int main() {}\";",
            false,
        ),
        (
            Grammar::C,
            "#if 0\nint main() {}\n#endif\nint f() {}",
            false,
        ),
        (
            Grammar::C,
            "#if 0\nint f() {}\n#else\nint main() {}\n#endif\n",
            true,
        ),
        (Grammar::Cpp, "auto main() -> int {}", true),
        (
            Grammar::Cpp,
            "void Game::main() {} auto s = R\"(\"\nint main() {})\";",
            false,
        ),
        (
            Grammar::Java,
            "class A { String s = \"\"\"\nvoid main(\n\"\"\"; }",
            false,
        ),
        (Grammar::Java, "void main() {}", true),
        (Grammar::Rust, "const S: &str = \"\nfn main() {}\";", false),
        (Grammar::Python, "'''\nif __name__ == 1:\n'''", false),
        (Grammar::Python, "if __name__ == '__main__': pass", true),
    ] {
        assert_eq!(parse(grammar, source).has_main(), has_main, "{source}");
    }
}

#[test]
fn imports_are_read_from_code_alone() {
    for (grammar, source, names) in [
        (
            Grammar::C,
            "#include <a.h>\n# include \"b/c.h\"\n// #include <d.h>",
            "a.h b/c.h",
        ),
        (
            Grammar::Java,
            "import a.b.C; import static d.E.f; import g.*;",
            "a.b.C d.E.f g",
        ),
        (
            Grammar::Python,
            "import a.b as c, d\nfrom e import f\n'''\nimport g'''",
            "a.b d e",
        ),
        (Grammar::Rust, "mod a; use b::C; extern crate d;", "a b d"),
    ] {
        let imports = parse(grammar, source).imports().into_iter();
        assert_eq!(Vec::from_iter(imports.map(|it| it.name)).join(" "), names);
    }
}

#[test]
fn definitions_are_told_from_prototypes() {
    let syntax = parse(
        Grammar::Cpp,
        "extern \"C\" { int a(int); }\nint b();\nint c() { d(); }",
    );
    assert_eq!(syntax.prototypes(), ["a", "b"]);
    assert_eq!(syntax.definitions(), ["c"]);
    let java = parse(
        Grammar::Java,
        "class A { public class B {} } public final class C {}",
    );
    assert_eq!(java.definitions(), ["A", "C"]);
    assert_eq!(java.public_class().unwrap(), "C");
}

#[test]
fn only_a_function_that_can_fall_off_its_end_lacks_a_return() {
    let source = "int a() { x++; }\nint b() { return 1; // done\n}\nvoid c() {}\nint main() {}
        int d() { if (x) return 1; }\nint e() { if (x) return 1; else return 2; }\nint f() { throw 1; }";
    let found = parse(Grammar::Cpp, source).functions_without_return();
    assert_eq!(
        Vec::from_iter(found.into_iter().map(|it| it.name)),
        ["a", "d"]
    );
}

#[test]
fn a_deep_source_parses_and_a_huge_one_is_left_alone() {
    let deep = format!(
        "int main() {{ return {}1{}; }}",
        "(".repeat(50_000),
        ")".repeat(50_000)
    );
    assert!(parse(Grammar::C, &deep).has_main());
    assert!(Syntax::parse(Grammar::C, &vec![b' '; 3 << 20]).is_none());
}

#[test]
fn a_source_that_makes_the_parser_read_it_over_and_over_is_left_alone() {
    assert!(Syntax::parse(Grammar::C, "/* x ".repeat(20_000).as_bytes()).is_none());
    let accents = format!("/* {} */ int main() {{}}", "é€".repeat(2_000));
    assert!(parse(Grammar::C, &accents).is_well_formed());
}
